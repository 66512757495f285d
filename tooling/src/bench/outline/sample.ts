// The files to outline, with their symbols where a manifest gives them.
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Language, languageOfFile, loadLanguage } from "@pi-lean/core/outline";
import { countLines, decodeText } from "@pi-lean/core/text";
import * as z from "zod/mini";

const Listed = z.object({ name: z.string(), endLine: z.number() });
const Manifest = z.array(z.object({ file: z.string(), symbols: z.array(Listed) }));
export type Listed = z.infer<typeof Listed>;

export interface Sample {
	path: string;
	text: string;
	lines: number;
	language: Language;
	symbols: Listed[];
}

export async function readSamples(folder: string): Promise<Sample[]> {
	const manifest = join(folder, "manifest.json");
	const files = existsSync(manifest)
		? z.parse(Manifest, JSON.parse(readFileSync(manifest, "utf8")))
		: globSync("**/*", { cwd: folder, exclude: ["**/node_modules"] }).map((file) => ({ file, symbols: [] }));
	const samples: Sample[] = [];
	for (const { file, symbols } of files) {
		const path = join(folder, file);
		const text = languageOfFile(path) && statSync(path).isFile() ? decodeText(readFileSync(path)) : "";
		const language = text ? languageOfFile(path, text) : undefined;
		if (language)
			samples.push({ path, text, lines: countLines(text), language: await loadLanguage(language), symbols });
	}
	return samples;
}
