// xray's own lists of the tools that are off, and of deferred tools and skills. pi has no lasting switch for these.
import type { Project } from "@pi-lean/core/inventory";
import {
	type ConfigSpec,
	canMatchATool,
	canMatchSameTool,
	configFiles,
	hasWildcard,
	loadConfig,
	matchesTool,
	quoteValue,
	setting,
	TOOL_PATTERN_FORM,
} from "@pi-lean/core/settings";
import * as z from "zod/mini";
import { nonEmpty } from "../non-empty.ts";

export const TOOLS_FORM = "a table that gives each name true or false";

/** Each key ("entry") is a tool's name or pattern. Any value but `true` means off, so that a typo turns no tool on. */
export type ToolStates = Record<string, unknown>;

/** The user's table, and the entries of the project's table that are in force. */
export type ToolList = readonly [user: ToolStates, project: ToolStates];

export const entriesThatAreOff = (states: ToolStates): string[] =>
	Object.keys(states).filter((entry) => states[entry] !== true);

/** An exact name wins over patterns, and a longer pattern over a shorter. A tie is off. Undefined if none matches. */
export function isOnIn(states: ToolStates, name: string): boolean | undefined {
	if (Object.hasOwn(states, name)) return states[name] === true;
	const matching = Object.keys(states).filter((entry) => matchesTool(entry, name));
	if (matching.length === 0) return undefined;
	const longest = matching.reduce((length, entry) => Math.max(length, entry.length), 0);
	return matching.every((entry) => entry.length < longest || states[entry] === true);
}

/**
 * The lists of what is deferred say `true` for deferred. Inverted, they say `true` for "declared as usual", as the list
 * of tools does, and so all three lists follow the same rules.
 */
export const inverted = (states: ToolStates): Record<string, boolean> =>
	Object.fromEntries(Object.entries(states).map(([entry, value]) => [entry, value !== true]));

/** A later table overrides an earlier one, name by name. In the `inverted` deferral tables, off means deferred. */
export const isOffIn = (tables: readonly ToolStates[], name: string): boolean =>
	tables.map((table) => isOnIn(table, name)).findLast((isOn) => isOn !== undefined) === false;

export const turnsAnyOff = (tables: readonly ToolStates[]): boolean => tables.flatMap(entriesThatAreOff).length > 0;

/** For a name: whether the list turns that tool off. For a pattern: whether it may turn off any matching tool. */
export function mayTurnOffAny(states: ToolStates, entry: string): boolean {
	if (!hasWildcard(entry)) return isOnIn(states, entry) === false;
	return entriesThatAreOff(states).some((off) => canMatchSameTool(off, entry));
}

export type ListKey = "tools" | "deferredTools" | "deferredSkills";

const listSetting = (description: string) => setting(z.record(z.string(), z.unknown(), TOOLS_FORM), {}, description);

const turnsNothingOn = (wanted: ToolStates, usersValue: ToolStates): boolean =>
	Object.keys(wanted).every((entry) => wanted[entry] !== true || !mayTurnOffAny(usersValue, entry));

const undefersNothing = (wanted: ToolStates, usersValue: ToolStates): boolean =>
	turnsNothingOn(inverted(wanted), inverted(usersValue));

export const CONFIG: ConfigSpec<Record<ListKey, ToolStates>> = {
	packageName: "pi-xray",
	schema: z.lazy(() =>
		z.object({
			tools: listSetting("Which tools are off, such as bash=off."),
			deferredTools: listSetting("Which tools the model must load before it uses them, such as mcp_*=on."),
			deferredSkills: listSetting("Which skills are listed by name alone, such as pdf=on."),
		}),
	),
	defaults: { tools: {}, deferredTools: {}, deferredSkills: {} },
	projectRules: { tools: turnsNothingOn, deferredTools: undefersNothing, deferredSkills: undefersNothing },
	explanations: {
		tools: "turns on what you have turned off",
		deferredTools: "declares in full what you have deferred",
		deferredSkills: "lists in full what you have deferred",
	},
};

function problemsIn(key: ListKey, states: ToolStates, file: string): string[] {
	const entries = Object.keys(states);
	const badNames = key === "deferredSkills" ? [] : entries.filter((entry) => !canMatchATool(entry));
	const badValues = entries.filter((entry) => typeof states[entry] !== "boolean");
	return nonEmpty([
		badNames.length > 0 && `${file}: ${quoteValue(badNames)} can match no tool. Give ${TOOL_PATTERN_FORM}`,
		badValues.length > 0 && `${file}: ${quoteValue(badValues)} must be true or false, and counts as false`,
	]);
}

/** In every list, `true` means that the tool or skill is declared as usual. */
export type Lists = Record<ListKey, ToolList>;

export function readLists(ctx: Project): Lists & { problems: string[] } {
	const { userConfig, project, problems } = loadConfig(CONFIG, ctx);
	const files = configFiles(CONFIG.packageName, ctx.cwd);
	const deferralList = (key: ListKey): ToolList => [inverted(userConfig[key]), inverted(project[key] ?? {})];
	const problemsWith = (key: ListKey) => [
		...problemsIn(key, userConfig[key], files.user),
		...problemsIn(key, project[key] ?? {}, files.project),
	];
	return {
		tools: [userConfig.tools, project.tools ?? {}],
		deferredTools: deferralList("deferredTools"),
		deferredSkills: deferralList("deferredSkills"),
		problems: [
			...problems.map((problem) => `${problem}. It is ignored`),
			...(["tools", "deferredTools", "deferredSkills"] as const).flatMap(problemsWith),
		],
	};
}
