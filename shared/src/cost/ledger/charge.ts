// One payment of a session, divided among its causes.

import { sum } from "../../text/index.ts";
import { type Payment, sentOf } from "../payment.ts";
import type { AvoidableTurn } from "./avoidable-turns.ts";
import type { BulkReadCharge } from "./bulk-read-savings.ts";
import { type CacheUse, missCostOf } from "./cache.ts";

export type CauseGroup =
	| "output"
	| "reasoning"
	| "new input"
	| "resent history"
	| "avoidable turns"
	| "cache miss"
	| "warming"
	| "compaction"
	| "other model calls";

export interface Cause {
	group: CauseGroup;
	/** The part of the context, the reason for a turn or a miss, or who made the call. */
	detail?: string;
	tokens: number;
	cost: number;
}

/** A payment with its explanation. Costs are in dollars or, on a model without prices, in units of one input token. */
export interface Charge {
	kind: "reply" | "warming" | "compaction" | "other";
	model: string;
	payment: Payment;
	/** Their tokens and their costs add up to the payment's. */
	causes: Cause[];
	/** What the payment would have been without pi-lean, less what it was. */
	saved: number;
	/** Only a reply in a conversation with pi-bulk-read has this. */
	bulkRead?: BulkReadCharge;
	/** Only a reply has this. */
	request?: Pick<CacheUse, "miss" | "isOurMiss" | "level" | "missAvoidedByWarming"> & {
		/** The request is the first since that event. `isAfterFold` is true after an unfold too. */
		isAfterFold: boolean;
		isAfterUnfold: boolean;
		isAfterCompaction: boolean;
		/** The model was chosen just before the request. Otherwise a router made any change of model. */
		isModelChosen: boolean;
		/** pi-smart-reader is loaded: it has folded, or its recall tool is declared. */
		hasSmartReader: boolean;
		/** pi-auto-thinking chooses the level in this conversation. */
		isRated: boolean;
		/** Meaningful only when summed over a conversation: the dollars paid to declare extension tools never called. */
		unusedToolsCost: number;
	};
}

/** `reasoning` is in tokens. `shares` gives each part of the context its fraction of the resent tokens. */
export function causesOf(use: CacheUse, reasoning: number, shares: ReadonlyMap<string, number>): Cause[] {
	const { payment, prices, sent, resent, miss } = use;
	const { tokens, cost } = payment;
	const reasoningCost = tokens.output > 0 ? (cost.output * reasoning) / tokens.output : 0;
	// `sentOf` adds up the input side, of costs as well as of tokens.
	const freshCost = resent > 0 ? (sent - resent) * prices.uncached : sentOf(cost);
	const resentTokens = resent - (miss?.tokens ?? 0);
	const resentCost = sentOf(cost) - freshCost - missCostOf(use);
	const causes: Cause[] = [
		{ group: "output", tokens: tokens.output - reasoning, cost: cost.output - reasoningCost },
		{ group: "reasoning", tokens: reasoning, cost: reasoningCost },
		{ group: "new input", tokens: sent - resent, cost: freshCost },
	];
	for (const [detail, share] of shares)
		causes.push({ group: "resent history", detail, tokens: resentTokens * share, cost: resentCost * share });
	if (miss?.reason === "compaction") causes.push({ group: "compaction", tokens: miss.tokens, cost: missCostOf(use) });
	else if (miss) causes.push({ group: "cache miss", detail: miss.reason, tokens: miss.tokens, cost: missCostOf(use) });
	return causes.filter((cause) => cause.tokens > 0 || cause.cost > 0);
}

/** Merges the output and resent history into one "avoidable turns" cause. New input would have been sent anyway. */
export function withAvoidableTurn(causes: Cause[], detail: AvoidableTurn | undefined): Cause[] {
	if (!detail) return causes;
	const avoidable = causes.filter(({ group }) => group === "output" || group === "resent history");
	const tokens = sum(avoidable.map((cause) => cause.tokens));
	const cost = sum(avoidable.map((cause) => cause.cost));
	return [...causes.filter((cause) => !avoidable.includes(cause)), { group: "avoidable turns", detail, tokens, cost }];
}
