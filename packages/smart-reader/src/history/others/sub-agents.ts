// The command `/smart-reader sub-agents`, which makes the pi-subagents extension load this package in its foreground
// sub-agents. Its background sub-agents load every extension anyway.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
	missingFromSubAgents,
	SUB_AGENT_SETTING,
	setLoadedInSubAgents,
	subAgentListThatLacks,
	usesSubAgents,
} from "@pi-lean/core/inventory";

const COMMAND = "smart-reader";

const TURN_ON = `/${COMMAND} sub-agents on`;

/** Whether foreground sub-agents lack this package, and the command would mend that. */
export const canAddToSubAgents = (pi: ExtensionAPI, ctx: ExtensionContext): boolean =>
	usesSubAgents(pi) && subAgentListThatLacks(pi, ctx, COMMAND) === "user";

/** The line for the status. Nothing without pi-subagents. */
export function describeSubAgents(pi: ExtensionAPI, ctx: ExtensionContext): string[] {
	if (!usesSubAgents(pi)) return [];
	const remedy = missingFromSubAgents(pi, ctx, COMMAND, TURN_ON);
	if (!remedy) return ["Sub-agents: they get outlines and folds too"];
	return [`Sub-agents: only those in the background get outlines and folds. ${remedy}`];
}

/** Returns what to tell the user, or throws. */
export async function switchSubAgents(pi: ExtensionAPI, ctx: ExtensionContext, word: string): Promise<string> {
	if (word === "") return describeSubAgents(pi, ctx)[0] ?? "Sub-agents: pi-subagents is not installed.";
	if (word !== "on" && word !== "off") throw new Error(`sub-agents takes on or off, not "${word}"`);
	const file = await setLoadedInSubAgents(pi, COMMAND, word === "on");
	const outcome = word === "on" ? "now get outlines and folds too" : "no longer load smart-reader";
	return `smart-reader: foreground sub-agents ${outcome}. Saved as ${SUB_AGENT_SETTING} in ${file}.`;
}
