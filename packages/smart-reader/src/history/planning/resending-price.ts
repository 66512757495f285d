// What resending a token has really cost in this conversation. Where a provider keeps missing its cache, that is many
// times the cached price, and folding pays far sooner.
import { CLAUDE_CACHE, MISS_NOISE_TOKENS, type Prices, sentOf } from "@pi-lean/core/cost";
import { type Conversation, foldEntries, hasFailed } from "@pi-lean/core/session";

/** Only this many of the latest requests count, since a provider's trouble can start and end. */
const RECENT_REQUESTS = 30;
/** This many cache hits are assumed beside the real requests, so that one early miss does not decide. */
const ASSUMED_HITS = 5;

/** The share of resent tokens that missed the cache, except after a pause, fold, compaction or change of model. */
export function unexplainedMissShare(conversation: Conversation): number {
	const replies = conversation.replies.slice(-RECENT_REQUESTS - 1).filter(({ message }) => !hasFailed(message));
	const rewrites = [...foldEntries.allIn(conversation).slice(-RECENT_REQUESTS), ...conversation.compactions];
	let sumOfShares = 0;
	let requests = ASSUMED_HITS;
	for (const [index, { message, position }] of replies.entries()) {
		const before = replies[index - 1];
		const resent = before ? Math.min(sentOf(before.message.usage), sentOf(message.usage)) : 0;
		if (!before || resent <= MISS_NOISE_TOKENS || before.message.model !== message.model) continue;
		if (message.timestamp - before.message.timestamp > CLAUDE_CACHE.lifetimeMs) continue;
		if (rewrites.some((rewrite) => rewrite.position > before.position && rewrite.position < position)) continue;
		const missedTokens = resent - message.usage.cacheRead;
		sumOfShares += missedTokens > MISS_NOISE_TOKENS ? missedTokens / resent : 0;
		requests++;
	}
	return sumOfShares / requests;
}

/** The prices, with `cached` raised to what a resent token costs on average when `missShare` of them miss the cache. */
export const withMisses = (prices: Prices, missShare: number): Prices => ({
	...prices,
	cached: prices.cached + missShare * (prices.uncached - prices.cached),
});
