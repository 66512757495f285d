// `pi-smart-reader FILE [SYMBOL...]`: a file's outline or symbols, from a shell.
import { readFile } from "node:fs/promises";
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
import { decodeText, printable } from "@pi-lean/core/text";
import { selectSymbols, sourceRows, symbolRows } from "./symbol-rows.ts";

/** Piped source stays verbatim. On a terminal, its control characters must not act. */
function print(lines: string[]): void {
	const shown = process.stdout.isTTY ? lines.map((line) => printable(line.replace(/\r$/, ""))) : lines;
	if (shown.length > 0) console.log(shown.join("\n"));
}

/** Returns the exit code. */
export async function showFile(path: string, names: string[]): Promise<number> {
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
