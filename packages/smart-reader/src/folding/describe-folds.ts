// What folding has really saved in this conversation, for the status.
import type { AssistantMessage } from "@earendil-works/pi-ai";
import { calculateContextTokens, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { roughTokens, sum } from "@pi-lean/core/budget";
import { type FileEvent, foldIn } from "@pi-lean/core/history";
import { formatCount, plural } from "@pi-lean/core/text";
import type { Prices } from "./plan-folds.ts";

const replyIn = (entry: SessionEntry): AssistantMessage[] =>
	entry.type === "message" && entry.message.role === "assistant" ? [entry.message] : [];

/** A provider reports the same dropped block on every later request. */
function droppedReasoning(replies: AssistantMessage[]): number {
	const reports = replies.flatMap(({ diagnostics = [] }) =>
		diagnostics.filter(({ type }) => type.endsWith("_input_transformations")),
	);
	const changes: unknown[] = reports.flatMap(({ details }) =>
		Array.isArray(details?.transformations) ? details.transformations : [],
	);
	const dropped = changes.map(Object).filter(({ reason }) => /prefix.*mismatch/.test(reason));
	return new Set(dropped.map(({ id, path }) => id ?? path)).size;
}

/** The first read of a file after each fold of it. */
function rereadsIn(events: readonly [string, FileEvent][]): FileEvent[] {
	const again = events.flatMap(([file, { foldedAt }]) => {
		if (foldedAt === undefined) return [];
		const next = events.find(
			([other, { type, turn }]) => other === file && turn > foldedAt && ["read", "view"].includes(type),
		);
		return next ? [next[1]] : [];
	});
	return [...new Set(again)];
}

export function describeFolds(branch: SessionEntry[], events: [string, FileEvent][], prices: Prices): string[] {
	const { cached, uncached, output } = prices;
	const replies = branch.flatMap(replyIn);
	/** The requests that would have held this entry, counted from the entry at `from`. */
	function requestsWith(id: string, from: number): number {
		const place = (wanted: string) => branch.findIndex((entry) => entry.id === wanted);
		const end = branch.findIndex(
			(entry, at) => at > from && entry.type === "compaction" && place(entry.firstKeptEntryId) > place(id),
		);
		return branch.slice(from, end === -1 ? undefined : end).flatMap(replyIn).length;
	}
	const batches = branch.flatMap((entry, at) => [foldIn(entry) ?? []].flat().map((fold) => ({ ...fold, at })));
	if (batches.length === 0) return [];
	const results = batches.flatMap((batch) => batch.results.map((result) => ({ ...result, at: batch.at })));
	const saved = sum(results.map(({ id, tokens, at }) => tokens * cached * requestsWith(id, at)));
	const missed = sum(batches.map(({ resent }) => resent * (uncached - cached)));
	const rereads = rereadsIn(events).map((event, index, all) => {
		const tokens = event.type === "view" ? event.view.tokensAfter : event.type === "read" ? roughTokens(event.text) : 0;
		// Files that one reply reads again share its request.
		const isFirst = all.findIndex(({ turn }) => turn === event.turn) === index;
		const usage = isFirst ? replies[event.turn - 1]?.usage : undefined;
		const request = usage ? calculateContextTokens(usage) * cached + usage.output * output : 0;
		const at = branch.findIndex(({ id }) => id === event.entryId);
		return request + tokens * (uncached + cached * Math.max(0, requestsWith(event.entryId, at) - 1));
	});
	const net = formatCount(Math.round(saved - missed - sum(rereads)));
	const dropped = droppedReasoning(branch.slice(batches[0]?.at).flatMap(replyIn));
	const costs = `${plural(batches.length, "cache miss", "cache misses")} and ${plural(rereads.length, "re-read")}`;
	return [
		`Folded: ${plural(results.length, "read")}, ${formatCount(sum(results.map(({ tokens }) => tokens)))} tokens`,
		`Net saving of folding: ${net} input tokens' worth so far (estimate, after ${costs})`,
		`Reasoning dropped by the provider: ${dropped > 0 ? plural(dropped, "block") : "none reported"}`,
	];
}
