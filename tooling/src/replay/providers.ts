// The two models that a replay can stand in for, and their prices.
import type { Usage } from "@earendil-works/pi-ai";
import { type ByKind, type Prices, sentOf, totalOf } from "@pi-lean/core/cost";

/** pi states prices in dollars for this many tokens. */
export const TOKENS_PER_PRICE = 1e6;
/** What today's default models charge for a cached token, where an input token costs 1. */
export const USUAL_CACHED_PRICE = 0.05;

/** Both bind their reasoning to the text before it, and both take a fold inside a run. */
export const MODELS = {
	marked: {
		api: "anthropic-messages",
		id: "claude-opus-5-6",
		compat: { forceAdaptiveThinking: true, supportsMidConvoEffort: true },
		promptCache: { short: 300, long: 3600 },
	},
	prefix: { api: "openai-responses", id: "gpt-6.2" },
};
export type CacheKind = keyof typeof MODELS;

export const pricesAt = (cached: number): Prices => ({ cached, uncached: 1.25, output: 5 });

export function modelCost({ cached, uncached, output }: Prices): ByKind {
	return { input: 1, output, cacheRead: cached, cacheWrite: uncached };
}

export function usageOf(exact: ByKind, prices: Prices): Usage {
	const byKind = (of: (kind: keyof ByKind) => number): ByKind => ({
		input: of("input"),
		output: of("output"),
		cacheRead: of("cacheRead"),
		cacheWrite: of("cacheWrite"),
	});
	const tokens = byKind((kind) => Math.round(exact[kind]));
	const cost = byKind((kind) => (tokens[kind] * modelCost(prices)[kind]) / TOKENS_PER_PRICE);
	return { ...tokens, totalTokens: sentOf(tokens) + tokens.output, cost: { ...cost, total: totalOf(cost) } };
}
