// xray's own list of the tools that are off, since pi has no lasting switch for a single tool.
import type { Project } from "@pi-lean/core/inventory";
import {
	type ConfigSpec,
	canMatchATool,
	canMatchSameTool,
	configFiles,
	isToolPattern,
	loadConfig,
	matchesTool,
	quoteValue,
	setting,
	TOOL_PATTERN_FORM,
} from "@pi-lean/core/settings";
import * as z from "zod/mini";

export const TOOLS_FORM = "a table that gives each name true or false";

/** By tool name or pattern. Every value other than `true` means off, so that a typing error turns no tool on. */
export type ToolStates = Record<string, unknown>;

export interface ToolList {
	user: ToolStates;
	/** The entries of the project's list that are in force. They override the user's list, tool by tool. */
	project: ToolStates;
}

export const entriesThatAreOff = (states: ToolStates): string[] =>
	Object.keys(states).filter((entry) => states[entry] !== true);

/** An exact name wins over patterns, and a longer pattern over a shorter one. A tie is off. Undefined if none matches. */
export function isOnIn(states: ToolStates, name: string): boolean | undefined {
	if (Object.hasOwn(states, name)) return states[name] === true;
	const matching = Object.keys(states).filter((entry) => matchesTool(entry, name));
	if (matching.length === 0) return undefined;
	const longest = matching.reduce((length, entry) => Math.max(length, entry.length), 0);
	return matching.every((entry) => entry.length < longest || states[entry] === true);
}

export const isOffIn = ({ user, project }: ToolList, name: string): boolean =>
	(isOnIn(project, name) ?? isOnIn(user, name)) === false;

/** For a name: whether the list turns that tool off. For a pattern: whether it may turn off any matching tool. */
export function mayTurnOffAny(states: ToolStates, entry: string): boolean {
	if (!isToolPattern(entry)) return isOnIn(states, entry) === false;
	return entriesThatAreOff(states).some((off) => canMatchSameTool(off, entry));
}

export const CONFIG: ConfigSpec<{ tools: ToolStates }> = {
	packageName: "pi-xray",
	schema: z.object({ tools: setting(z.record(z.string(), z.unknown(), TOOLS_FORM), {}, "Which tools are off.") }),
	defaults: { tools: {} },
	projectRules: {
		tools: (wanted, users) =>
			Object.keys(wanted).every((entry) => wanted[entry] !== true || !mayTurnOffAny(users, entry)),
	},
	explanations: { tools: "turns on what you have turned off" },
};

function problemsIn(states: ToolStates, file: string): string[] {
	const entries = Object.keys(states);
	const badNames = entries.filter((entry) => !canMatchATool(entry));
	const badValues = entries.filter((entry) => typeof states[entry] !== "boolean");
	return [
		...(badNames.length > 0 ? [`${file}: ${quoteValue(badNames)} can match no tool. Give ${TOOL_PATTERN_FORM}`] : []),
		...(badValues.length > 0 ? [`${file}: ${quoteValue(badValues)} must be true or false, and counts as false`] : []),
	];
}

export function readToolList(ctx: Project): ToolList & { problems: string[] } {
	const { users, project, problems } = loadConfig(CONFIG, ctx);
	const files = configFiles(CONFIG.packageName, ctx.cwd);
	const list = { user: users.tools, project: project.tools ?? {} };
	const ignored = problems.map((problem) => `${problem}. It is ignored`);
	return {
		...list,
		problems: [...ignored, ...problemsIn(list.user, files.user), ...problemsIn(list.project, files.project)],
	};
}
