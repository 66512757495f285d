// The part of a request that does not depend on the conversation: the system prompt's sections, and tool schemas.

import {
	contentText,
	getCurrentSystemMessage,
	getToolStateChanges,
	renderSystemMessageUpdate,
	type SystemMessage,
	type Tool,
} from "@earendil-works/pi-ai";
import type { SessionProjection } from "@earendil-works/pi-coding-agent";
import { type DeferredNow, deferredNow } from "../events/index.ts";
import { isTaggedAsDeferred, tagAsDeferred, withoutDeferredDeclarations } from "../session/index.ts";
import { appendsChanges } from "./model-abilities.ts";
import { withoutSkills } from "./skill-entries.ts";
import { forcedPrompt, type Host } from "./watch.ts";

/** The key for text outside every section. It starts with a space, so no real section can have this name. */
export const LOOSE_TEXT = " loose";
/** The sections that pi builds without any extension. */
export const PI_SECTIONS = "preamble tools rules docs addendum project_context skills model cwd".split(" ");
/** A section is `<name>`, its text and `</name>`, each starting a line. The preamble is the text before the first. */
const SECTION = /^<([a-z][a-z0-9_-]*)>\n.*?\n<\/\1>/gms;

type Sections = Record<string, string | null>;

export interface Prompt {
	sections: Sections;
	tools: Tool[];
	/** Earlier sections and schemas that this model is still sent. */
	superseded: string[];
}

export const schemaText = ({ name, description, parameters }: Tool): string =>
	JSON.stringify({ name, description, parameters });

function askForDeferred({ pi, ctx }: Host): DeferredNow {
	let deferred: DeferredNow = { tools: new Set(), skills: new Set() };
	deferredNow.emit(pi.events, {
		ctx,
		respond(answer) {
			deferred = answer;
		},
	});
	return deferred;
}

function splitSections(text: string, preamble = text.split(/\n\n<[a-z][a-z0-9_-]*>\n/, 1)[0] ?? ""): Sections {
	const sections: Sections = text.includes(preamble) ? { preamble } : {};
	const loose = text.replace(preamble, "").replace(SECTION, (section: string, name: string) => {
		if (Object.hasOwn(sections, name)) return section;
		sections[name] = section;
		return "";
	});
	return { ...sections, ...(loose.trim() && { [LOOSE_TEXT]: loose.trim() }) };
}

/** The old sections and schemas that are still sent to a model for which pi appends changes (see `appendsChanges`). */
function supersededTexts(history: SystemMessage[], currentTools: Tool[], sendsOldTools: boolean): string[] {
	return history.flatMap((message, index) => {
		const later = history.slice(index + 1);
		const sections = Object.entries(message.sections ?? {}).flatMap(([name, text]) => {
			const isCurrent = text !== null && later.every(({ sections }) => sections?.[name] === undefined);
			const oldText = isCurrent ? "" : text;
			// The first message is the original prompt, which no line announces.
			if (index === 0) return oldText || [];
			// pi sends each updated section under a line that announces the update. That line is overhead even for a current
			// section, and rendering the update with an empty text gives just that line.
			return renderSystemMessageUpdate({ ...message, content: "", sections: { [name]: oldText } });
		});
		const removedTools = sendsOldTools ? (message.toolsAdded ?? []).filter((tool) => !currentTools.includes(tool)) : [];
		return [...sections, ...removedTools.map(schemaText)];
	});
}

/**
 * The prompt that the model gets after the system messages in `history`. If `history` ends with a change that has not
 * been sent yet, `sent` holds only the messages that were really sent.
 */
export function promptAfter(history: SystemMessage[], host: Host, sent = history): Prompt {
	const { ctx } = host;
	const { content = "", sections = {}, toolsAdded = [] } = getCurrentSystemMessage(history) ?? {};
	// The history marks the tools that were deferred at the time. It does not record that another extension, such as
	// codemode, hid a tool. So a tool that such an extension hides now is taken to have been hidden all along.
	const deferred = askForDeferred(host).tools;
	const hidden = new Set(ctx.getSystemPromptOptions().hiddenTools?.filter((name) => !deferred.has(name)));
	const tools = toolsAdded.filter(({ name, description }) => !hidden.has(name) && !isTaggedAsDeferred(description));
	const forced = forcedPrompt(ctx);
	if (forced === undefined) {
		const sendsOld = appendsChanges(ctx.model);
		const shown = withoutDeferredDeclarations(history) ?? history;
		const superseded = sendsOld.sections ? supersededTexts(shown, toolsAdded, sendsOld.tools) : [];
		return { sections: { ...sections, [LOOSE_TEXT]: contentText(content) }, tools, superseded };
	}
	// An extension has replaced the whole prompt. The new prompt is usually pi's own with text added. So where
	// a section equals the one that pi last sent, pi's current text is used for it.
	const original = getCurrentSystemMessage(sent)?.sections ?? {};
	const parts = Object.entries(splitSections(forced, original.preamble ?? undefined));
	const current = parts.map(([name, text]) => [name, text === original[name] ? (sections[name] ?? null) : text]);
	return { sections: Object.fromEntries(current), tools, superseded: [] };
}

/**
 * The system message that the next run would add, or undefined if the configuration has not changed since the last run.
 * Sections that extensions add in each run cannot be known in advance, so they are assumed to stay the same.
 */
function pendingSystemMessage(history: SystemMessage[], host: Host): SystemMessage | undefined {
	const { pi, ctx } = host;
	const deferred = askForDeferred(host);
	const { sections: sent = {}, toolsAdded: sentTools = [] } = getCurrentSystemMessage(history) ?? {};
	const { customPrompt, skills = [] } = ctx.getSystemPromptOptions();
	const deferredSkills = skills.filter(({ filePath }) => deferred.skills.has(filePath));
	const wanted = splitSections(withoutSkills(ctx.getSystemPrompt(), deferredSkills), customPrompt || undefined);
	const active = new Set(pi.getActiveTools());
	const hasMcp = pi.getCommands().some(({ sourceInfo }) => sourceInfo.path === "builtin:mcp");
	// codemode and MCP write their sections during a run, so all that can be foreseen is that such a section is removed
	// when its extension is off.
	const predictableSections = [
		...PI_SECTIONS,
		...(active.has("codemode") ? [] : ["codemode"]),
		...(hasMcp ? [] : ["mcp_servers"]),
	];
	const changed = predictableSections
		.filter((name) => wanted[name] !== sent[name])
		.map((name) => [name, wanted[name] ?? null]);

	const declared = new Map(sentTools.map((tool) => [tool.name, tool]));
	const tools = pi.getAllTools().flatMap((tool) => {
		if (!active.has(tool.name)) return [];
		const old = declared.get(tool.name);
		// codemode adds to a tool's description, and only the session shows that. So a sent description that starts with
		// the current one counts as unchanged.
		const isDeferred = deferred.tools.has(tool.name);
		const isSame =
			old?.description.startsWith(tool.description.trim()) && isTaggedAsDeferred(old.description) === isDeferred;
		const description = isDeferred ? tagAsDeferred(tool.description) : tool.description;
		return { ...old, ...tool, description: old && isSame ? old.description : description };
	});
	const { toolsAdded, toolsRemoved } = getToolStateChanges(sentTools, tools);
	if (changed.length + toolsAdded.length + toolsRemoved.length === 0) return undefined;
	const sections = Object.fromEntries(changed);
	return { role: "system", content: "", sections, toolsAdded, toolsRemoved, timestamp: Date.now() };
}

/** The prompt as it was last sent, or as it will be if this configuration has not run yet. */
export function nextPrompt(messages: SessionProjection["messages"], host: Host) {
	const sent = messages.filter((message) => message.role === "system");
	const change = host.watch.hasRun && sent.length > 0 ? undefined : pendingSystemMessage(sent, host);
	const prompt = promptAfter(change ? [...sent, change] : sent, host, sent);
	return { prompt, wasSent: sent.length > 0, hasChanged: sent.length > 0 && change !== undefined };
}
