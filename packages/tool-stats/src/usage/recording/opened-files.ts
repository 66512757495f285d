// The Markdown files that a call showed the model, any of which may be a skill's.
import { resolve } from "node:path";
import { viewsIn } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";

const IS_MARKDOWN = /\.md$/i;

async function markdownPrintedBy(command: string, cwd: string): Promise<string[]> {
	if (!/\.md/i.test(command)) return [];
	const { filesPrintedBy, parseSteps } = await import("@pi-lean/core/commands");
	const files = parseSteps(command, process.env).flatMap(filesPrintedBy);
	return files.filter((file) => IS_MARKDOWN.test(file)).map((file) => resolve(cwd, file));
}

interface Call {
	name: string;
	args: unknown;
	details?: unknown;
	isError: boolean;
	didRun: boolean;
}

/** A read that starts after line 1 continues an earlier use, and does not count. */
export async function filesOpenedBy({ name, args, details, isError, didRun }: Call, cwd: string): Promise<string[]> {
	const { path, offset, command } = fieldsOf(args);
	if (name === "read") return !isError && typeof path === "string" && !(Number(offset) > 1) ? [path] : [];
	// A command can fail after it has printed the file.
	if (typeof command === "string") return didRun ? markdownPrintedBy(command, cwd) : [];
	return viewsIn(details).flatMap(({ path, shown, ranges }) =>
		shown === "outline" || ranges[0]?.[0] === 1 ? path : [],
	);
}
