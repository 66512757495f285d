import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { LONG_LINE_STAND_IN, type LoadedFile, loadFile, type Reader } from "@pi-lean/core/files";
import { languageOfFile, type Outline, outlineSource, roughMap } from "@pi-lean/core/outline";
import { formatOfFile, outlineDocument } from "@pi-lean/core/outline/documents";
import { type LineRange, messageOf } from "@pi-lean/core/text";
import type { Target } from "./target.ts";

export const HUGE_CHARS = 1_000_000;

/** A file's outline, or why it has none. A file that simply has no structure gives neither. */
interface Structure {
	outline?: Outline;
	cause?: string;
}

export interface OpenFile extends LoadedFile {
	path: string;
	lines: string[];
	/** Set by `findStructure`. Parsing is the costly part, and many files never need it. */
	structure?: Structure;
}

export function fileOf(path: string, loaded: LoadedFile): OpenFile {
	const lines = loaded.text.split("\n");
	// A final line break starts no new line.
	if (lines.at(-1) === "") lines.pop();
	for (const line of loaded.longLines) lines[line - 1] = LONG_LINE_STAND_IN;
	return { ...loaded, path, lines };
}

/**
 * `textTargets` are the call's targets in this file, unless the call asks for outlines. If each is a range with an end,
 * only the pages of `read` that hold those ranges are loaded.
 */
export async function openFile(path: string, reader: Reader, textTargets?: Target[]): Promise<OpenFile> {
	const ranges = textTargets?.flatMap(({ range }): LineRange[] =>
		range?.last === undefined ? [] : [[range.first, range.last]],
	);
	const wantsOnlyRanges = ranges?.length === textTargets?.length;
	const loaded = await loadFile(path, reader, { ranges: wantsOnlyRanges ? ranges : undefined });
	// Reading a huge file, splitting it and handing it to the parser are each slow, so pi may draw between them.
	const isHuge = loaded.text.length > HUGE_CHARS;
	if (isHuge) await yieldToEventLoop();
	const file = fileOf(path, loaded);
	if (isHuge) await yieldToEventLoop();
	return file;
}

async function structureOf({ path, text }: OpenFile, signal?: AbortSignal): Promise<Structure> {
	const language = languageOfFile(path, text);
	const format = formatOfFile(path);
	try {
		if (language) return { outline: await outlineSource(text, language, signal) };
		return { outline: format ? await outlineDocument(text, format, signal) : roughMap(path, text) };
	} catch (error) {
		signal?.throwIfAborted();
		return { cause: messageOf(error) };
	}
}

export async function findStructure(file: OpenFile, signal?: AbortSignal): Promise<void> {
	if (file.structure) return;
	file.structure = await structureOf(file, signal);
	// An outline from the cache arrives without a wait, so the event loop gets a turn here to handle Esc and to draw.
	await yieldToEventLoop();
	signal?.throwIfAborted();
}
