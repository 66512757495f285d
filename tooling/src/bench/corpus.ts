// pnpm bench:corpus DIR: how many of a manifest's symbols the outlines list, and how many tokens they save.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { entryLines, headerLines, languageOfFile, loadLanguage, outlineCode } from "@pi-lean/core/outline";
import * as z from "zod/mini";
import { countTokens } from "../tokens.ts";
import { median } from "./timing.ts";

const Manifest = z.array(
	z.object({ file: z.string(), symbols: z.array(z.object({ name: z.string(), endLine: z.number() })) }),
);

interface Result {
	language: string;
	symbols: number;
	found: number;
	shrink: number;
	doubted: boolean;
}

/** Judged on the printed text, as the model would read it: some line ends there and holds the whole name. */
function lists(lines: string[], { name, endLine }: { name: string; endLine: number }): boolean {
	const word = new RegExp(`(?<![\\w$])${name.replace(/[^\w]/g, "\\$&")}(?![\\w$])`);
	const span = new RegExp(`^ *(\\d+-)?${endLine} `);
	return lines.some((line) => span.test(line) && word.test(line));
}

function summary(results: Result[]) {
	const sum = (key: "symbols" | "found") => results.reduce((total, result) => total + result[key], 0);
	const shrinks = results.map(({ shrink }) => shrink).sort((a, b) => a - b);
	const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
	return {
		files: results.length,
		"in doubt": results.filter(({ doubted }) => doubted).length,
		symbols: sum("symbols"),
		found: sum("found"),
		recall: percent(sum("found") / sum("symbols")),
		"median shrink": percent(median(shrinks)),
		"least shrink": percent(shrinks[0] ?? 0),
	};
}

const [argument] = process.argv.slice(2);
if (!argument) {
	console.error("Usage: pnpm bench:corpus DIR, where DIR holds source files and a manifest.json of their symbols");
	process.exit(2);
}
const folder = resolve(process.env.INIT_CWD ?? ".", argument);
const results: Result[] = [];
for (const { file, symbols } of Manifest.parse(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")))) {
	const text = readFileSync(join(folder, file), "utf8");
	const language = languageOfFile(file, text);
	if (!language) continue;
	const outline = outlineCode(text, await loadLanguage(language));
	const lines = [...headerLines(file, outline), ...entryLines(outline.entries)];
	const missed = symbols.filter((symbol) => !lists(lines, symbol));
	for (const { name, endLine } of missed) console.log(`missed: ${file} ${name}, ending on line ${endLine}`);
	results.push({
		language: language.name,
		symbols: symbols.length,
		found: symbols.length - missed.length,
		shrink: 1 - countTokens(lines.join("\n")) / countTokens(text),
		doubted: outline.doubt !== undefined,
	});
}
const languages = [...new Set(results.map(({ language }) => language))];
console.table({
	...Object.fromEntries(languages.map((name) => [name, summary(results.filter(({ language }) => language === name))])),
	all: summary(results),
});
