import { roughTokens } from "../budget/index.ts";
import type { FileEvent } from "./file-events.ts";

/**
 * Tokens kept out of the conversation, net, and in how many files. A file's full read counts as avoided once, and
 * again for each read that was replaced. Every view of it, and every other read after the first view, counts against.
 * With `countsAll`, so do the outlines of bulk_read, and every read of a file after it was folded.
 */
export function netSaving(
	events: readonly [string, FileEvent][],
	countsAll = false,
): { tokens: number; files: number } {
	const viewed = new Set<string>();
	const plainlyRead = new Set<string>();
	const foldedAt = new Map<string, number>();
	let tokens = 0;
	for (const [file, event] of events) {
		const isCost = viewed.has(file) || event.turn > (foldedAt.get(file) ?? event.turn);
		if (countsAll && event.foldedAt !== undefined && !foldedAt.has(file)) foldedAt.set(file, event.foldedAt);
		if (event.type === "view" && event.tool === "bulk_read" && !(countsAll && event.view.shown === "outline")) {
			if (isCost) tokens -= event.view.tokensAfter;
			plainlyRead.add(file);
		} else if (event.type === "view") {
			const avoidedRead = event.tool === "read" || !(viewed.has(file) || plainlyRead.has(file));
			tokens += (avoidedRead ? event.view.tokensBefore : 0) - event.view.tokensAfter;
			viewed.add(file);
		} else if (event.type === "read") {
			if (isCost) tokens -= roughTokens(event.text);
			if ((event.offset ?? event.limit) === undefined) plainlyRead.add(file);
		}
	}
	return { tokens, files: viewed.size };
}
