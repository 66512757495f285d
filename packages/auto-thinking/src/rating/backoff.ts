const FREE_FAILURES = 3;
const FIRST_WAIT_MS = 60_000;
const LONGEST_WAIT_MS = 15 * 60_000;

/** Failures in a row of one classifier. */
export interface Streak {
	classifier: string;
	failures: number;
	lastAt: number;
	cause: string;
}

/** How much longer the classifier is left alone. The wait doubles with each failure after the first few. */
export function waitLeft(streak: Streak | undefined, classifier: string | null, now: number): number {
	if (streak?.classifier !== classifier || streak.failures < FREE_FAILURES) return 0;
	const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (streak.failures - FREE_FAILURES));
	return Math.max(0, streak.lastAt + wait - now);
}
