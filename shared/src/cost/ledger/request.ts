// One request, divided into what it resent and what was new, and the causes of its cost.

import { type Payment, type Prices, sentOf } from "../payment.ts";
import { costOfMiss } from "../price-of-change.ts";
import type { Miss } from "./cache-miss.ts";

/** In the provider's tokens. */
export interface Request {
	payment: Payment;
	prices: Prices;
	/** What an earlier request had held, and the standing prompt's part of the whole. */
	resent: number;
	standing: number;
	reasoning: number;
	hasCache: boolean;
	miss?: Miss;
}

export type CauseGroup =
	| "output"
	| "reasoning"
	| "new input"
	| "resent history"
	| "cache miss"
	| "warming"
	| "compaction"
	| "other model calls";

export interface Cause {
	group: CauseGroup;
	/** The part of the context, the reason for a miss, or who made the call. */
	detail?: string;
	tokens: number;
	cost: number;
}

/** What a miss cost beyond reading the same tokens from the cache. */
export const extraCostOf = ({ miss, prices }: Request): number => costOfMiss(miss?.tokens ?? 0, prices);

/** Their tokens and their costs add up to the payment's. */
export function causesOf(request: Request, shares: readonly [part: string, share: number][]): Cause[] {
	const { payment, prices, resent, reasoning, miss } = request;
	const { tokens, cost } = payment;
	const reasoningCost = tokens.output > 0 ? (cost.output * reasoning) / tokens.output : 0;
	const fresh = sentOf(tokens) - resent;
	const freshCost = resent > 0 ? fresh * prices.uncached : sentOf(cost);
	const [resentTokens, resentCost] = [resent - (miss?.tokens ?? 0), sentOf(cost) - freshCost - extraCostOf(request)];
	const causes: Cause[] = [
		{ group: "output", tokens: tokens.output - reasoning, cost: cost.output - reasoningCost },
		{ group: "reasoning", tokens: reasoning, cost: reasoningCost },
		{ group: "new input", tokens: fresh, cost: freshCost },
	];
	for (const [detail, share] of resent > 0 ? shares : [])
		causes.push({ group: "resent history", detail, tokens: resentTokens * share, cost: resentCost * share });
	if (miss) {
		const amounts = { tokens: miss.tokens, cost: extraCostOf(request) };
		causes.push(
			miss.reason === "compaction"
				? { group: "compaction", ...amounts }
				: { group: "cache miss", detail: miss.reason, ...amounts },
		);
	}
	return causes.filter((cause) => cause.tokens > 0 || cause.cost > 0);
}
