import { indentStart } from "../../text/index.ts";
import { createEntry, type Entry, type EntryKind } from "../model/entry.ts";
import { lineFinderFor, type TextRange } from "../model/source.ts";

export interface RangeWithDoc extends TextRange {
	/** Where the comment above it starts. */
	docFrom?: number;
}

export type EntryMaker = (kind: EntryKind, stretch: RangeWithDoc, signature: string, details?: Partial<Entry>) => Entry;

/** Gives a function that makes entries from offsets of the text, for parts of it that have no tree. */
export function createEntryMaker(text: string): EntryMaker {
	const lineAt = lineFinderFor(text);
	return (kind, { from, to, docFrom = from }, signature, details) => {
		const source = { from: indentStart(text, docFrom) ?? docFrom, to, startLine: lineAt(docFrom) };
		const span = { startLine: lineAt(from), endLine: lineAt(Math.max(from, to - 1)), source };
		return createEntry(kind, span, signature, details);
	};
}

/** A stretch of the text without the white space at its ends. Nothing if that is all it holds. */
export function trimmedRange(text: string, from: number, to: number): RangeWithDoc | undefined {
	const part = text.slice(from, to);
	const { length } = part.trimEnd();
	return length > 0 ? { from: to - part.trimStart().length, to: from + length } : undefined;
}
