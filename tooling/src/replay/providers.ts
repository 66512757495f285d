// The two models that a replay can stand in for, and their prices.
import type { Usage } from "@earendil-works/pi-ai";
import type { ByKind, Prices } from "@pi-lean/core/cost";
import { usageOf } from "../harness/payments.ts";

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

/** What the provider would report for the meter's tokens, which need not be whole numbers. */
export function roundedUsage(exact: ByKind, prices: Prices): Usage {
	const tokens = Object.entries(exact).map(([kind, count]) => [kind, Math.round(count)]);
	return usageOf(Object.fromEntries(tokens), modelCost(prices));
}
