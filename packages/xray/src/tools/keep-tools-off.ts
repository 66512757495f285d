// Keeps the listed tools from the model. Their extensions stay loaded, so their hooks and commands go on working.
import { getCurrentTools, type SystemMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { stillSendsOld } from "@pi-lean/core/inventory";
import { conversationOf, entryType, fateOfReasoning } from "@pi-lean/core/session";
import { matchesTool } from "@pi-lean/core/settings";
import { tell } from "@pi-lean/core/ui";
import * as z from "zod/mini";
import { refuseAdapterCalls } from "./refuse-adapter-calls.ts";
import { entriesThatAreOff, isOffIn, readToolList, type ToolList } from "./tool-list.ts";

/** pi restores a session's own set of tools, so one that xray took from it must be given back by xray. */
const takenEntries = entryType("pi-xray/tools-taken", z.object({ version: z.literal(1), tools: z.array(z.string()) }));

const KEEPS_ITS_TOOLS =
	"xray: this conversation keeps the tools that it had, since its model would refuse a change. Calls of a tool that is off are refused.";

export interface ToolKeeper {
	/** In this pi. The list is read at each start, so that a change elsewhere costs no running conversation its cache. */
	isOff(name: string): boolean;
	/** Whether the tool would be active but for xray. */
	hasTaken(name: string): boolean;
	/** Applies a switch to the running conversation. */
	set(nameOrPattern: string, isOn: boolean): void;
	/** Applies the list as it is saved now. */
	reload(ctx: ExtensionContext): void;
}

/** A tool that arrives after our last hook before a request is already in the message that declares it. */
function withoutTools(message: SystemMessage, isHidden: (name: string) => boolean): SystemMessage | undefined {
	const { toolsAdded = [], sections } = message;
	const late = toolsAdded.filter(({ name }) => isHidden(name));
	if (late.length === 0) return undefined;
	const isOfLateTool = (line: string) => late.some(({ name }) => line.startsWith(`- ${name}: `));
	const lines = sections?.tools?.split("\n").filter((line) => !isOfLateTool(line));
	return {
		...message,
		...(lines && { sections: { ...sections, tools: lines.join("\n") } }),
		toolsAdded: toolsAdded.filter((tool) => !late.includes(tool)),
	};
}

/** The tools that a conversation has been sent, if its model would refuse to go on with any others. */
function fixedToolsOf(ctx: ExtensionContext): Set<string> | undefined {
	if (stillSendsOld(ctx.model).tools || fateOfReasoning(conversationOf(ctx.sessionManager), ctx.model) !== "refused")
		return undefined;
	const sent = ctx.sessionManager.buildSessionProjection().messages.filter((message) => message.role === "system");
	return new Set(getCurrentTools(sent).map(({ name }) => name));
}

export function keepToolsOff(pi: ExtensionAPI): ToolKeeper {
	let list: ToolList = { user: {}, project: {} };
	/** The switches since the list was read, oldest first. */
	let switches: { entry: string; isOn: boolean }[] = [];
	/** The tools that would be active but for xray. */
	let taken = new Set<string>();
	/** Whether each tool is hidden, where the conversation must keep it as it was in spite of the list. */
	const fixed = new Map<string, boolean>();
	const takenIn = ({ sessionManager }: ExtensionContext) =>
		takenEntries.allIn(conversationOf(sessionManager)).at(-1)?.data.tools ?? [];
	const hasWork = () =>
		switches.length + taken.size > 0 || [list.user, list.project].some((each) => entriesThatAreOff(each).length > 0);

	function isSwitchedOff(name: string): boolean {
		const latest = switches.findLast(({ entry }) => matchesTool(entry, name));
		return latest ? !latest.isOn : isOffIn(list, name);
	}
	const isHidden = (name: string) => fixed.get(name) ?? isSwitchedOff(name);
	const isOff = (name: string) => isHidden(name) || isSwitchedOff(name);

	function apply(): undefined {
		if (!hasWork()) return;
		const active = pi.getActiveTools();
		const toTake = active.filter(isHidden);
		const toGive = [...taken].filter((name) => !isHidden(name) && pi.getAllTools().some((tool) => tool.name === name));
		for (const name of toTake) taken.add(name);
		for (const name of toGive) taken.delete(name);
		if (toTake.length + toGive.length > 0) pi.setActiveTools([...active.filter((name) => !isHidden(name)), ...toGive]);
	}
	function reload(ctx: ExtensionContext): void {
		list = readToolList(ctx);
		switches = [];
		fixed.clear();
		const declared = hasWork() ? fixedToolsOf(ctx) : undefined;
		for (const name of declared ? [...declared, ...taken] : []) {
			const wasHidden = !declared?.has(name);
			if (wasHidden !== isSwitchedOff(name)) fixed.set(name, wasHidden);
		}
		if (fixed.size > 0) tell(ctx, KEEPS_ITS_TOOLS);
		apply();
	}
	function applyAndRecord(_event: unknown, ctx: ExtensionContext): void {
		apply();
		const recorded = takenIn(ctx);
		if (recorded.length !== taken.size || recorded.some((name) => !taken.has(name)))
			takenEntries.append(pi, { version: 1, tools: [...taken] });
	}

	pi.on("session_start", (_event, ctx) => {
		for (const problem of readToolList(ctx).problems) tell(ctx, `xray: ${problem}.`, "warning");
		taken = new Set(takenIn(ctx));
		reload(ctx);
	});
	pi.on("session_tree", (_event, ctx) => {
		taken = new Set([...taken, ...takenIn(ctx)]);
		apply();
	});
	// Tools can arrive, or be activated again, at any time. Not `turn_end`, where any handler stops pi's cache warming.
	pi.on("resources_discover", apply);
	pi.on("before_agent_start", apply);
	pi.on("agent_end", applyAndRecord);
	pi.on("session_shutdown", ({ reason }, ctx) => (reason === "reload" ? applyAndRecord(undefined, ctx) : undefined));
	pi.on("message_end", ({ message }) => {
		apply();
		const changed = message.role === "system" ? withoutTools(message, isHidden) : undefined;
		return changed && { message: changed };
	});
	// A script can call some tools whether they are active or not.
	pi.on("tool_call", ({ toolName }) =>
		isOff(toolName) ? { block: true, reason: `The user has turned the tool ${toolName} off.` } : undefined,
	);
	// A pattern such as `*` stands for pi's tools, and not for all that lies behind a proxy which the user has left on.
	const isKnown = (name: string) =>
		Object.hasOwn({ ...list.user, ...list.project }, name) || pi.getAllTools().some((tool) => tool.name === name);
	refuseAdapterCalls(pi, (name) => isOff(name) && isKnown(name));

	return {
		isOff,
		hasTaken: (name) => taken.has(name),
		set(entry, isOn) {
			switches.push({ entry, isOn });
			for (const name of fixed.keys()) if (matchesTool(entry, name)) fixed.delete(name);
			apply();
		},
		reload,
	};
}
