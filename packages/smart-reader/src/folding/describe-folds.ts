// What folding has really saved in this conversation, for the status.
import { calculateContextTokens } from "@earendil-works/pi-coding-agent";
import { roughTokens, sum } from "@pi-lean/core/budget";
import { type FileEvent, type FileHistory, isLook } from "@pi-lean/core/files";
import { type Conversation, foldOf, type Reply, readFolds } from "@pi-lean/core/session";
import { formatCount, parsedAs, plural } from "@pi-lean/core/text";
import * as z from "zod/mini";
import type { Prices } from "./plan-folds.ts";

const Transformations = z.lazy(() =>
	z.array(z.object({ id: z.optional(z.unknown()), path: z.optional(z.unknown()), reason: z.optional(z.string()) })),
);

/** A provider reports the same dropped block on every later request. */
function droppedReasoning(replies: Reply[]): number {
	const dropped = replies
		.flatMap(({ message }) => message.diagnostics ?? [])
		.filter(({ type }) => type.endsWith("_input_transformations"))
		.flatMap(({ details }) => parsedAs(Transformations, details?.transformations) ?? [])
		.filter(({ reason = "" }) => /prefix.*mismatch/.test(reason));
	return new Set(dropped.map(({ id, path }) => id ?? path)).size;
}

/** The first read of a file after each fold of it. */
function rereadsIn(conversation: Conversation, { events, byFile }: FileHistory): FileEvent[] {
	const again = events.flatMap(({ file, call }) => {
		const fold = foldOf(conversation, call);
		return (
			(fold && byFile.get(file)?.find((later) => isLook(later) && later.call.reply.position > fold.position)) ?? []
		);
	});
	return [...new Set(again)];
}

export function describeFolds(conversation: Conversation, history: FileHistory, prices: Prices): string[] {
	const { cached, uncached, output } = prices;
	const { replies, compactions, positions } = conversation;
	const folds = readFolds.allIn(conversation);
	if (folds.length === 0) return [];
	/** How many requests would have held the entry at `position`, after the reply with this number. */
	function requestsWith(position: number, afterReply: number): number {
		const end = compactions.find((each) => each.repliesBefore >= afterReply && each.keptFrom > position);
		return (end?.repliesBefore ?? replies.length) - afterReply;
	}
	const results = folds.flatMap(({ data, repliesBefore }) => data.results.map((each) => ({ ...each, repliesBefore })));
	const saved = sum(
		results.map(
			({ id, tokens, repliesBefore }) => tokens * cached * requestsWith(positions.get(id) ?? 0, repliesBefore),
		),
	);
	const missed = sum(folds.map(({ data }) => data.resent * (uncached - cached)));
	const charged = new Set<Reply>();
	const rereads = rereadsIn(conversation, history).map((event) => {
		const tokens = event.type === "view" ? event.view.tokensAfter : event.type === "read" ? roughTokens(event.text) : 0;
		const { reply } = event.call;
		// Files that one reply reads again share its request.
		const usage = charged.has(reply) ? undefined : reply.message.usage;
		charged.add(reply);
		const request = usage ? calculateContextTokens(usage) * cached + usage.output * output : 0;
		return request + tokens * (uncached + cached * Math.max(0, requestsWith(reply.position, reply.number) - 1));
	});
	const net = formatCount(Math.round(saved - missed - sum(rereads)));
	const dropped = droppedReasoning(replies.slice(folds[0]?.repliesBefore));
	const costs = `${plural(folds.length, "cache miss", "cache misses")} and ${plural(rereads.length, "re-read")}`;
	return [
		`Folded: ${plural(results.length, "read")}, ${formatCount(sum(results.map(({ tokens }) => tokens)))} tokens`,
		`Net saving of folding: ${net} input tokens' worth so far (estimate, after ${costs})`,
		`Reasoning dropped by the provider: ${dropped > 0 ? plural(dropped, "block") : "none reported"}`,
	];
}
