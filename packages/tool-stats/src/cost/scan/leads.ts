// The money in one payment that the user could act on. Added up over a period, these are what the advice rests on.

import { CLAUDE_CACHE, pricesIn, sentOf, standingTokenPrice, totalOf, USUAL_PRICES } from "@pi-lean/core/cost";
import { type Charge, isToolPart, PARTS } from "@pi-lean/core/cost/ledger";
import { sum } from "@pi-lean/core/text";

/** The start of the lead for the misses that one extension caused. The extension's name follows. */
export const MISSES_BY = "misses by ";

export type Lead =
	| "unfolded calls"
	| "large standing prompt"
	| "unrated deep reasoning"
	| "misses that a long cache avoids"
	| "price of a long cache"
	| "misses after long breaks"
	| "changes of model"
	| "own changes of level"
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

type Leads = [Lead, number][];
type RequestFacts = NonNullable<Charge["request"]>;

/** Smaller contexts are seldom folded, because that would not pay. */
const FOLDABLE_TOKENS = 40_000;
/** About twice what pi sends with its default tools and a page of instructions. */
const LARGE_STANDING_TOKENS = 6000;
const DEEP_LEVELS: readonly unknown[] = ["high", "xhigh", "max"];
/** Writing to the one-hour cache costs twice the input price. */
const LONG_WRITE_SURCHARGE = 2 / USUAL_PRICES.cacheWrite - 1;

/** Only where writes are paid for is it known what the longer cache would cost and how long it would last. */
function pauseLeads({ payment }: Charge, { miss }: RequestFacts, missCost: number): Leads {
	const { tokens, cost, writesForAnHour } = payment;
	const pause = miss?.reason === "pause" ? miss : undefined;
	const isLongBreak = pause !== undefined && pause.idleMs > CLAUDE_CACHE.longLifetimeMs;
	const afterBreak: Leads = [["misses after long breaks", isLongBreak ? missCost : 0]];
	if (tokens.cacheWrite === 0 || writesForAnHour) return afterBreak;
	const avoided = pause && !isLongBreak ? pause.tokens : 0;
	const stillWritten = Math.max(0, 1 - avoided / tokens.cacheWrite);
	return [
		...afterBreak,
		["misses that a long cache avoids", avoided > 0 ? missCost : 0],
		["price of a long cache", cost.cacheWrite * stillWritten * LONG_WRITE_SURCHARGE],
	];
}

function changeLead({ miss, isOurMiss, isModelChosen }: RequestFacts): Lead | undefined {
	// The user asked for tools to be loaded on demand, and `/xray trim` has counted the price of that.
	if (miss?.reason === "load") return undefined;
	if (miss?.owner) return `${MISSES_BY}${miss.owner}`;
	if (miss?.reason === "provider") return "misses of the provider";
	if (miss?.reason === "messages") return "changes of earlier messages";
	if (miss?.reason === "model") return isModelChosen ? "changes of model" : undefined;
	if (miss?.reason === "level") return isOurMiss ? "automatic changes of level" : "own changes of level";
	return miss?.reason === "tools" || miss?.reason === "prompt" ? "changes of tools or prompt" : undefined;
}

export function leadsIn(charge: Charge): Leads {
	const { kind, request, causes, payment, saved } = charge;
	// The only such calls that count against pi-lean are pi-auto-thinking's.
	if (kind === "other") return [["classifier calls", -saved]];
	if (!request)
		return [
			["saved by the readers", saved],
			["warming", kind === "warming" ? totalOf(payment.cost) : 0],
		];
	const costOf = (group: string) => causes.find((cause) => cause.group === group)?.cost ?? 0;
	const resent = causes.filter(({ group }) => group === "resent history");
	const leads = pauseLeads(charge, request, costOf("cache miss"));
	leads.push(["misses that warming avoided", request.missAvoidedByWarming]);

	const change = changeLead(request);
	if (change) leads.push([change, costOf("cache miss")]);
	leads.push(["saved by the readers", saved + (change === "automatic changes of level" ? costOf("cache miss") : 0)]);
	leads.push(["one token in every request", standingTokenPrice(payment, pricesIn(payment))]);
	leads.push(["saved by pi-bulk-read", charge.bulkRead?.saved ?? 0]);
	leads.push(["edits sent with their check", charge.bulkRead?.turnCost ?? 0]);
	leads.push(["unused tools", request.unusedToolsCost]);
	if (!request.canFold && sentOf(payment.tokens) > FOLDABLE_TOKENS)
		leads.push(["unfolded calls", sum(resent.map(({ detail = "", cost }) => (isToolPart(detail) ? cost : 0)))]);
	const standing = resent.find(({ detail }) => detail === PARTS.standing);
	if (standing && standing.tokens > LARGE_STANDING_TOKENS) leads.push(["large standing prompt", standing.cost]);
	if (!request.isRated && DEEP_LEVELS.includes(request.level))
		leads.push(["unrated deep reasoning", costOf("reasoning")]);
	return leads;
}
