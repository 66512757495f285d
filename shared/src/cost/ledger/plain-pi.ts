// What a request would have cost without pi-lean. Plain pi's context is followed beside the real one: it grows by what
// that grows by, and by the reads that were avoided, less recalls and re-reads. No fold ever shrinks it.
import type { NotedWindow } from "../../session/index.ts";
import { sentOf } from "../payment.ts";
import { extraCostOf, type Request } from "./request.ts";

/** A usual summary. */
const SUMMARY_TOKENS = 1500;

/** How plain pi's request differs from the real one, in the provider's tokens. */
export interface Difference {
	/** How many more it would resend, and how many more would be new. Either can be negative. */
	resent: number;
	fresh: number;
	/** The miss is of pi-lean's making. */
	isOurMiss: boolean;
	/** The reply before this one only fetched what pi-lean had left out, and its output cost this much. */
	wastedOutput?: number;
	window: NotedWindow;
	/** The share of its history that pi would hand to its summariser, which is given only the start of each result. */
	summarisedShare: number;
}

export interface Comparison {
	/** Plain pi's cost, less the real one. */
	saved: number;
	/** Plain pi's request, less the real one, in tokens. */
	keptOut: number;
	hasCompacted: boolean;
}

/** The share of the history after the standing prompt that plain pi would have found in the cache. */
function hitShare({ hasCache, miss, payment, resent, standing }: Request, { isOurMiss }: Difference): number {
	if (!hasCache) return 0;
	if (!miss || isOurMiss) return 1;
	return Math.max(0, payment.tokens.cacheRead - standing) / Math.max(1, resent - standing);
}

/** Plain pi's history has outgrown the window, so it pays for a summary and goes on with little. */
function afterCompacting(request: Request, { window, summarisedShare }: Difference, plainSent: number): Comparison {
	const { payment, prices, standing, hasCache } = request;
	const kept = Math.min(window.keeps, Math.max(0, plainSent - standing));
	const summarised = summarisedShare * Math.max(0, plainSent - standing - kept);
	const rest = SUMMARY_TOKENS + kept;
	const cost =
		(summarised + rest) * prices.uncached +
		SUMMARY_TOKENS * prices.output +
		standing * (hasCache ? prices.cached : prices.uncached);
	return { saved: cost - sentOf(payment.cost), keptOut: standing + rest - sentOf(payment.tokens), hasCompacted: true };
}

function compareAtSamePrices(request: Request, difference: Difference): Comparison {
	const { payment, prices, resent } = request;
	const sent = sentOf(payment.tokens);
	const keptOut = difference.resent + difference.fresh;
	const plainFresh = sent - resent + difference.fresh;
	if (difference.wastedOutput !== undefined) {
		// Plain pi would have given this reply in answer to the request before it.
		const saved = plainFresh * prices.uncached - sentOf(payment.cost) - difference.wastedOutput;
		return { saved, keptOut, hasCompacted: false };
	}
	// Where the real request was as large, pi did not compact for some reason.
	const { compactsAt } = difference.window;
	if (sent + keptOut > compactsAt && sent <= compactsAt) return afterCompacting(request, difference, sent + keptOut);
	const hits = hitShare(request, difference);
	const saved =
		difference.resent * (hits * prices.cached + (1 - hits) * prices.uncached) +
		difference.fresh * prices.uncached -
		(difference.isOurMiss ? extraCostOf(request) : 0);
	return { saved, keptOut, hasCompacted: false };
}

const tierFor = ({ tiers }: NotedWindow, tokens: number) =>
	tiers.toSorted((a, b) => a.above - b.above).findLast(({ above }) => tokens > above) ?? { input: 1, output: 1 };

/** Some models charge more for all of a large request, and plain pi's may be one where the real one is not. */
export function compareWithPlainPi(request: Request, difference: Difference): Comparison {
	const comparison = compareAtSamePrices(request, difference);
	const { tokens, cost } = request.payment;
	const [real, plain] = [
		tierFor(difference.window, sentOf(tokens)),
		tierFor(difference.window, sentOf(tokens) + comparison.keptOut),
	];
	const surcharge = (kind: "input" | "output") => (real[kind] > 0 ? plain[kind] / real[kind] - 1 : 0);
	const plainInput = Math.max(0, sentOf(cost) + comparison.saved);
	return {
		...comparison,
		saved: comparison.saved + plainInput * surcharge("input") + cost.output * surcharge("output"),
	};
}
