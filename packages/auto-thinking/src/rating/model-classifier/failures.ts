// Counts a model classifier's failures, so that a server that is down does not delay every prompt.
import { MINUTE_MS } from "@pi-lean/core/text";

const FAILURES_BEFORE_BACKOFF = 3;
const FIRST_WAIT_MS = MINUTE_MS;
const LONGEST_WAIT_MS = 15 * MINUTE_MS;

/** One classifier's failures since it last gave a rating. */
interface Streak {
	classifier: string;
	count: number;
	lastAt: number;
	lastCause: string;
}

export interface FailureTracker {
	/** Returns how many times in a row the classifier has now failed. */
	add(classifier: string, cause: string): number;
	clear(): void;
	/** How much longer the classifier is not to be asked. The wait doubles with each failure after the first few. */
	backoffMsLeft(classifier: string | null): number;
	/** Lines for the status. There are none while the classifier works. */
	describe(classifier: string | null): string[];
}

export function trackClassifierFailures(): FailureTracker {
	let streak: Streak | undefined;

	function backoffMsLeft(classifier: string | null): number {
		if (streak?.classifier !== classifier || streak.count < FAILURES_BEFORE_BACKOFF) return 0;
		const waitMs = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (streak.count - FAILURES_BEFORE_BACKOFF));
		return Math.max(0, streak.lastAt + waitMs - Date.now());
	}

	return {
		backoffMsLeft,
		add(classifier, cause) {
			const count = 1 + (streak?.classifier === classifier ? streak.count : 0);
			streak = { classifier, count, lastAt: Date.now(), lastCause: cause };
			return count;
		},
		clear() {
			streak = undefined;
		},
		describe(classifier) {
			const seconds = Math.ceil(backoffMsLeft(classifier) / 1000);
			return [
				...(streak ? [`Last failure (${streak.count} in a row): ${streak.lastCause}`] : []),
				...(seconds > 0 ? [`Backing off for ${seconds} s more. /auto-thinking on tries again at once.`] : []),
			];
		},
	};
}
