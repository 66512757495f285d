// Chooses what to defer: whatever would have cost less, in the recorded conversations, if it had been loaded only when
// it was needed. Plain data in and out.
import { costOfMiss } from "@pi-lean/core/cost";
import { DAY_MS, sum } from "@pi-lean/core/text";
import { HISTORY_DAYS, type RecordedConversation } from "./read-history.ts";

/** The size of a call of `load_tools`, and of its result apart from any description. */
const LOAD_CALL_TOKENS = 50;
const LOAD_RESULT_TOKENS = 40;

export interface Candidate {
	of: "tool" | "skill";
	name: string;
	/** The package, server or extension that it belongs to. */
	group: string;
	/** Its keys in `RecordedConversation.offered` and in `firstNeeds`. */
	offerKey: string;
	needKey: string;
	/** What it adds to every request now, and what it would add if it were deferred. */
	tokens: number;
	listingTokens: number;
}

export interface TrimPlan {
	chosen: (Candidate & { usedIn: RecordedConversation[] })[];
	/** The candidates that are used too often to be worth deferring. */
	keptCount: number;
	/** The tokens that every request loses. */
	tokens: number;
	conversations: number;
	/** Net of the expected loads. Undefined if no recorded conversation had prices. */
	dollarsPerMonth?: number;
}

/** One more request, the call and its result, and then the tool's or skill's text in all the requests that follow. */
function costOfLoading(candidate: Candidate, conversation: RecordedConversation, missesCache: boolean): number {
	const need = conversation.firstNeeds.get(candidate.needKey);
	if (!need) return 0;
	const { tokens, prices, costPerStandingTokenSoFar } = need;
	const extraRequest = tokens * prices.cached + LOAD_CALL_TOKENS * prices.output;
	const miss = candidate.of === "tool" && missesCache ? costOfMiss(tokens, prices) : 0;
	const addedTokens = candidate.tokens + LOAD_CALL_TOKENS + LOAD_RESULT_TOKENS;
	return (
		extraRequest +
		miss +
		addedTokens * (prices.uncached + conversation.costPerStandingToken - costPerStandingTokenSoFar)
	);
}

/** What one token costs if it is in every request of these conversations. */
const tokenPriceOf = (conversations: readonly RecordedConversation[]): number =>
	sum(conversations.map(({ costPerStandingToken }) => costPerStandingToken));

const firstRequestOf = (conversations: readonly RecordedConversation[], now: number): number =>
	conversations.reduce((first, { firstRequestAt }) => Math.min(first, firstRequestAt), now);

/** `loaderTokens` are what `load_tools` would add to every request. With `missesCache`, each load of a tool is a miss. */
export function planTrim(
	candidates: readonly Candidate[],
	history: readonly RecordedConversation[],
	loaderTokens: number,
	missesCache: boolean,
): TrimPlan {
	const now = Date.now();
	// Costs in dollars cannot be added to costs in tokens, and dollars matter more.
	const priced = history.filter(({ isPriced }) => isPriced);
	const conversations = priced.length > 0 ? priced : history;
	// Without any history nothing has been used, and every token has the same price.
	const tokenPrice = tokenPriceOf(conversations) || 1;

	const judged = candidates.map((candidate) => {
		const { offerKey, needKey, tokens, listingTokens } = candidate;
		const usedIn = conversations.filter(({ firstNeeds }) => firstNeeds.has(needKey));
		const loads = usedIn.map((conversation) => costOfLoading(candidate, conversation, missesCache));
		// A recently installed tool is judged by the conversations that had it, scaled up to the whole history.
		// `offered` is empty if a session does not record it, and then the candidate counts as offered.
		const offeredIn = conversations.filter(
			(each) => each.offered.size === 0 || each.offered.has(offerKey) || each.firstNeeds.has(needKey),
		);
		const loadCost = usedIn.length > 0 ? (sum(loads) * tokenPrice) / (tokenPriceOf(offeredIn) || tokenPrice) : 0;
		// Later conversations without the candidate, such as a sub-agent's or another project's, save nothing.
		const firstOfferedAt = firstRequestOf(offeredIn, now);
		const sinceThen = conversations.filter(({ firstRequestAt }) => firstRequestAt >= firstOfferedAt);
		const offeredShare = tokenPriceOf(offeredIn) / tokenPriceOf(sinceThen) || 1;
		const saving = offeredShare * ((tokens - listingTokens) * tokenPrice - loadCost);
		return { ...candidate, usedIn, offeredShare, saving };
	});
	const worthDeferring = judged.filter(({ saving }) => saving > 0);
	const loaderShare = Math.max(0, ...worthDeferring.map(({ offeredShare }) => offeredShare));
	const saving = sum(worthDeferring.map((each) => each.saving)) - loaderShare * loaderTokens * tokenPrice;
	const chosen = saving > 0 ? worthDeferring : [];

	// A history shorter than a month is extrapolated to one.
	const days = Math.max(1, Math.ceil((now - firstRequestOf(conversations, now)) / DAY_MS));
	return {
		chosen,
		keptCount: judged.filter((each) => each.saving <= 0 && each.usedIn.length > 0).length,
		tokens:
			chosen.length > 0 ? sum(chosen.map(({ tokens, listingTokens }) => tokens - listingTokens)) - loaderTokens : 0,
		conversations: conversations.length,
		dollarsPerMonth: priced.length > 0 ? (Math.max(0, saving) * HISTORY_DAYS) / days : undefined,
	};
}
