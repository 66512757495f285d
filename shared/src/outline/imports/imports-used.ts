// The import statements that some code of a file uses. Shown with that code, they save a read of the file's head.
import { type LineRange, mergeRanges, sum } from "../../text/index.ts";
import { familyOfLanguage } from "../languages/family.ts";
import type { Language } from "../languages/language.ts";
import { allEntries, type Entry, type Outline, sourceOf } from "../model/entry.ts";
import { lineFinderFor } from "../model/source.ts";
import { literalAt, literalsIn } from "../references/literals.ts";
import { readImports } from "./read-imports.ts";

/** Longer imports are not shown, only named by their lines. */
const MAX_SHOWN_CHARS = 800;
/** This code runs on pi's thread, so only this much of the file's head, and of the symbols' code, is searched. */
const MAX_SEARCHED_CHARS = 200_000;
/** A name that is not a member of something else. The dots of `...rest` and `0..end` do not make a member. */
const NAME = /(?<![\p{ID_Continue}$]|(?<!\.)\.)[\p{ID_Continue}$]+/gu;

export interface ImportsUsed {
	/** The lines of whole statements, in the order of the file. */
	ranges: LineRange[];
	isShort: boolean;
}

function namesIn(code: string, language: Language): Set<string> {
	const literals = literalsIn(code, language);
	const matches = [...code.matchAll(NAME)].filter(({ index }) => !literalAt(literals, index));
	return new Set(matches.map(([name]) => name));
}

/** An import of everything, such as `#include` or `import a.*`, binds no name, and so never counts as used. */
export function importsUsedBy(outline: Outline, symbols: readonly Entry[], language: Language): ImportsUsed {
	const importEntries = allEntries(outline.entries).filter(
		({ kind, source }) => kind === "imports" && source.to <= MAX_SEARCHED_CHARS,
	);
	const end = importEntries.at(-1)?.source.to;
	if (end === undefined) return { ranges: [], isShort: true };
	const head = outline.text.slice(0, end);
	// In Vue and Svelte the markup is blanked, so that a quote in it does not start a string.
	const scripts = (language.blockOpening && language.preprocess?.(outline.text).slice(0, end)) || head;
	const code = symbols.map((symbol) => sourceOf(outline, symbol)).join("\n");
	const names = namesIn(code.slice(0, MAX_SEARCHED_CHARS), language);
	const isInside = (entries: readonly Entry[], offset: number) =>
		entries.some(({ source }) => source.from <= offset && offset < source.to);
	const used = readImports(head, familyOfLanguage(language.id), literalsIn(scripts, language)).filter(
		({ as, from }) => as && names.has(as) && isInside(importEntries, from) && !isInside(symbols, from),
	);
	const lineAt = lineFinderFor(head);
	const ranges = mergeRanges(used.map(({ from, to }): LineRange => [lineAt(from), lineAt(to - 1)]));
	const lines = outline.text.split("\n", ranges.at(-1)?.[1] ?? 0);
	const chars = sum(ranges.map(([first, last]) => lines.slice(first - 1, last).join("\n").length));
	return { ranges, isShort: chars <= MAX_SHOWN_CHARS };
}

/** Where imports that are too long to show can be read. */
export const describeLongImports = ({ ranges }: ImportsUsed): string =>
	`its imports are within lines ${ranges[0]?.[0]}-${ranges.at(-1)?.[1]}`;
