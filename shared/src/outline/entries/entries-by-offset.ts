import { indentStart } from "../../text/index.ts";
import { createEntry, type Entry, type EntryKind } from "../model/entry.ts";
import { lineFinderFor, type TextRange } from "../model/source.ts";

export interface RangeWithDoc extends TextRange {
	/** Where the doc comment above the range starts. */
	docFrom?: number;
}

export type EntryMaker = (kind: EntryKind, range: RangeWithDoc, signature: string, details?: Partial<Entry>) => Entry;

/** Returns a function that makes entries from ranges of the text, for code that has no syntax tree. */
export function createEntryMaker(text: string): EntryMaker {
	const lineAt = lineFinderFor(text);
	return (kind, { from, to, docFrom = from }, signature, details) => {
		const source = { from: indentStart(text, docFrom) ?? docFrom, to, startLine: lineAt(docFrom) };
		const span = { startLine: lineAt(from), endLine: lineAt(Math.max(from, to - 1)), source };
		return createEntry(kind, span, signature, details);
	};
}
