// What is deferred in one conversation. It is stored in the session, so the conversation keeps its tools through a
// reload or a resume even if the config has changed. Changing them would lose the prompt cache, or get requests
// refused.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { CORE_TOOLS } from "@pi-lean/core/inventory";
import { type Conversation, entryType, LOAD_TOOL, RECALL_TOOL } from "@pi-lean/core/session";
import { matchesTool } from "@pi-lean/core/settings";
import * as z from "zod/mini";
import { inverted, isOffIn, type Lists, type ToolStates, turnsAnyOff } from "../tools/tool-list.ts";

const Table = z.lazy(() => z.record(z.string(), z.boolean()));

/** In `tools` and `skills`, a name or pattern with `true` is deferred. A later change overrides an earlier one. */
const DeferralChange = z.lazy(() =>
	z.object({
		version: z.literal(1),
		tools: z.optional(Table),
		skills: z.optional(Table),
		/** The tools that the model has loaded. */
		loaded: z.optional(z.array(z.string())),
		/** The prompt snippets of the tools that this change defers, kept so that `load_tools` never changes its text. */
		snippets: z.optional(z.record(z.string(), z.string())),
	}),
);
export type DeferralChange = z.infer<typeof DeferralChange>;

export const deferralEntries = entryType("pi-xray/deferred", () => DeferralChange);

export interface Deferrals {
	/** Oldest first, and inverted from the stored form: `true` means "declared as usual", as in `Lists`. */
	tools: ToolStates[];
	skills: ToolStates[];
	loaded: Set<string>;
	snippets: Map<string, string>;
}

export function deferralsAfter(changes: readonly DeferralChange[]): Deferrals {
	const deferrals: Deferrals = { tools: [], skills: [], loaded: new Set(), snippets: new Map() };
	for (const { tools, skills, loaded = [], snippets = {} } of changes) {
		for (const [name, snippet] of Object.entries(snippets)) deferrals.snippets.set(name, snippet);
		if (tools) deferrals.tools.push(inverted(tools));
		if (skills) deferrals.skills.push(inverted(skills));
		// A tool that this change names again has to be loaded again.
		for (const name of deferrals.loaded)
			if (Object.keys(tools ?? {}).some((pattern) => matchesTool(pattern, name))) deferrals.loaded.delete(name);
		for (const name of loaded) deferrals.loaded.add(name);
	}
	return deferrals;
}

export const hasDeferrals = ({ tools, skills }: Deferrals): boolean => turnsAnyOff([...tools, ...skills]);

/** The changes with which a new conversation starts: the user's lists, and then the project's. */
export function changesFromLists({ deferredTools, deferredSkills }: Lists): DeferralChange[] {
	if (!turnsAnyOff([...deferredTools, ...deferredSkills])) return [];
	return deferredTools.flatMap((tools, scope) => {
		const change = { version: 1 as const, tools: inverted(tools), skills: inverted(deferredSkills[scope] ?? {}) };
		return Object.keys({ ...change.tools, ...change.skills }).length > 0 ? change : [];
	});
}

/** Whether the conversation has made no request yet, and so still follows the saved lists. */
export const followsSavedLists = (conversation: Conversation): boolean =>
	conversation.replies.length === 0 && deferralEntries.allIn(conversation).length === 0;

type NamedTool = Pick<ToolInfo, "name" | "sourceInfo">;

/** Whether the tool is pi's own. An MCP server's tools are not, although a built-in extension registers them. */
export const isBuiltInTool = ({ name, sourceInfo: { path } }: NamedTool): boolean =>
	CORE_TOOLS.includes(name) || (path.startsWith("builtin:") && path !== "builtin:mcp");

/** The reason why a tool can never be deferred, or undefined if it can be. */
export function whyNeverDeferred(name: string): string | undefined {
	if (name === LOAD_TOOL) return "the model loads the deferred tools with it";
	return name === RECALL_TOOL ? "the model needs it to get folded calls back" : undefined;
}

/** pi's own tools are deferred only by their exact names, so that a pattern such as `*` leaves them alone. */
export function isToolDeferredBy(tables: readonly ToolStates[], tool: NamedTool): boolean {
	if (whyNeverDeferred(tool.name)) return false;
	const applying = isBuiltInTool(tool) ? tables.filter((table) => Object.hasOwn(table, tool.name)) : tables;
	return isOffIn(applying, tool.name);
}

export const isSkillDeferredBy = (tables: readonly ToolStates[], name: string): boolean => isOffIn(tables, name);
