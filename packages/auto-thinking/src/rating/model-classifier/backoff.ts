const FAILURES_BEFORE_BACKOFF = 3;
const FIRST_WAIT_MS = 60_000;
const LONGEST_WAIT_MS = 15 * 60_000;

/** Failures in a row of one classifier. */
export interface FailureStreak {
	classifier: string;
	failures: number;
	lastAt: number;
	cause: string;
}

/** How much longer the classifier is left alone. The wait doubles with each failure after the first few. */
export function backoffMsLeft(
	failureStreak: FailureStreak | undefined,
	classifier: string | null,
	now: number,
): number {
	if (failureStreak?.classifier !== classifier || failureStreak.failures < FAILURES_BEFORE_BACKOFF) return 0;
	const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (failureStreak.failures - FAILURES_BEFORE_BACKOFF));
	return Math.max(0, failureStreak.lastAt + wait - now);
}
