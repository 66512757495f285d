// The arguments of `cost`, which are the same in pi and in a shell.
import { extname } from "node:path";
import { parseArgs } from "node:util";
import { expandPath, localDay, messageOf } from "@pi-lean/core/text";
import { CALENDAR_UNITS } from "../period/calendar.ts";
import { periodFrom, periodNamed } from "../period/period.ts";
import { FORMAT_NAMES, type Format } from "./export/formats.ts";
import type { CostQuery } from "./summary/query.ts";

export const COST_ARGUMENTS =
	"[PERIOD] [--since DAY] [--until DAY] [--project [NAME]] [--model NAME] [--by day|week|month] [--format html|md|csv|json] [--output FILE] [--prompts]";

const TEXT = { type: "string" } as const;
const FLAG = { type: "boolean" } as const;
const OPTIONS = {
	since: TEXT,
	until: TEXT,
	project: TEXT,
	model: TEXT,
	by: TEXT,
	format: TEXT,
	output: TEXT,
	prompts: FLAG,
	json: FLAG,
};

export interface CostArguments {
	query: CostQuery;
	/** Undefined for the report on the screen. */
	format?: Format;
	/** An absolute path. */
	output?: string;
	withPrompts: boolean;
}

/** Splits what was typed in pi at white space outside quotes. A backslash stays, since Windows paths have them. */
export const splitWords = (typed: string): string[] =>
	(typed.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

function oneOf<Choice extends string>(choices: readonly Choice[], option: string, typed: string): Choice {
	const choice = choices.find((each) => each === typed.toLowerCase());
	if (!choice) throw new Error(`--${option} takes ${choices.join(", ")}, not "${typed}"`);
	return choice;
}

function parse(words: string[], today: number) {
	const isProjectName = (word?: string) =>
		word !== undefined && !word.startsWith("-") && !periodNamed(word, today) && !/^(last|this)$/i.test(word);
	// `--project` with no name means the present project. A period after it, such as `last week`, is no name.
	const args = words.map((word, at) => (word === "--project" && !isProjectName(words[at + 1]) ? "--project=." : word));
	try {
		return parseArgs({ args, options: OPTIONS, allowPositionals: true });
	} catch (error) {
		// The rest of Node's message is about its own syntax.
		throw new Error(messageOf(error).split(/\.\s/, 1).join(""));
	}
}

/** Throws an error that names the word at fault. */
export function readCostArguments(words: string[], cwd: string): CostArguments {
	const today = localDay(Date.now());
	const { values, positionals } = parse(words, today);
	const { since, until, project, model, by, output, json } = values;
	// `last week` is the period `last-week`.
	const name = positionals.length > 0 ? positionals.join(" ").replace(/^(last|this) /i, "$1-") : undefined;
	const formatName = values.format ?? (json ? "json" : output && extname(output).slice(1));
	const isPath = project !== undefined && /^[.~]|[\\/]/.test(project);
	return {
		query: {
			period: periodFrom({ name, since, until }, today),
			project: isPath ? expandPath(project, cwd) : project,
			model,
			groupBy: by === undefined ? undefined : oneOf(CALENDAR_UNITS, "by", by),
		},
		format: formatName === undefined ? undefined : oneOf(FORMAT_NAMES, "format", formatName),
		output: output && expandPath(output, cwd),
		// Scripts rely on the sessions' names in the output of `--json`.
		withPrompts: values.prompts ?? (json === true && values.format === undefined),
	};
}
