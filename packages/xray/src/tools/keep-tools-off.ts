// Keeps the listed tools from the model. Their extensions stay loaded, so their hooks and commands go on working.
import { getCurrentTools, type SystemMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { appendsChanges } from "@pi-lean/core/inventory";
import { conversationOf, entryType, fateOfReasoning } from "@pi-lean/core/session";
import { matchesTool } from "@pi-lean/core/settings";
import { tell } from "@pi-lean/core/ui";
import * as z from "zod/mini";
import { refuseAdapterCalls } from "./refuse-adapter-calls.ts";
import { isOffIn, readLists, type ToolStates, turnsAnyOff } from "./tool-list.ts";

/**
 * The tools that xray has deactivated. When a session is resumed, pi restores the tools that were active in it. So xray
 * must remember which tools to activate again if the user has turned them back on.
 */
const deactivatedEntries = entryType("pi-xray/tools-taken", () =>
	z.object({ version: z.literal(1), tools: z.array(z.string()) }),
);

const KEEPS_ITS_TOOLS =
	"xray: this conversation keeps the tools that it had, since its model would refuse a change. Calls of a tool that is off are refused.";

export interface ToolSwitcher {
	/**
	 * Whether the tool is off in this pi process. The list is read only when a conversation starts, so that a switch in
	 * another process does not discard this conversation's prompt cache.
	 */
	isOff(name: string): boolean;
	/** Whether requests leave the tool out. A tool that is off stays in them if the model would refuse a change. */
	isHidden(name: string): boolean;
	/** Whether the tool is inactive only because xray has deactivated it. */
	hasDeactivated(name: string): boolean;
	/** Applies a switch to the running conversation. */
	set(nameOrPattern: string, isOn: boolean): void;
	/** Reads the saved list again, and applies it. */
	reload(ctx: ExtensionContext): void;
}

/**
 * Removes hidden tools from a system message. An extension can register a tool after xray's last hook before a request,
 * and pi has then already declared that tool in the message.
 */
function withoutTools(message: SystemMessage, isHidden: (name: string) => boolean): SystemMessage | undefined {
	const { toolsAdded = [], sections } = message;
	const late = toolsAdded.filter(({ name }) => isHidden(name));
	if (late.length === 0) return undefined;
	const describesLateTool = (line: string) => late.some(({ name }) => line.startsWith(`- ${name}: `));
	const lines = sections?.tools?.split("\n").filter((line) => !describesLateTool(line));
	return {
		...message,
		...(lines && { sections: { ...sections, tools: lines.join("\n") } }),
		toolsAdded: toolsAdded.filter((tool) => !late.includes(tool)),
	};
}

/** The tools that the model has been sent, if the provider would refuse a request with other tools. */
function frozenToolsOf(ctx: ExtensionContext): Set<string> | undefined {
	const appendsToolChanges = appendsChanges(ctx.model).tools;
	if (appendsToolChanges || fateOfReasoning(conversationOf(ctx.sessionManager), ctx.model) !== "refused")
		return undefined;
	const sent = ctx.sessionManager.buildSessionProjection().messages.filter((message) => message.role === "system");
	return new Set(getCurrentTools(sent).map(({ name }) => name));
}

export function keepToolsOff(pi: ExtensionAPI): ToolSwitcher {
	/** The saved lists, and then a table for each switch since they were read. */
	let tables: ToolStates[] = [];
	let deactivated = new Set<string>();
	/** For tools whose state must not change in this conversation, whatever the list says: whether each is hidden. */
	const frozen = new Map<string, boolean>();
	const deactivatedIn = ({ sessionManager }: ExtensionContext) =>
		deactivatedEntries.allIn(conversationOf(sessionManager)).at(-1)?.data.tools ?? [];
	const hasAnySwitch = () => deactivated.size > 0 || turnsAnyOff(tables);
	const isRegistered = (name: string) => pi.getAllTools().some((tool) => tool.name === name);
	const isSwitchedOff = (name: string) => isOffIn(tables, name);
	const isHidden = (name: string) => frozen.get(name) ?? isSwitchedOff(name);
	const isOff = (name: string) => isHidden(name) || isSwitchedOff(name);

	function apply(): undefined {
		if (!hasAnySwitch()) return;
		const active = pi.getActiveTools();
		const toDeactivate = active.filter(isHidden);
		const toActivate = [...deactivated].filter((name) => !isHidden(name) && isRegistered(name));
		for (const name of toDeactivate) deactivated.add(name);
		for (const name of toActivate) deactivated.delete(name);
		if (toDeactivate.length + toActivate.length > 0)
			pi.setActiveTools([...active.filter((name) => !isHidden(name)), ...toActivate]);
	}
	function reload(ctx: ExtensionContext): void {
		tables = [...readLists(ctx).tools];
		frozen.clear();
		const declared = hasAnySwitch() ? frozenToolsOf(ctx) : undefined;
		if (declared) {
			for (const name of [...declared, ...deactivated]) {
				const wasHidden = !declared.has(name);
				if (wasHidden !== isSwitchedOff(name)) frozen.set(name, wasHidden);
			}
		}
		if (frozen.size > 0) tell(ctx, KEEPS_ITS_TOOLS);
		apply();
	}
	function applyAndRecord(_event: unknown, ctx: ExtensionContext): void {
		apply();
		const recorded = deactivatedIn(ctx);
		if (recorded.length !== deactivated.size || recorded.some((name) => !deactivated.has(name)))
			deactivatedEntries.append(pi, { version: 1, tools: [...deactivated] });
	}

	pi.on("session_start", (_event, ctx) => {
		for (const problem of readLists(ctx).problems) tell(ctx, `xray: ${problem}.`, "warning");
		deactivated = new Set(deactivatedIn(ctx));
		reload(ctx);
	});
	pi.on("session_tree", (_event, ctx) => {
		deactivated = new Set([...deactivated, ...deactivatedIn(ctx)]);
		apply();
	});
	// Tools can be registered or reactivated at any time. `turn_end` is not used: a handler there stops cache warming.
	pi.on("resources_discover", apply);
	pi.on("before_agent_start", apply);
	pi.on("agent_end", applyAndRecord);
	pi.on("session_shutdown", ({ reason }, ctx) => (reason === "reload" ? applyAndRecord(undefined, ctx) : undefined));
	pi.on("message_end", ({ message }) => {
		apply();
		const changed = message.role === "system" ? withoutTools(message, isHidden) : undefined;
		return changed && { message: changed };
	});
	// A codemode script can call some tools even while they are inactive, so the call itself is blocked too.
	pi.on("tool_call", ({ toolName }) =>
		isOff(toolName) ? { block: true, reason: `The user has turned the tool ${toolName} off.` } : undefined,
	);
	// pi-mcp-adapter can call tools that pi does not know. Those are off only by their exact names, not by a pattern.
	const isKnown = (name: string) => tables.some((table) => Object.hasOwn(table, name)) || isRegistered(name);
	refuseAdapterCalls(pi, (name) => isOff(name) && isKnown(name));

	return {
		isOff,
		isHidden,
		hasDeactivated: (name) => deactivated.has(name),
		set(nameOrPattern, isOn) {
			tables.push({ [nameOrPattern]: isOn });
			for (const name of frozen.keys()) if (matchesTool(nameOrPattern, name)) frozen.delete(name);
			apply();
		},
		reload,
	};
}
