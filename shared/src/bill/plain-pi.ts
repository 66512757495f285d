// What a request would have cost without pi-lean. Plain pi's context is followed beside the real one: it grows by what
// that grows by, and by the reads that were avoided, less recalls and re-reads. No fold ever shrinks it.
import { sentOf } from "./payment.ts";
import { extraCostOf, type Request } from "./request.ts";

/** pi's default `keepRecentTokens`, a usual summary, and the share of a history that pi hands to its summariser. */
const [KEPT_TOKENS, SUMMARY_TOKENS, SUMMARISED_SHARE] = [20_000, 1500, 0.55];

/** How plain pi's request differs from the real one, in the provider's tokens. */
export interface Difference {
	/** How many more it would resend, and how many more would be new. Either can be negative. */
	resent: number;
	fresh: number;
	/** The miss is of pi-lean's making. */
	isOurMiss: boolean;
	/** The reply before this one only fetched what pi-lean had left out, and its output cost this much. */
	wastedOutput?: number;
	/** Where pi compacts. */
	compactsAt: number;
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
function afterCompacting(request: Request, plainResent: number, plainFresh: number): Comparison {
	const { payment, prices, standing, hasCache } = request;
	const kept = Math.min(KEPT_TOKENS, Math.max(0, plainResent - standing));
	const summarised = SUMMARISED_SHARE * Math.max(0, plainResent - standing - kept);
	const rest = SUMMARY_TOKENS + kept + Math.max(0, plainFresh);
	const cost =
		(summarised + rest) * prices.uncached +
		SUMMARY_TOKENS * prices.output +
		standing * (hasCache ? prices.cached : prices.uncached);
	return { saved: cost - sentOf(payment.cost), keptOut: standing + rest - sentOf(payment.tokens), hasCompacted: true };
}

export function compareWithPlainPi(request: Request, difference: Difference): Comparison {
	const { payment, prices, resent } = request;
	const sent = sentOf(payment.tokens);
	const keptOut = difference.resent + difference.fresh;
	const plainFresh = sent - resent + difference.fresh;
	if (difference.wastedOutput !== undefined) {
		// Plain pi would have given this reply in answer to the request before it.
		const saved = plainFresh * prices.uncached - sentOf(payment.cost) - difference.wastedOutput;
		return { saved, keptOut, hasCompacted: false };
	}
	// pi looks at the size of the last request. Where the real one was as large, pi did not compact for some reason.
	const plainResent = resent + difference.resent;
	if (plainResent > difference.compactsAt && resent <= difference.compactsAt)
		return afterCompacting(request, plainResent, plainFresh);
	const hits = hitShare(request, difference);
	const saved =
		difference.resent * (hits * prices.cached + (1 - hits) * prices.uncached) +
		difference.fresh * prices.uncached -
		(difference.isOurMiss ? extraCostOf(request) : 0);
	return { saved, keptOut, hasCompacted: false };
}
