#!/usr/bin/env node
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import {
	doubtLine,
	entryLines,
	headerLines,
	LANGUAGE_NAMES,
	languageOfFile,
	outlineSource,
	relatedSymbols,
	roughMap,
} from "@pi-lean/core/outline";
import { decodeText, messageOf, printable } from "@pi-lean/core/text";
import { selectSymbols, sourceRows, symbolRows } from "./reading/symbol-rows.ts";

const USAGE = `Usage: pi-smart-reader FILE [SYMBOL...]
       pi-smart-reader map [FOLDER] [QUERY]
       pi-smart-reader what-if [--model NAME] [SESSION|FOLDER]...

Prints the outline of FILE, or the source of each SYMBOL (a name or Class.method).
Languages: ${LANGUAGE_NAMES}. Other code gets a rough map.

map lists the files of FOLDER that matter most for QUERY. See map --help.
what-if estimates what your recorded pi sessions would have cost with folding. With no path it takes them all.`;

/** Piped source stays verbatim. On a terminal, its control characters must not act. */
function print(lines: string[]): void {
	const shown = process.stdout.isTTY ? lines.map((line) => printable(line.replace(/\r$/, ""))) : lines;
	if (shown.length > 0) console.log(shown.join("\n"));
}

async function show(path: string, names: string[]): Promise<number> {
	const text = decodeText(await readFile(path));
	const language = languageOfFile(path, text);
	const outline = language ? await outlineSource(text, language) : roughMap(path, text);
	if (outline && names.length === 0) {
		print([...headerLines(path, outline), ...entryLines(outline.entries)]);
		return 0;
	}
	if (!outline || !language) throw new Error(`not a supported language (${LANGUAGE_NAMES})`);
	const { misses, ...found } = selectSymbols(outline, names, path);
	const related = await relatedSymbols(outline, found.shown, language);
	const rows = symbolRows({ ...found, misses: [] }, related, (entry) => sourceRows(outline, entry, path));
	print(rows.map((row) => row.text));
	for (const line of [...misses, ...(outline.doubt ? [doubtLine(outline.doubt)] : [])]) console.error(line);
	return misses.length > 0 ? 1 : 0;
}

async function main(): Promise<number> {
	// A script that is called "map" is outlined like any other file.
	if (process.argv[2] === "what-if" && !process.argv.some((word) => word === "--help" || word === "-h"))
		return (await import("./history/what-if/run-what-if.ts")).runWhatIf(process.argv.slice(3));
	const isMap = process.argv[2] === "map" && !statSync("map", { throwIfNoEntry: false })?.isFile();
	if (isMap) return (await import("./finding/map-command.ts")).runMap(process.argv.slice(3));
	const { values, positionals } = parseArgs({
		options: { help: { type: "boolean", short: "h" } },
		allowPositionals: true,
		strict: false,
	});
	const [path, ...names] = positionals;
	if (values.help) {
		console.log(USAGE);
		return 0;
	}
	const unknown = Object.keys(values)[0];
	if (unknown || !path) {
		console.error(unknown ? `pi-smart-reader: unknown option "${printable(unknown)}"\n${USAGE}` : USAGE);
		return 2;
	}

	return show(path, names).catch((error: unknown) => {
		console.error(printable(`pi-smart-reader: ${path}: ${messageOf(error)}`));
		return 1;
	});
}

process.exitCode = await main();
