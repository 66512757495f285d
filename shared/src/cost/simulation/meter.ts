// What the requests of a replay cost, in tokens of each kind. docs/benchmarks.md gives the rules.
import type { AssistantMessage } from "@earendil-works/pi-ai";
import { MINUTE_MS } from "../../text/index.ts";
import { type CacheRules, CLAUDE_CACHE } from "../cache-rules.ts";
import { type ByKind, type Prices, sentOf } from "../payment.ts";
import { type CacheBlock, tokensOfBlocks } from "./blocks.ts";
import { createMarkedCache, createPrefixCache } from "./caches.ts";
import { recordedTokens } from "./sizes.ts";

/** pi refreshes a cache that lasts five minutes this often, and for this long. */
const WARMING_INTERVAL_MS = 4.5 * MINUTE_MS;
const WARMING_MS = 30 * MINUTE_MS;
/** If a request drops the reasoning of one of this many latest replies, the model is charged for redoing it. */
const RETHOUGHT_REPLIES = 3;
/** A recorded request that resent more than this at the full price missed the cache. */
const MISSED_TOKENS = 4000;

interface MeteredRequest {
	/** The tools and the system prompt, which come before the messages. */
	standing: CacheBlock[];
	messages: CacheBlock[];
	reply: CacheBlock[];
	time: number;
	/** The provider lost this much of its cache for no cause in the conversation. A cache with markers ignores this. */
	lost?: "messages" | "all";
}

export interface Totals {
	cached: number;
	written: number;
	output: number;
	/** Cached tokens that pi's warming read. */
	warmed: number;
}

export const costOfTotals = ({ cached, written, output, warmed }: Totals, prices: Prices): number =>
	(cached + warmed) * prices.cached + written * prices.uncached + output * prices.output;

/** What the provider dropped from its cache between two recorded replies, if they are too close for it to expire. */
export function cacheLostBetween(
	previous: AssistantMessage | undefined,
	reply: AssistantMessage,
): MeteredRequest["lost"] {
	if (!previous || reply.timestamp - previous.timestamp > CLAUDE_CACHE.lifetimeMs) return undefined;
	const tokens = recordedTokens(reply);
	const resent = sentOf(recordedTokens(previous));
	// A request that shrank was changed by the agent that recorded it, so its miss was not the provider's.
	if (sentOf(tokens) < resent || resent - tokens.cacheRead <= MISSED_TOKENS) return undefined;
	return tokens.cacheRead === 0 ? "all" : "messages";
}

/** `weightsAt` models price tiers: it gives the multiples of the base prices for a request of that many tokens. */
export function createMeter(
	{ matchesAt, lifetimeMs }: CacheRules,
	weightsAt = (_tokens: number): Prices => ({ cached: 1, uncached: 1, output: 1 }),
) {
	const usesMarkers = matchesAt === "markers";
	const sendToCache = usesMarkers ? createMarkedCache(lifetimeMs) : createPrefixCache(lifetimeMs);
	const totals: Totals = { cached: 0, written: 0, output: 0, warmed: 0 };
	let lastRequest: { blocks: CacheBlock[]; time: number; warmings: number } | undefined;
	let recentReasoning: (CacheBlock | undefined)[] = [];

	/** Simulates pi's cache warming up to `time`. Returns the time and size of each warming request. */
	function warmUntil(time: number): { time: number; tokens: number }[] {
		const warmings = [];
		while (usesMarkers && lastRequest) {
			const idleMs = (lastRequest.warmings + 1) * WARMING_INTERVAL_MS;
			if (idleMs > WARMING_MS || lastRequest.time + idleMs >= time) break;
			const tokens = tokensOfBlocks(lastRequest.blocks);
			sendToCache(lastRequest.blocks, lastRequest.time + idleMs);
			totals.warmed += tokens * weightsAt(tokens).cached;
			lastRequest.warmings++;
			warmings.push({ time: lastRequest.time + idleMs, tokens });
		}
		return warmings;
	}

	/** Returns the usage that a provider would report. */
	function charge({ standing, messages, reply, time, lost }: MeteredRequest): ByKind {
		warmUntil(time);
		const blocks = [...standing, ...messages];
		const blocksNotLost = usesMarkers || !lost ? blocks.length : lost === "all" ? 0 : standing.length;
		const cacheRead = tokensOfBlocks(blocks.slice(0, Math.min(blocksNotLost, sendToCache(blocks, time))));
		const cacheWrite = tokensOfBlocks(blocks) - cacheRead;
		const isStillSent = (reasoning: CacheBlock) =>
			messages.findLast(({ text }) => text === reasoning.text) !== undefined;
		const dropped = recentReasoning.flatMap((reasoning) => (reasoning && !isStillSent(reasoning) ? reasoning : []));
		const output = tokensOfBlocks(reply) + tokensOfBlocks(dropped);
		recentReasoning = [
			...recentReasoning.map((reasoning) => (reasoning && dropped.includes(reasoning) ? undefined : reasoning)),
			reply.find(({ isReasoning }) => isReasoning),
		].slice(-RETHOUGHT_REPLIES);
		lastRequest = { blocks, time, warmings: 0 };
		const weights = weightsAt(cacheRead + cacheWrite);
		totals.cached += cacheRead * weights.cached;
		totals.written += cacheWrite * weights.uncached;
		totals.output += output * weights.output;
		return { input: 0, cacheRead, cacheWrite, output };
	}

	return { totals, warmUntil, charge };
}
