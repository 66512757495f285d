import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { RATINGS } from "../src/levels.ts";
import { WORK_KINDS } from "../src/work-kinds.ts";

const Line = z.object({
	/** The repository of a real prompt, or the folder of a written one. */
	source: z._default(z.string("source must be a string"), ""),
	prompt: z.string("prompt must be a string"),
	label: z.enum(RATINGS, `label must be one of ${RATINGS.join(", ")}`),
	kind: z.optional(z.enum(WORK_KINDS, `kind must be one of ${WORK_KINDS.join(", ")}`)),
});
export type Labelled = z.infer<typeof Line>;

/** The `plain` prompts mostly name their risk, and the `casual` ones often give only a symptom. */
export const HELD_OUT_SETS = ["plain", "casual"].flatMap((style) =>
	["risky", "look-alike", "fault", "order"].map((name) => `${style}/${name}`),
);

/** A line is a prompt, with `\n` for its line breaks. A line such as `[money]` names the section that follows. */
export function readPromptFile(file: string): { prompt: string; section?: string }[] {
	let section: string | undefined;
	return readFileSync(join(import.meta.dirname, file), "utf8")
		.split("\n")
		.flatMap((line) => {
			const heading = /^\[(\w+)\]$/.exec(line)?.[1];
			section = heading ?? section;
			return heading || !line.trim() ? [] : { prompt: line.replaceAll("\\n", "\n"), section };
		});
}

/** The prompts of every `<source>/<label>.txt` here. A prompt's section is its kind of work. */
export const readWrittenPrompts = (): Labelled[] =>
	RATINGS.flatMap((label) =>
		globSync(`*/${label}.txt`, { cwd: import.meta.dirname })
			.sort()
			.flatMap((file) =>
				readPromptFile(file).map(({ prompt, section }) =>
					z.parse(Line, { source: dirname(file), prompt, label, kind: section }),
				),
			),
	);

/** Gives real prompts the kinds that real-kinds.txt has for them. That file names a prompt by the start of its SHA-1. */
export function withKnownKinds(real: readonly Labelled[]): Labelled[] {
	const kinds = new Map(
		readPromptFile("real-kinds.txt").flatMap(({ prompt: line, section }) => line.split(" ").map((id) => [id, section])),
	);
	return real.map((each) => z.parse(Line, { kind: kinds.get(hash("sha1", each.prompt).slice(0, 8)), ...each }));
}

export function stop(message: string): never {
	console.error(message);
	process.exit(2);
}

/** The prompts in the file that the command line names. It ends the process if they cannot be read. */
export function readPromptsInArgument(command: string): Labelled[] {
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
