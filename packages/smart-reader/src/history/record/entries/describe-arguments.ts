// What an entry says of a call's arguments.
import { scriptIn, shellCommandIn, stepsOf, stepsOfCall } from "@pi-lean/core/commands";
import { isRecord } from "@pi-lean/core/text";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { oneLine } from "./quote.ts";

const ARGUMENT_CHARS = 100;

/** The shell command that a call runs, or the script that calls tools as pi's codemode does, whatever its tool's name. */
export const commandOf = ({ args }: Pick<ShownCall, "args">): string | undefined =>
	shellCommandIn(args) ?? scriptIn(args);

/** The arguments as words: a string by itself, and a number or a flag as `name=value`. */
function wordsOf(value: unknown, name = ""): string[] {
	if (Array.isArray(value)) return value.flatMap((item) => wordsOf(item, name));
	if (isRecord(value)) return Object.entries(value).flatMap(([key, field]) => wordsOf(field, key));
	if (typeof value === "string") return value ? [value] : [];
	return value === null || value === undefined ? [] : [`${name}=${value}`];
}

/** `cd /project && npm test` becomes `npm test`, if `/project` is the working folder anyway. */
function withoutOpeningCd(command: string, cwd: string): string {
	const [first, second] = stepsOf(command);
	const staysPut = first?.program === "cd" && second?.folder === cwd && command.startsWith(first.source);
	return staysPut ? command.slice(first.source.length).replace(/^\s*(?:&&|;)?/, "") : command;
}

export function describeArguments({ args }: Pick<ShownCall, "args">, cwd = ""): string {
	const command = shellCommandIn(args);
	if (command !== undefined) return oneLine(withoutOpeningCd(command, cwd), ARGUMENT_CHARS);
	const script = scriptIn(args);
	// A script is described by its shell commands, if it runs any. `slice(2)` drops the separator before the first.
	const commands = stepsOfCall(args).flatMap(({ source, isFilter }) =>
		source ? `${isFilter ? "|" : ";"} ${source}` : [],
	);
	const text = script === undefined ? wordsOf(args).join(" ") : commands.join("").slice(2) || script;
	return oneLine(text, ARGUMENT_CHARS);
}
