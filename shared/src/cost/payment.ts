// What pi recorded of one call to a model: its tokens, and what each kind of them cost.
import { fieldsOf } from "../text/index.ts";

/** Tokens or their cost, by the kind of token. */
export interface ByKind {
	input: number;
	output: number;
	cacheRead: number;
	cacheWrite: number;
}

/** The prices of one token. `uncached` is for a token that misses the cache and is then written to the cache. */
export interface Prices {
	cached: number;
	uncached: number;
	output: number;
}

export interface Payment {
	tokens: ByKind;
	/** The part of the output that was reasoning, where the provider counts it. */
	reasoning?: number;
	/** The request wrote to a cache that lasts an hour. */
	writesForAnHour: boolean;
	/**
	 * Dollars, which add up to the total that pi recorded. Tokens cost time and attention even on a model without prices.
	 * Such a model's cost is worked out from `USUAL_PRICES`, and its unit is the price of one input token.
	 */
	cost: ByKind;
	isPriced: boolean;
}

/** Most models' prices, as multiples of the price of an input token. */
export const USUAL_PRICES: ByKind = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };

export const USUAL_REQUEST_PRICES: Prices = {
	cached: USUAL_PRICES.cacheRead,
	uncached: USUAL_PRICES.cacheWrite,
	output: USUAL_PRICES.output,
};

/** A cost that was recorded without any tokens counts as output. */
const ALL_FOR_OUTPUT: ByKind = { input: 0, output: 1, cacheRead: 0, cacheWrite: 0 };

/** The amount for the request alone, without the output. */
export const sentOf = ({ input, cacheRead, cacheWrite }: ByKind): number => input + cacheRead + cacheWrite;
export const totalOf = (amounts: ByKind): number => sentOf(amounts) + amounts.output;

export const dollarsOf = ({ isPriced, cost }: Payment): number => (isPriced ? totalOf(cost) : 0);

/** Session files come from outside, and one absurd number must not spoil every sum. */
const saneAmount = (value: unknown): number => (typeof value === "number" && value > 0 && value < 1e12 ? value : 0);

export const byKind = (of: (kind: keyof ByKind) => number): ByKind => ({
	input: of("input"),
	output: of("output"),
	cacheRead: of("cacheRead"),
	cacheWrite: of("cacheWrite"),
});

/** Returns undefined if neither tokens nor money were recorded, as for a request that never reached the provider. */
export function paymentOf(usage: unknown): Payment | undefined {
	const recorded = fieldsOf(usage);
	const recordedCost = fieldsOf(recorded.cost);
	const tokens = byKind((kind) => saneAmount(recorded[kind]));
	const listedCost = byKind((kind) => saneAmount(recordedCost[kind]));
	const dollars = typeof recordedCost.total === "number" ? saneAmount(recordedCost.total) : totalOf(listedCost);
	if (dollars === 0 && totalOf(tokens) === 0) return undefined;
	const usualCost = byKind((kind) => tokens[kind] * USUAL_PRICES[kind]);
	// A gateway can report its own total, which differs from the sum of the list prices. So the total is shared out.
	const weights = [listedCost, usualCost].find((each) => totalOf(each) > 0) ?? ALL_FOR_OUTPUT;
	return {
		tokens,
		reasoning:
			typeof recorded.reasoning === "number" ? Math.min(tokens.output, saneAmount(recorded.reasoning)) : undefined,
		writesForAnHour: saneAmount(recorded.cacheWrite1h) > 0,
		cost: dollars > 0 ? byKind((kind) => (weights[kind] * dollars) / totalOf(weights)) : usualCost,
		isPriced: dollars > 0,
	};
}

/**
 * Works out the prices from a payment. The payment may lack a kind of token, such as cached tokens after a full miss.
 * That price is then taken from the same model's `earlier` prices, or else from the usual ratios.
 */
export function pricesIn({ tokens, cost }: Payment, earlier?: Prices): Prices {
	const uncachedTokens = tokens.input + tokens.cacheWrite;
	const priceOf = (paid: number, count: number) => (count > 0 ? paid / count : undefined);
	const inputPrice =
		priceOf(cost.input, tokens.input) ??
		priceOf(cost.cacheWrite / USUAL_PRICES.cacheWrite, tokens.cacheWrite) ??
		priceOf(cost.cacheRead / USUAL_PRICES.cacheRead, tokens.cacheRead) ??
		0;
	const uncached = priceOf(cost.input + cost.cacheWrite, uncachedTokens) ?? earlier?.uncached ?? inputPrice;
	const cached = priceOf(cost.cacheRead, tokens.cacheRead) ?? earlier?.cached ?? inputPrice * USUAL_PRICES.cacheRead;
	return {
		cached: Math.min(cached, uncached),
		uncached,
		output: priceOf(cost.output, tokens.output) ?? earlier?.output ?? inputPrice * USUAL_PRICES.output,
	};
}

/** The price paid per token of the system prompt and tools. They start the request, so any cache hit covers them. */
export const standingTokenPrice = ({ tokens }: Payment, prices: Prices): number =>
	tokens.cacheRead > 0 ? prices.cached : prices.uncached;
