// xray's own list of the tools that are off, since pi has no lasting switch for one.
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

/** By name or pattern. Any value but `true` is off: a tool is listed to be off, and a typing error must not undo that. */
export type ToolStates = Record<string, unknown>;

export interface ToolList {
	user: ToolStates;
	/** What is in force of the project's list. It overrides the user's, tool by tool. */
	project: ToolStates;
}

export const entriesThatAreOff = (states: ToolStates): string[] =>
	Object.keys(states).filter((entry) => states[entry] !== true);

/** The exact name wins, then the longest pattern, and then off. Nothing if no entry matches. */
export function isOnIn(states: ToolStates, name: string): boolean | undefined {
	if (Object.hasOwn(states, name)) return states[name] === true;
	const matching = Object.keys(states).filter((entry) => matchesTool(entry, name));
	if (matching.length === 0) return undefined;
	const longest = matching.reduce((length, entry) => Math.max(length, entry.length), 0);
	return matching.every((entry) => entry.length < longest || states[entry] === true);
}

export const isOffIn = ({ user, project }: ToolList, name: string): boolean =>
	(isOnIn(project, name) ?? isOnIn(user, name)) === false;

/** Whether the list has this tool off, or may have off some tool that this pattern matches. */
export function hasOff(states: ToolStates, entry: string): boolean {
	if (!isToolPattern(entry)) return isOnIn(states, entry) === false;
	return entriesThatAreOff(states).some((off) => canMatchSameTool(off, entry));
}

export const CONFIG: ConfigSpec<{ tools: ToolStates }> = {
	packageName: "pi-xray",
	schema: z.object({ tools: setting(z.record(z.string(), z.unknown(), TOOLS_FORM), {}, "Which tools are off.") }),
	defaults: { tools: {} },
	projectRules: {
		tools: (wanted, users) => Object.keys(wanted).every((entry) => wanted[entry] !== true || !hasOff(users, entry)),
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

export function readToolList(place: Project): ToolList & { problems: string[] } {
	const { users, project, problems } = loadConfig(CONFIG, place);
	const files = configFiles(CONFIG.packageName, place.cwd);
	const list = { user: users.tools, project: project.tools ?? {} };
	const ignored = problems.map((problem) => `${problem}. It is ignored`);
	return {
		...list,
		problems: [...ignored, ...problemsIn(list.user, files.user), ...problemsIn(list.project, files.project)],
	};
}
