// The text that is being outlined, and helpers for offsets and ranges in it.
import { countLeading } from "../../text/index.ts";

/** A range of a text, from the offset `from` up to but not including `to`. */
export interface TextRange {
	from: number;
	to: number;
}

export interface Source {
	text: string;
	/** The number of the line at an offset, counted from 1. */
	lineAt(offset: number): number;
	/** Whether a function or a class seems to be defined between the offsets. Only such a body is searched for entries. */
	containsDefinition(from: number, to: number): boolean;
}

/** How many of the ascending `offsets` are at or before `offset`. */
export const countUpTo = (offsets: readonly number[], offset: number): number =>
	countLeading(offsets, (each) => each <= offset);

/** The index of the last item that starts at or before `offset`, or -1. */
export const lastStartingBy = (items: readonly { from: number }[], offset: number): number =>
	countLeading(items, ({ from }) => from <= offset) - 1;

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

/** A line of a text: its number from 1, and its offsets without the line break. */
export interface Line extends TextRange {
	number: number;
}

/** Finds the line at an offset, and scans the text only that far. Each offset must be at or after the previous one. */
export function createForwardLineScanner(text: string): (offset: number) => Line {
	let number = 0;
	let from = 0;
	let to = -1;
	return (offset) => {
		while (to < offset && to < text.length) {
			from = to + 1;
			to = text.indexOf("\n", from);
			if (to === -1) to = text.length;
			number++;
		}
		return { number, from, to };
	};
}

/** The range without the white space at its ends. Undefined if the range holds only white space. */
export function trimmedRange(text: string, from: number, to: number): TextRange | undefined {
	const part = text.slice(from, to);
	const { length } = part.trimEnd();
	return length > 0 ? { from: to - part.trimStart().length, to: from + length } : undefined;
}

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
	const matches = definitionPattern ? text.matchAll(definitionPattern) : [];
	// A match may start before its definition, so the offset of its last character is used.
	const definitionOffsets = Array.from(matches, (match) => match.index + match[0].length - 1);
	return {
		text,
		lineAt: lineFinderFor(text),
		containsDefinition: (from, to) => (definitionOffsets[countUpTo(definitionOffsets, from - 1)] ?? to) < to,
	};
}
