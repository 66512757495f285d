// The price of changing text that the provider has cached. All packages use these functions.
import type { Prices } from "./payment.ts";

type InputPrices = Pick<Prices, "cached" | "uncached">;

/** How much more these tokens cost when they miss the cache than when they are read from the cache. */
export const costOfMiss = (tokens: number, { cached, uncached }: InputPrices): number => tokens * (uncached - cached);

interface CachedTextChange {
	/** The tokens that stay in the request, and miss the cache because they follow the change. */
	missedTokens: number;
	/** How many tokens the change takes out of every later request. */
	savedTokens: number;
}

/** `paybackRequests` is the number of requests after which the change has paid for itself. It may be infinite. */
export function priceOfChange({ missedTokens, savedTokens }: CachedTextChange, prices: InputPrices) {
	const cost = costOfMiss(missedTokens, prices);
	const paybackRequests = savedTokens > 0 ? Math.ceil(cost / (savedTokens * prices.cached)) : Number.POSITIVE_INFINITY;
	return { cost, paybackRequests };
}
