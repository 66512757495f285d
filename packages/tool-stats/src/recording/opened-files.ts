// The Markdown files that a call showed the model, any of which may be a skill's.
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { fieldsOf } from "@pi-lean/core/text";

const PRINTS_FILES = /^(?:cat|tac|sed|head|tail|nl|awk|less|more|bat|batcat|glow)$/;
/** What can stand before a command's program: a keyword, a wrapper or a variable. */
const LEADS_IN = /^(?:then|else|do|if|\{|!|time|env|command|sudo|\w+=.*)$/s;
const SHELL = /^(?:ba|z|da)?sh$/;
const EDITS_IN_PLACE = /^-(?:[a-z]*i|-in-place)/;
const MAX_COMMAND_CHARS = 10_000;
const IS_MARKDOWN = /\.md$/i;

/** Git Bash, which pi uses on Windows, writes `C:/` as `/c/`. */
const withDriveLetter = (path: string): string =>
	process.platform === "win32" ? path.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : path;

/** The words of each simple command. What a `>` points to is left out, since it is written. */
async function stepsOf(command: string): Promise<string[][]> {
	const { parse } = await import("shell-quote");
	const steps: string[][] = [];
	for (const line of command.replaceAll("\\\n", " ").split("\n")) {
		let [words, isTarget]: [string[], boolean] = [[], false];
		steps.push(words);
		for (const token of parse(line, { ...process.env, HOME: homedir() })) {
			const op = typeof token === "object" && "op" in token ? token.op : "";
			if (typeof token === "string" && !isTarget) words.push(token);
			isTarget = op.startsWith(">");
			if (!/^[;&|()]/.test(op)) continue;
			words = [];
			steps.push(words);
		}
	}
	return steps;
}

async function filesPrintedBy(command: string, cwd: string): Promise<string[]> {
	if (command.length > MAX_COMMAND_CHARS || !/\.md/i.test(command)) return [];
	let folder = cwd;
	const pathOf = (word: string) => resolve(folder, withDriveLetter(word).replace(/^~(?=\/|$)/, homedir));
	// The parser throws on a bad substitution, and so would the shell.
	const steps = await stepsOf(command).catch(() => []);
	const files: string[] = [];
	for (const step of steps) {
		const start = step.findIndex((word) => !LEADS_IN.test(word));
		const [program, words] = [basename(step[start] ?? ""), step.slice(start + 1)];
		if (program === "cd") folder = pathOf(words[0] ?? "~");
		if (SHELL.test(program) && /^-\w*c$/.test(words[0] ?? ""))
			files.push(...(await filesPrintedBy(words[1] ?? "", folder)));
		const isEdit = program === "sed" && words.some((word) => EDITS_IN_PLACE.test(word));
		if (PRINTS_FILES.test(program) && !isEdit)
			files.push(...words.filter((word) => IS_MARKDOWN.test(word)).map(pathOf));
	}
	return files;
}

interface Call {
	name: string;
	args: unknown;
	details?: unknown;
	isError: boolean;
	didRun: boolean;
}

/** A later page of a file continues the same use, so of a read only the first counts. */
export async function filesOpenedBy({ name, args, details, isError, didRun }: Call, cwd: string): Promise<string[]> {
	const { path, offset, command } = fieldsOf(args);
	if (name === "read") return !isError && typeof path === "string" && !(Number(offset) > 1) ? [path] : [];
	// A command can fail after it has printed the file.
	if (typeof command === "string") return didRun ? filesPrintedBy(command, cwd) : [];
	if (!("piLean" in fieldsOf(details))) return [];
	const views = (await import("@pi-lean/core/files")).viewsIn(details);
	return views.flatMap(({ path, shown, ranges }) => (shown === "outline" || ranges[0]?.[0] === 1 ? path : []));
}
