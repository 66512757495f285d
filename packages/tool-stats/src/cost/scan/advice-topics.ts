// The dollars in one payment that the user could do something about, by topic. advise.ts turns each topic's total into
// advice. A few topics are savings or unit prices, which the report needs too.
// The core's cost/ledger/ledger.ts defines terms such as "standing prompt" and "readers".
import { CLAUDE_CACHE, pricesIn, sentOf, standingTokenPrice, totalOf, USUAL_PRICES } from "@pi-lean/core/cost";
import { type Charge, isToolPart, PARTS } from "@pi-lean/core/cost/ledger";
import { sum } from "@pi-lean/core/text";

/** The start of the topic for the misses that one extension caused. The extension's name follows. */
export const MISSES_BY = "misses by ";

export type AdviceTopic =
	| "unfolded calls"
	| "large standing prompt"
	| "unrated deep reasoning"
	| "misses that a long cache avoids"
	| "price of a long cache"
	| "misses after long breaks"
	| "changes of model"
	| "user's changes of level"
	| "automatic changes of level"
	| "changes of tools or prompt"
	| "misses of the provider"
	| "changes of earlier messages"
	| `${typeof MISSES_BY}${string}`
	| "unused tools"
	| "saved by the readers"
	| "saved by pi-bulk-read"
	| "edits sent with their check"
	| "classifier calls"
	| "one token in every request"
	| "warming"
	| "misses that warming avoided";

type TopicAmounts = [AdviceTopic, number][];
type RequestFacts = NonNullable<Charge["request"]>;

/** Smaller contexts are seldom folded, because that would not pay. */
const FOLDABLE_TOKENS = 40_000;
/** About twice what pi sends with its default tools and a page of instructions. */
const LARGE_STANDING_TOKENS = 6000;
const DEEP_LEVELS: readonly unknown[] = ["high", "xhigh", "max"];
/** Writing to the one-hour cache costs twice the input price. */
const LONG_WRITE_SURCHARGE = 2 / USUAL_PRICES.cacheWrite - 1;

/** The one-hour cache is considered only for providers that charge for cache writes, whose prices for it are known. */
function pauseTopics({ payment }: Charge, { miss }: RequestFacts, missCost: number): TopicAmounts {
	const { tokens, cost, writesForAnHour } = payment;
	const pause = miss?.reason === "pause" ? miss : undefined;
	const isLongBreak = pause !== undefined && pause.idleMs > CLAUDE_CACHE.longLifetimeMs;
	const afterBreak: TopicAmounts = [["misses after long breaks", isLongBreak ? missCost : 0]];
	if (tokens.cacheWrite === 0 || writesForAnHour) return afterBreak;
	const avoided = pause && !isLongBreak ? pause.tokens : 0;
	const stillWritten = Math.max(0, 1 - avoided / tokens.cacheWrite);
	return [
		...afterBreak,
		["misses that a long cache avoids", avoided > 0 ? missCost : 0],
		["price of a long cache", cost.cacheWrite * stillWritten * LONG_WRITE_SURCHARGE],
	];
}

function topicOfChange({ miss, isOurMiss, isModelChosen }: RequestFacts): AdviceTopic | undefined {
	// The user asked for tools to be loaded on demand, and `/xray trim` has counted the price of that.
	if (miss?.reason === "load") return undefined;
	if (miss?.owner) return `${MISSES_BY}${miss.owner}`;
	if (miss?.reason === "provider") return "misses of the provider";
	if (miss?.reason === "messages") return "changes of earlier messages";
	// A change of model that the user did not choose was made by a router.
	if (miss?.reason === "model") return isModelChosen ? "changes of model" : undefined;
	if (miss?.reason === "level") return isOurMiss ? "automatic changes of level" : "user's changes of level";
	return miss?.reason === "tools" || miss?.reason === "prompt" ? "changes of tools or prompt" : undefined;
}

export function dollarsByTopic(charge: Charge): TopicAmounts {
	const { kind, request, causes, payment, saved } = charge;
	// Plain pi calls no classifier, so that cost counts as a negative saving. Other payments of this kind save nothing.
	if (kind === "other") return [["classifier calls", -saved]];
	if (!request)
		return [
			["saved by the readers", saved],
			["warming", kind === "warming" ? totalOf(payment.cost) : 0],
		];
	const costOf = (group: string) => causes.find((cause) => cause.group === group)?.cost ?? 0;
	const resent = causes.filter(({ group }) => group === "resent history");
	const missCost = costOf("cache miss");
	const change = topicOfChange(request);
	const topics: TopicAmounts = [
		...pauseTopics(charge, request, missCost),
		["misses that warming avoided", request.missAvoidedByWarming],
		// `saved` includes the cost of a miss that pi-auto-thinking caused. That is added back, as no reader caused it.
		["saved by the readers", saved + (change === "automatic changes of level" ? missCost : 0)],
		// A unit price: what one more token in the standing prompt would have cost.
		["one token in every request", standingTokenPrice(payment, pricesIn(payment))],
		["saved by pi-bulk-read", charge.bulkRead?.saved ?? 0],
		["edits sent with their check", charge.bulkRead?.avoidedTurnCost ?? 0],
		["unused tools", request.unusedToolsCost],
	];
	if (change) topics.push([change, missCost]);
	if (!request.hasSmartReader && sentOf(payment.tokens) > FOLDABLE_TOKENS)
		topics.push(["unfolded calls", sum(resent.map(({ detail = "", cost }) => (isToolPart(detail) ? cost : 0)))]);
	const standing = resent.find(({ detail }) => detail === PARTS.standing);
	if (standing && standing.tokens > LARGE_STANDING_TOKENS) topics.push(["large standing prompt", standing.cost]);
	if (!request.isRated && DEEP_LEVELS.includes(request.level))
		topics.push(["unrated deep reasoning", costOf("reasoning")]);
	return topics;
}
