// The text that is being outlined, and helpers for offsets and ranges in it.

/** A range of a text, from the offset `from` up to but not including `to`. */
export interface TextRange {
	from: number;
	to: number;
}

export interface Source {
	text: string;
	/** The number of the line at an offset, counted from 1. */
	lineAt(offset: number): number;
	/**
	 * Whether a function or a class seems to be defined between these offsets. Only such a body is searched for entries.
	 */
	containsDefinition(from: number, to: number): boolean;
}

/** How many of the ascending `offsets` are at or before `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
	let low = 0;
	let high = offsets.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
		else high = middle;
	}
	return low;
}

/** The offset at which each line starts. */
export function lineStarts(text: string): number[] {
	const starts = [0];
	for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
	return starts;
}

export function lineFinderFor(text: string): Source["lineAt"] {
	const starts = lineStarts(text);
	return (offset) => countUpTo(starts, offset);
}

/** A range, and the text that takes its place. */
export interface Replacement extends TextRange {
	text: string;
}

/** The `replacements` are in order, and do not overlap. */
export function replaceRanges(text: string, replacements: readonly Replacement[]): string {
	const parts = replacements.map((each, index) => text.slice(replacements[index - 1]?.to ?? 0, each.from) + each.text);
	return parts.join("") + text.slice(replacements.at(-1)?.to ?? 0);
}

/** See `Language.definitionPattern`. */
export function createSource(text: string, definitionPattern?: RegExp): Source {
	const names: number[] = [];
	if (definitionPattern) definitionPattern.lastIndex = 0;
	while (definitionPattern?.test(text)) names.push(definitionPattern.lastIndex - 1);
	return {
		text,
		lineAt: lineFinderFor(text),
		containsDefinition: (from, to) => (names[countUpTo(names, from - 1)] ?? to) < to,
	};
}
