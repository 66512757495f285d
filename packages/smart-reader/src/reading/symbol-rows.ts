import {
	allSymbols,
	describeLongImports,
	describeMentions,
	type Entry,
	entryLine,
	findSymbol,
	formatSpan,
	type ImportsUsed,
	nearestNames,
	type Outline,
	outermost,
	qualifiedName,
	sourceOf,
} from "@pi-lean/core/outline";
import { cutText, printable } from "@pi-lean/core/text";
import type { Row } from "../replies/paginate.ts";
import { rowsOf } from "../replies/reply.ts";

/** When many types have a member of the name, this many are shown in full, and the others are only listed. */
const MAX_SHOWN_NAMESAKES = 5;
const MAX_QUOTED_CHARS = 100;
/** A suggestion compares a name with every symbol. After this many comparisons, further misses get none. */
const MAX_COMPARISONS = 20_000;

interface Selection {
	shown: Entry[];
	listed: Entry[];
	/** One sentence for each name that is not in the file. */
	misses: string[];
}

const ownerOf = (names: string[]): string => names.slice(0, -1).join(".");

const noSymbol = (name: string, path: string): string =>
	printable(`No symbol "${cutText(name, MAX_QUOTED_CHARS)}" in ${path}.`);

export function describeMiss(outline: Outline, name: string, path: string): string {
	const nearest = nearestNames(outline, name).map((each) => cutText(each, MAX_QUOTED_CHARS));
	const advice = nearest.length > 0 ? `Nearest: ${nearest.join(", ")}` : "It declares none";
	const mentions = describeMentions(outline.text, name);
	return `${noSymbol(name, path)} ${printable(advice)}.${mentions ? ` ${mentions}.` : ""}`;
}

export function selectSymbols(outline: Outline, names: readonly string[], path: string): Selection {
	const selection: Selection = { shown: [], listed: [], misses: [] };
	const symbolCount = allSymbols(outline.entries).length;
	for (const name of new Set(names)) {
		const { matches, namesakes } = findSymbol(outline, name);
		const maySuggest = selection.misses.length * symbolCount < MAX_COMPARISONS;
		if (matches.length === 0)
			selection.misses.push(maySuggest ? describeMiss(outline, name, path) : noSymbol(name, path));
		const namesToShow = [...new Set(matches.map(qualifiedName))].slice(0, MAX_SHOWN_NAMESAKES);
		for (const entry of matches) selection[namesToShow.includes(qualifiedName(entry)) ? "shown" : "listed"].push(entry);
		for (const entry of namesakes) selection.listed.push(entry);
	}
	const shown = outermost(selection.shown);
	const allShown = new Set(selection.shown);
	return { ...selection, shown, listed: [...new Set(selection.listed)].filter((entry) => !allShown.has(entry)) };
}

/** A symbol's source, verbatim, under a header with its span. */
export function sourceRows(outline: Outline, entry: Entry, path: string): Row[] {
	const { startLine, endLine, source } = entry;
	const lines = `${source.startLine === endLine ? "line" : "lines"} ${formatSpan(source.startLine, endLine)}`;
	const code = source.startLine < startLine ? ` (code ${formatSpan(startLine, endLine)})` : "";
	const rows = sourceOf(outline, entry).split("\n");
	// `var x, y int` is one entry, so its header names both x and y, whichever was asked for.
	const isOtherName = (alias: string[]) =>
		ownerOf(alias) === ownerOf(entry.path) && alias.join(".").toLowerCase() !== qualifiedName(entry).toLowerCase();
	const others = entry.aliases.filter(isOtherName).map((alias) => alias.at(-1));
	const names = [qualifiedName(entry), ...(others.length > 0 ? [cutText(others.join(", "), MAX_QUOTED_CHARS)] : [])];
	return [
		{ text: printable(`[${names.join(", ")} · ${path} · ${lines}${code}]`) },
		...rows.map((text, index) => ({ text, line: source.startLine + index })),
	];
}

/** The import statements, verbatim and with their line numbers, or only their place if they are long. */
export function importRows({ text }: Outline, imports: ImportsUsed): Row[] {
	const { ranges, isShort } = imports;
	if (ranges.length === 0) return [];
	if (!isShort) return rowsOf([`[${describeLongImports(imports)}]`]);
	const lines = text.split("\n", ranges.at(-1)?.[1]);
	const rows = ranges.flatMap(([first, last]) =>
		lines.slice(first - 1, last).map((line, index) => ({ text: `${first + index}|${line}`, line: first + index })),
	);
	return [{ text: "[imports used]" }, ...rows];
}

function listRows(title: string, entries: readonly Entry[]): Row[] {
	const line = (entry: Entry) => {
		const owner = ownerOf(entry.path);
		return entryLine(entry, entry.brief.includes(owner) ? entry.signature : `${entry.signature} · in ${owner}`);
	};
	return entries.length > 0 ? rowsOf([`[${title}]`, ...entries.map(line)]) : [];
}

/** `rowsOfSource` lays out each symbol that is shown. */
export function symbolRows(
	{ shown, listed, misses }: Selection,
	related: Entry[],
	rowsOfSource: (entry: Entry) => Row[],
	imports: Row[] = [],
): Row[] {
	return [
		...shown.flatMap(rowsOfSource),
		...imports,
		...listRows("same name, not shown", listed),
		...listRows("related symbols", related),
		...rowsOf(misses.map((miss) => `[${miss}]`)),
	];
}
