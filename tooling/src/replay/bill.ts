// What a conversation costs, in input tokens at the list price. docs/benchmarks.md gives the rules.
import type { AssistantMessage, Message, Usage } from "@earendil-works/pi-ai";
import { type ByKind, totalOf } from "@pi-lean/core/cost";
import { blocksOf } from "@pi-lean/core/cost/simulation";
import { createCounter, standingBlocks } from "./blocks.ts";

export const pricesAt = (cacheRead: number) => ({ input: 1, output: 5, cacheRead, cacheWrite: 1.25 });

/** pi states prices in dollars for this many tokens. */
export const TOKENS_PER_PRICE = 1e6;

export interface Tokens {
	/** All that was sent, and the part of it that came from the cache. */
	sent: number;
	cached: number;
	/** The same part, if any change to earlier text leaves only the tools and the system prompt cached. */
	cachedIfCold: number;
	output: number;
}

export function costOf({ sent, cached, output }: Tokens, cacheRead: number): number {
	const prices = pricesAt(cacheRead);
	return cached * prices.cacheRead + (sent - cached) * prices.cacheWrite + output * prices.output;
}

export const coldCostOf = (tokens: Tokens, cacheRead: number): number =>
	costOf({ ...tokens, cached: tokens.cachedIfCold }, cacheRead);

function dollarsFor(tokens: ByKind, prices: ByKind): Usage["cost"] {
	const of = (kind: keyof ByKind) => (tokens[kind] * prices[kind]) / TOKENS_PER_PRICE;
	const cost = { input: of("input"), output: of("output"), cacheRead: of("cacheRead"), cacheWrite: of("cacheWrite") };
	return { ...cost, total: totalOf(cost) };
}

export function createBill(tokensOf = createCounter(), cachedPrice = 0.1) {
	const totals = { sent: 0, cached: 0, cachedIfCold: 0, output: 0, peak: 0 };
	let previous: string[] = [];
	return {
		totals,
		/** Charges a request and its reply, and returns the usage that a provider would report. */
		charge(request: Message[], reply: AssistantMessage) {
			const standing = standingBlocks(request);
			const blocks = [...standing, ...request.flatMap(blocksOf)];
			const changed = previous.findIndex((block, index) => block !== blocks[index]);
			const sent = tokensOf(blocks);
			const cacheRead = tokensOf(changed === -1 ? previous : previous.slice(0, changed));
			// The recorded count includes reasoning.
			const output = Math.max(reply.usage?.output ?? 0, tokensOf(blocksOf(reply)));
			totals.sent += sent;
			totals.cached += cacheRead;
			totals.cachedIfCold += changed === -1 ? cacheRead : Math.min(cacheRead, tokensOf(standing));
			totals.output += output;
			totals.peak = Math.max(totals.peak, sent);
			previous = blocks;
			const tokens = { input: 0, cacheRead, cacheWrite: sent - cacheRead, output };
			return { ...tokens, totalTokens: sent + output, cost: dollarsFor(tokens, pricesAt(cachedPrice)) };
		},
	};
}
