import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RATINGS, type Rating } from "../src/levels.ts";

export interface Labelled {
	prompt: string;
	label: Rating;
}

/** Every `<set>/<label>.txt` here. A line is a prompt, with `\n` for its line breaks. */
export const readPrompts = (): Labelled[] =>
	RATINGS.flatMap((label) =>
		globSync(`*/${label}.txt`, { cwd: import.meta.dirname })
			.sort()
			.flatMap((file) => readFileSync(join(import.meta.dirname, file), "utf8").split("\n"))
			.filter((line) => line.trim())
			.map((line) => ({ prompt: line.replaceAll("\\n", "\n"), label })),
	);
