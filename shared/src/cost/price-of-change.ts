// The price of changing text that the provider has cached. Every package asks here.
import type { Prices } from "./payment.ts";

type InputPrices = Pick<Prices, "cached" | "uncached">;

/** What tokens that miss the cache cost beyond reading them from it. */
export const costOfMiss = (tokens: number, { cached, uncached }: InputPrices): number => tokens * (uncached - cached);

export interface CachedTextChange {
	/** The tokens that stay in the request, and miss the cache because they follow the change. */
	missedTokens: number;
	/** How many tokens the change takes out of every later request. */
	savedTokens: number;
}

/** `paybackRequests` is how many requests it takes to save the cost again, and infinite for a change that saves nothing. */
export function priceOfChange({ missedTokens, savedTokens }: CachedTextChange, prices: InputPrices) {
	const cost = costOfMiss(missedTokens, prices);
	const paybackRequests = savedTokens > 0 ? Math.ceil(cost / (savedTokens * prices.cached)) : Number.POSITIVE_INFINITY;
	return { cost, paybackRequests };
}
