import { roughTokens } from "../budget/index.ts";
import { type Conversation, foldOf } from "../session/index.ts";
import type { FileEvent } from "./file-history.ts";

/**
 * Tokens kept out of the conversation, net, and in how many files. A file's full read counts as avoided once, and
 * again for each read that was replaced. Every view of it, and every other read after the first view, counts against.
 * With `countsAll`, so do the outlines of bulk_read, and every read of a file after it was folded.
 */
export function netSaving(
	conversation: Conversation,
	events: readonly FileEvent[],
	countsAll = false,
): { tokens: number; files: number } {
	const viewed = new Set<string>();
	const plainlyRead = new Set<string>();
	/** For each file, the number of the last reply before its first fold. */
	const foldedAfter = new Map<string, number>();
	let tokens = 0;
	for (const event of events) {
		const { file, call } = event;
		const isCost = viewed.has(file) || call.reply.number > (foldedAfter.get(file) ?? call.reply.number);
		const fold = countsAll && !foldedAfter.has(file) && foldOf(conversation, call);
		if (fold) foldedAfter.set(file, fold.repliesBefore);
		if (event.type === "view" && call.tool === "bulk_read" && !(countsAll && event.view.shown === "outline")) {
			if (isCost) tokens -= event.view.tokensAfter;
			plainlyRead.add(file);
		} else if (event.type === "view") {
			const avoidedRead = call.tool === "read" || !(viewed.has(file) || plainlyRead.has(file));
			tokens += (avoidedRead ? event.view.tokensBefore : 0) - event.view.tokensAfter;
			viewed.add(file);
		} else if (event.type === "unrecorded outline") {
			viewed.add(file);
		} else if (event.type === "read") {
			if (isCost) tokens -= roughTokens(event.text);
			if ((event.offset ?? event.limit) === undefined) plainlyRead.add(file);
		}
	}
	return { tokens, files: viewed.size };
}
