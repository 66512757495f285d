// What one stored fold does to the context, whatever its version. The ledger knows folds only in this form.
import { sum } from "../text/index.ts";
import { foldEntries } from "./folds.ts";

export interface FoldChange {
	type: "fold";
	/** The session entry of the last folded reply. The calls and results of all earlier replies are folded too. */
	throughId?: string;
	/** The session entries that are folded one by one. */
	entryIds: string[];
	/** The length of the text that is sent in their place. */
	recordChars: number;
	/** The fold was made because the cache had expired. */
	isCold: boolean;
}

const lengthOf = (entries: readonly { text: string }[]): number => sum(entries.map(({ text }) => text.length));

/** Takes the `data` of a fold entry. Undefined for a `layout` entry, and for data that fits no version. */
export function foldChangeIn(data: unknown): FoldChange | { type: "unfold" } | undefined {
	const fold = foldEntries.parse(data);
	if (!fold) return undefined;
	if (fold.version === 1)
		return { type: "fold", entryIds: fold.results.map(({ id }) => id), recordChars: 0, isCold: fold.resent === 0 };
	switch (fold.type) {
		case "fold": {
			const recordChars = lengthOf(fold.entries) + (fold.wholeChars ?? 0);
			return { type: "fold", throughId: fold.through.entryId, entryIds: [], recordChars, isCold: fold.resent === 0 };
		}
		case "calls": {
			const entryIds = fold.calls.flatMap(({ result, reply }) => (reply ? [result, reply] : [result]));
			return { type: "fold", entryIds, recordChars: lengthOf(fold.calls), isCold: fold.resent === 0 };
		}
		case "layout":
			return undefined;
		// A retraction is nearly always of a conversation's first fold, and then it is the same as an unfold.
		case "retract":
		case "unfold":
			return { type: "unfold" };
	}
}
