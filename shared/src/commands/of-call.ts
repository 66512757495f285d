// The shell commands in a tool call's arguments, whatever the tool is named.
import { parsedIfJson, stringsIn } from "../text/index.ts";
import { type Step, stepsOf } from "./steps.ts";

type Arguments = Record<string, unknown>;

const CALLS_TOOLS = /\bawait (?:Promise\.all|tools\.\w+\()/;
/** A property `command` or `cmd` whose value is a string literal with nothing inserted into it. */
const COMMAND_PROPERTY = /\b(?:command|cmd)["']?:\s*(?:("(?:[^"\\\n]|\\.)*")|'([^'\\\n]*)'|`([^`\\$]*)`)\s*[,}]/g;

/** The command of a call to a shell, such as pi's `bash`. */
export function shellCommandIn({ command, cmd }: Arguments): string | undefined {
	const value = command ?? cmd;
	return typeof value === "string" ? value : undefined;
}

/** The JavaScript of a call that runs other tools, as pi's codemode does: `await tools.bash({ command: "ls" })`. */
export const scriptIn = (args: Arguments): string | undefined =>
	// A call with a path, such as `write`, holds a file's text, which is not run.
	args.path ? undefined : stringsIn(args).find((text) => CALLS_TOOLS.test(text));

/** The steps of a call's shell command, or of the commands that stand in its script as plain text. */
export function stepsOfCall(args: Arguments): readonly Step[] {
	const command = shellCommandIn(args);
	if (command !== undefined) return stepsOf(command);
	const commands = [...(scriptIn(args) ?? "").matchAll(COMMAND_PROPERTY)].flatMap(([, json, single, template]) => {
		const value = json ? parsedIfJson(`[${json}]`) : [single ?? template];
		return Array.isArray(value) ? stringsIn(value) : [];
	});
	// A script succeeds or fails by itself, whatever its commands do.
	return commands.flatMap(stepsOf).map((step) => ({ ...step, decidesExitCode: false }));
}
