// When to fold. It is a choice between renting and buying: resending old calls costs a little with each request, and
// a fold costs a cache miss once. So a fold is made when the rent paid has reached its price. Plain data in and out.

import type { Prices } from "@pi-lean/core/cost";
import { sum } from "@pi-lean/core/text";

/** The latest replies are what the model is working with. */
export const KEPT_REPLIES = 6;
/** What was recalled stays for this many replies, unless the window is filling. */
export const RECALL_KEPT_REPLIES = 20;
/** The recalls that a fold is expected to cause, before this conversation has shown its own rate. */
const USUAL_RECALLS = 2;
const [RECALL_OUTPUT_TOKENS, RECALL_RESULT_TOKENS] = [80, 1500];
/** An early fold must make up for its miss within this share of the requests that the conversation has had. */
const PAYBACK_SHARE = 1 / 4;
/** A fold that frees less would break the cache again a turn later. Only a compaction is worse than that. */
const [LEAST_FREED_SHARE, LEAST_FREED_SHARE_WHEN_NEARLY_FULL] = [0.2, 0.05];
const NEARLY_FULL = 0.92;
/** A filling window forces a fold this far before pi would compact. */
const COMPACTION_MARGIN = 0.85;

/** A reply that is not folded yet, with its results. */
export interface Unfolded {
	/** Its tokens in a request, with those of the messages up to the next reply. */
	tokens: number;
	/** How many of them a fold would take out. */
	saves: number;
	/** The tokens of its reasoning, if a fold before it would void that. */
	voidable: number;
	isRecall: boolean;
}

export interface Situation {
	/** Oldest first. */
	replies: readonly Unfolded[];
	/** With those that are folded or compacted. */
	repliesSoFar: number;
	/** The size of the request without a new fold. */
	tokens: number;
	/** The tokens before those replies that a fold would also put out of the cache. */
	alsoResent: number;
	pricesAt(tokens: number): Prices;
	isCacheCold: boolean;
	/** How often the model has recalled, for each fold so far. */
	recallsPerFold: number;
	/** Over the threshold a fold is forced. At the limit pi compacts, or the window ends. */
	threshold: number;
	limit: number;
	foldsEarly: boolean;
}

export interface Decision {
	/** How many of the oldest replies go. */
	replies: number;
	reason: "full" | "cold" | "pays";
}

/** The size over which a fold is forced. `limit` is where pi compacts, or the window's size if it does not. */
export const thresholdFor = (foldAtPercent: number, window: number, limit: number): number =>
	Math.min((window * foldAtPercent) / 100, limit < window ? limit * COMPACTION_MARGIN : window);

const savedBy = (replies: readonly Unfolded[]): number => sum(replies.map(({ saves }) => saves));

function hasPaidForItself(count: number, situation: Situation): boolean {
	const { replies, tokens, alsoResent, pricesAt, isCacheCold, recallsPerFold } = situation;
	const [folded, kept] = [replies.slice(0, count), replies.slice(count)];
	const saves = savedBy(folded);
	const [before, after] = [pricesAt(tokens), pricesAt(tokens - saves)];
	// Each reply could have been folded for one request longer than the next.
	const rent = sum(folded.map((reply, index) => reply.saves * (count - index))) * before.cached;

	const missed = alsoResent + sum(replies.map((reply) => reply.tokens)) - saves;
	const withoutFold = tokens * (isCacheCold ? before.uncached : before.cached);
	const cachedAfter = isCacheCold ? 0 : Math.max(0, tokens - saves - missed);
	const withFold = cachedAfter * after.cached + (tokens - saves - cachedAfter) * after.uncached;
	const reasoning = sum(kept.map(({ voidable }) => voidable)) * after.output;
	const recall =
		(tokens - saves) * after.cached + RECALL_OUTPUT_TOKENS * after.output + RECALL_RESULT_TOKENS * after.uncached;
	// The conversation can end at any time, and is the likelier to the sooner it began.
	const requestsToPayBack = (withFold - withoutFold) / (tokens * before.cached - (tokens - saves) * after.cached);
	if (requestsToPayBack > situation.repliesSoFar * PAYBACK_SHARE) return false;
	return rent >= withFold - withoutFold + reasoning + (USUAL_RECALLS + recallsPerFold) * recall;
}

export function decideFold(situation: Situation): Decision | undefined {
	const { replies, tokens, threshold, limit, foldsEarly, isCacheCold } = situation;
	const oldEnough = replies.length - KEPT_REPLIES;
	if (oldEnough <= 0) return undefined;
	const firstRecall = replies.findIndex(
		({ isRecall }, index) => isRecall && index >= replies.length - RECALL_KEPT_REPLIES,
	);
	const count = firstRecall === -1 ? oldEnough : Math.min(oldEnough, firstRecall);
	if (foldsEarly && savedBy(replies.slice(0, count)) > 0 && hasPaidForItself(count, situation))
		return { replies: count, reason: isCacheCold ? "cold" : "pays" };
	if (tokens <= threshold) return undefined;
	const least = threshold * (tokens > limit * NEARLY_FULL ? LEAST_FREED_SHARE_WHEN_NEARLY_FULL : LEAST_FREED_SHARE);
	const enough = [count, oldEnough].find((each) => savedBy(replies.slice(0, each)) >= least);
	return enough === undefined ? undefined : { replies: enough, reason: "full" };
}
