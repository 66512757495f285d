// Keeps the listed tools from the model. Their extensions stay loaded, so their hooks and commands go on working.
import { getCurrentTools, type SystemMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { keepsOld } from "@pi-lean/core/inventory";
import { conversationOf, entryType, fateOfReasoning } from "@pi-lean/core/session";
import { lazily } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import * as z from "zod/mini";
import { readToolList, toolsOffIn } from "./tool-list.ts";

/** pi restores a session's own set of tools, so one that xray took from it must be given back by xray. */
const takenEntries = entryType(
	"pi-xray/tools-taken",
	lazily(() => z.object({ version: z.literal(1), tools: z.array(z.string()) })),
);

export interface ToolKeeper {
	/** In this pi. The list is read at each start, so that a change elsewhere costs no running conversation its cache. */
	off: ReadonlySet<string>;
	/** Whether the tool would be active but for xray. */
	hasTaken(name: string): boolean;
	/** Applies a switch to the running conversation. */
	set(name: string, isOn: boolean): void;
}

/** A tool that arrives after our last hook before a request is already in the message that declares it. */
function withoutTools(message: SystemMessage, off: ReadonlySet<string>): SystemMessage | undefined {
	const { toolsAdded = [], sections } = message;
	const late = toolsAdded.filter(({ name }) => off.has(name));
	if (late.length === 0) return undefined;
	const isOfLateTool = (line: string) => late.some(({ name }) => line.startsWith(`- ${name}: `));
	const lines = sections?.tools?.split("\n").filter((line) => !isOfLateTool(line));
	return {
		...message,
		...(lines && { sections: { ...sections, tools: lines.join("\n") } }),
		toolsAdded: toolsAdded.filter((tool) => !late.includes(tool)),
	};
}

/** A resumed conversation keeps the tools that it had, if its model would refuse it with any others. */
function toolsOffFor(ctx: ExtensionContext, listed: Set<string>, taken: Set<string>): Set<string> {
	if (listed.size + taken.size === 0 || keepsOld(ctx.model).tools) return listed;
	const conversation = conversationOf(ctx.sessionManager);
	if (fateOfReasoning(conversation, ctx.model) !== "refused") return listed;
	const sent = ctx.sessionManager.buildSessionProjection().messages.filter((message) => message.role === "system");
	const declared = new Set(getCurrentTools(sent).map(({ name }) => name));
	const asBefore = new Set([...listed, ...taken].filter((name) => !declared.has(name)));
	if (asBefore.size !== listed.size || [...listed].some((name) => !asBefore.has(name)))
		tell(ctx, "xray: this conversation keeps the tools that it had, since its model would refuse a change.");
	return asBefore;
}

export function keepToolsOff(pi: ExtensionAPI): ToolKeeper {
	const off = new Set<string>();
	/** The tools that would be active but for xray. */
	let taken = new Set<string>();
	const takenIn = ({ sessionManager }: ExtensionContext) =>
		takenEntries.allIn(conversationOf(sessionManager)).at(-1)?.data.tools ?? [];

	function apply(): undefined {
		if (off.size + taken.size === 0) return;
		const active = pi.getActiveTools();
		const toTake = active.filter((name) => off.has(name));
		const toGive = [...taken].filter((name) => !off.has(name) && pi.getAllTools().some((tool) => tool.name === name));
		for (const name of toTake) taken.add(name);
		for (const name of toGive) taken.delete(name);
		if (toTake.length + toGive.length > 0) pi.setActiveTools([...active.filter((name) => !off.has(name)), ...toGive]);
	}
	function applyAndRecord(_event: unknown, ctx: ExtensionContext): void {
		apply();
		const recorded = takenIn(ctx);
		if (recorded.length !== taken.size || recorded.some((name) => !taken.has(name)))
			takenEntries.append(pi, { version: 1, tools: [...taken] });
	}

	pi.on("session_start", (_event, ctx) => {
		const list = readToolList(ctx);
		for (const problem of list.problems) tell(ctx, `xray: ${problem}. It turns no tool off.`, "warning");
		const overruled = [...list.project].flatMap(([name, isOn]) => (isOn && list.user.get(name) === false ? name : []));
		// A project's file can come with a clone, and pi asks nothing before it trusts this one.
		if (overruled.length > 0) tell(ctx, `xray: this project turns on what you turned off: ${overruled.join(", ")}.`);
		off.clear();
		taken = new Set(takenIn(ctx));
		for (const name of toolsOffFor(ctx, toolsOffIn(list), taken)) off.add(name);
		apply();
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
		const changed = message.role === "system" ? withoutTools(message, off) : undefined;
		return changed && { message: changed };
	});
	// A script can call some tools whether they are active or not.
	pi.on("tool_call", ({ toolName }) =>
		off.has(toolName) ? { block: true, reason: `The user has turned the tool ${toolName} off.` } : undefined,
	);

	return {
		off,
		hasTaken: (name) => taken.has(name),
		set(name, isOn) {
			off[isOn ? "delete" : "add"](name);
			apply();
		},
	};
}
