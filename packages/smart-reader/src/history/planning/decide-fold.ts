// When to fold. This is the ski rental problem: resending old calls costs a little with each request (the rent), and a
// fold costs a cache miss once (the price). A fold is made when the rent paid has reached the price.
import { costOfMiss, type Prices } from "@pi-lean/core/cost";
import { sum } from "@pi-lean/core/text";

/**
 * How many of the latest replies stay unfolded. Inside a run the model is working with several, and at a new prompt
 * only with its last answer.
 */
export const KEPT_INSIDE_RUN = 4;
export const KEPT_AT_PROMPT = 1;
/** A recall's result stays unfolded for this many replies, unless a fold is forced. */
const RECALL_KEPT_REPLIES = 20;
/** How many recalls a fold is expected to cause, on top of `recallsPerFold`. */
const USUAL_RECALLS = 1;
const RECALL_OUTPUT_TOKENS = 80;
const RECALL_RESULT_TOKENS = 1500;
/** If a fold removes the reasoning of this many latest replies, the model is expected to repeat that reasoning. */
const RETHOUGHT_REPLIES = 3;
/** An early (unforced) fold must save its price within this share of the number of requests made so far. */
const PAYBACK_SHARE = 1 / 3;
/** At a new prompt, this share of the price is enough rent, since waiting would mean a dearer fold inside the run. */
const RENT_SHARE_AT_PROMPT = 1 / 2;
/** A forced fold that frees less than this share of the threshold would break the cache again a turn later. */
const LEAST_FREED_SHARE = 0.2;
/** Near pi's limit a smaller fold will do, since the alternative is a compaction. */
const NEARLY_FULL_SHARE = 0.92;
const LEAST_FREED_SHARE_WHEN_NEARLY_FULL = 0.05;

/** A reply that is not folded yet, with the messages up to the next reply. All sizes are the provider's tokens. */
export interface TurnSizes {
	/** The turn's size without its reasoning. */
	tokens: number;
	/** How many of those tokens a fold would take out. */
	saves: number;
	/** The tokens of reasoning that requests still hold. Bound reasoning is also lost when an earlier turn is folded. */
	reasoning: number;
	isReasoningBound: boolean;
	isRecall: boolean;
}

export interface Situation {
	/** Oldest first. */
	turns: readonly TurnSizes[];
	/** Includes the replies that are folded or compacted. */
	repliesSoFar: number;
	/** The size of the request without a new fold, and the part of it that is sent for the first time. */
	tokens: number;
	newTokens: number;
	/** The model has ended its run, and this request opens the next. */
	isNewPrompt: boolean;
	pricesAt(tokens: number): Prices;
	isCacheCold: boolean;
	/** How often the model has recalled, for each fold so far. */
	recallsPerFold: number;
	/** Over the threshold a fold is forced. At the limit pi compacts, or the window ends. */
	threshold: number;
	limit: number;
	foldsEarly: boolean;
}

export interface Decision {
	/** How many of the oldest turns to fold. */
	turns: number;
	/** `full`: the fold is forced. `pays`: the rent has reached the price. `cold`: the same, with an expired cache. */
	reason: "full" | "cold" | "pays";
}

/** The tokens that each turn would lose if the first `count` were folded. */
const lossesOf = (turns: readonly TurnSizes[], count: number) =>
	turns.map(({ saves, reasoning, isReasoningBound }, index) => ({
		calls: index < count ? saves : 0,
		reasoning: index < count || isReasoningBound ? reasoning : 0,
	}));

export const freedBy = (turns: readonly TurnSizes[], count: number): number =>
	sum(lossesOf(turns, count).map(({ calls, reasoning }) => calls + reasoning));

/**
 * The tokens that miss the cache because of a fold: all that is left after the existing record, except the new tokens,
 * which would miss anyway.
 */
export const missedBy = ({ turns, newTokens }: Pick<Situation, "turns" | "newTokens">, count: number): number =>
	Math.max(0, sum(turns.map(({ tokens, reasoning }) => tokens + reasoning)) - freedBy(turns, count) - newTokens);

function isWorthFoldingEarly(count: number, situation: Situation): boolean {
	const { turns, tokens, pricesAt, isCacheCold, recallsPerFold } = situation;
	const losses = lossesOf(turns, count);
	const freed = freedBy(turns, count);
	const before = pricesAt(tokens);
	const after = pricesAt(tokens - freed);
	const savedPerRequest = tokens * before.cached - (tokens - freed) * after.cached;
	// What resending has cost: the newest of these turns has been foldable for one request, the one before for two, etc.
	const rent =
		sum(losses.slice(0, count).map(({ calls, reasoning }, index) => (calls + reasoning) * (count - index))) *
		before.cached;

	const extraCostNow = isCacheCold
		? (tokens - freed) * after.uncached - tokens * before.uncached
		: costOfMiss(missedBy(situation, count), after) - savedPerRequest;
	const costOfRethinking = sum(losses.slice(-RETHOUGHT_REPLIES).map(({ reasoning }) => reasoning)) * after.output;
	const costOfRecall =
		(tokens - freed) * after.cached + RECALL_OUTPUT_TOKENS * after.output + RECALL_RESULT_TOKENS * after.uncached;
	const expectedRecalls = USUAL_RECALLS + recallsPerFold;
	const price = extraCostNow + costOfRethinking + expectedRecalls * costOfRecall;
	// The conversation can end at any time, and a short conversation is likely to end sooner than a long one.
	const paysBackInTime = price <= savedPerRequest * situation.repliesSoFar * PAYBACK_SHARE;
	return paysBackInTime && rent >= price * (situation.isNewPrompt ? RENT_SHARE_AT_PROMPT : 1);
}

export function decideFold(situation: Situation): Decision | undefined {
	const { turns, tokens, threshold, limit, foldsEarly, isCacheCold, isNewPrompt } = situation;
	const oldEnough = turns.length - (isNewPrompt ? KEPT_AT_PROMPT : KEPT_INSIDE_RUN);
	if (oldEnough <= 0) return undefined;
	const firstRecall = turns.findIndex(({ isRecall }, index) => isRecall && index >= turns.length - RECALL_KEPT_REPLIES);
	const count = firstRecall === -1 ? oldEnough : Math.min(oldEnough, firstRecall);
	const savedBy = (folded: number) => sum(turns.slice(0, folded).map(({ saves }) => saves));
	if (foldsEarly && savedBy(count) > 0 && isWorthFoldingEarly(count, situation))
		return { turns: count, reason: isCacheCold ? "cold" : "pays" };
	if (tokens <= threshold) return undefined;
	const leastFreed =
		threshold * (tokens > limit * NEARLY_FULL_SHARE ? LEAST_FREED_SHARE_WHEN_NEARLY_FULL : LEAST_FREED_SHARE);
	const forcedCount = [count, oldEnough].find((folded) => savedBy(folded) > 0 && freedBy(turns, folded) >= leastFreed);
	return forcedCount === undefined ? undefined : { turns: forcedCount, reason: "full" };
}
