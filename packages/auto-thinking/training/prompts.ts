import { globSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { RATINGS, type Rating } from "../src/levels.ts";

export interface Labelled {
	prompt: string;
	label: Rating;
}

const Line = z.object({
	source: z._default(z.string("source must be a string"), ""),
	prompt: z.string("prompt must be a string"),
	label: z.enum(RATINGS, `label must be one of ${RATINGS.join(", ")}`),
});
export type Sourced = z.infer<typeof Line>;

/** Every `<set>/<label>.txt` here. A line is a prompt, with `\n` for its line breaks. */
export const readWrittenPrompts = (): Labelled[] =>
	RATINGS.flatMap((label) =>
		globSync(`*/${label}.txt`, { cwd: import.meta.dirname })
			.sort()
			.flatMap((file) => readFileSync(join(import.meta.dirname, file), "utf8").split("\n"))
			.filter((line) => line.trim())
			.map((line) => ({ prompt: line.replaceAll("\\n", "\n"), label })),
	);

export function stop(message: string): never {
	console.error(message);
	process.exit(2);
}

/** The prompts in the file that the command line names. It ends the process if they cannot be read. */
export function readPromptsInArgument(command: string): Sourced[] {
	const [file] = process.argv.slice(2).filter((argument) => argument !== "--");
	if (!file) stop(`Usage: ${command} FILE.jsonl, with {source, prompt, label} on each line`);
	let place = file;
	try {
		const lines = readFileSync(resolve(process.env.INIT_CWD ?? ".", file), "utf8").split("\n");
		return lines.flatMap((line, index) => {
			place = `${file}, line ${index + 1}`;
			return line.trim() ? z.parse(Line, JSON.parse(line)) : [];
		});
	} catch (error) {
		return stop(`${place}: ${error instanceof z.core.$ZodError ? error.issues[0]?.message : messageOf(error)}`);
	}
}
