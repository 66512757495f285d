// What one request would have cost in plain pi, given how plain pi's context differs from the real one.
import type { NotedWindow } from "../../session/index.ts";
import { sentOf } from "../payment.ts";
import { type CacheUse, missCostOf } from "./cache.ts";

/** The size of a usual summary. */
const SUMMARY_TOKENS = 1500;

/** Plain pi's request, beside the real one. Sizes are in the provider's tokens. */
interface PlainRequest {
	/** How many more tokens plain pi would resend, and how many more would be new. Either can be negative. */
	moreResent: number;
	moreFresh: number;
	/** The size of the system prompt and the tool declarations. */
	standing: number;
	/** Set if the previous reply made only fetches (see ledger.ts): the cost of that reply's output. */
	wastedOutput?: number;
	window: NotedWindow;
	/** The share of the history that pi would hand to its summariser, which gets only the start of each result. */
	summarisedShare: number;
}

interface Comparison {
	/** `saved` is plain pi's cost minus the real cost, and `keptOut` is the same difference in the request's tokens. */
	saved: number;
	keptOut: number;
	hasCompacted: boolean;
}

/** The share of the history after the standing prompt that plain pi would have found in the cache. */
function hitShare({ hasCache, miss, isOurMiss, payment, resent }: CacheUse, standing: number): number {
	if (!hasCache) return 0;
	if (!miss || isOurMiss) return 1;
	return Math.max(0, payment.tokens.cacheRead - standing) / Math.max(1, resent - standing);
}

/** Plain pi's context has outgrown the window, so it pays for a summary, and then sends that and the latest history. */
function compareWithCompaction({ payment, prices, sent, hasCache }: CacheUse, plain: PlainRequest): Comparison {
	const history = Math.max(0, sent + plain.moreResent + plain.moreFresh - plain.standing);
	const kept = Math.min(plain.window.keeps, history);
	const summarised = plain.summarisedShare * (history - kept);
	const cost =
		(summarised + SUMMARY_TOKENS + kept) * prices.uncached +
		SUMMARY_TOKENS * prices.output +
		plain.standing * (hasCache ? prices.cached : prices.uncached);
	const keptOut = plain.standing + SUMMARY_TOKENS + kept - sent;
	return { saved: cost - sentOf(payment.cost), keptOut, hasCompacted: true };
}

function compareAtSamePrices(real: CacheUse, plain: PlainRequest): Comparison {
	const { payment, prices, sent, resent } = real;
	const keptOut = plain.moreResent + plain.moreFresh;
	if (plain.wastedOutput !== undefined) {
		// Plain pi would have given this reply one request earlier, and paid only for its new input.
		const saved = (sent - resent + plain.moreFresh) * prices.uncached - sentOf(payment.cost) - plain.wastedOutput;
		return { saved, keptOut, hasCompacted: false };
	}
	// If the real request is over the limit too, then pi does not compact here, for whatever reason.
	const { compactsAt } = plain.window;
	if (sent + keptOut > compactsAt && sent <= compactsAt) return compareWithCompaction(real, plain);
	const hits = hitShare(real, plain.standing);
	const saved =
		plain.moreResent * (hits * prices.cached + (1 - hits) * prices.uncached) +
		plain.moreFresh * prices.uncached -
		(real.isOurMiss ? missCostOf(real) : 0);
	return { saved, keptOut, hasCompacted: false };
}

const tierFor = ({ tiers }: NotedWindow, tokens: number) =>
	tiers.toSorted((a, b) => a.above - b.above).findLast(({ above }) => tokens > above) ?? { input: 1, output: 1 };

/** Some models charge more for all of a large request, so plain pi's request may be in a dearer tier. */
export function compareWithPlainPi(real: CacheUse, plain: PlainRequest): Comparison {
	const { saved, keptOut, hasCompacted } = compareAtSamePrices(real, plain);
	const { cost } = real.payment;
	const realTier = tierFor(plain.window, real.sent);
	const plainTier = tierFor(plain.window, real.sent + keptOut);
	const surcharge = (kind: "input" | "output") => (realTier[kind] > 0 ? plainTier[kind] / realTier[kind] - 1 : 0);
	const surcharges = Math.max(0, sentOf(cost) + saved) * surcharge("input") + cost.output * surcharge("output");
	return { saved: saved + surcharges, keptOut, hasCompacted };
}
