/** How long a piece of work may go on, and where it reports its progress. */
export interface TimeBudget {
	/** Aborts when nobody wants the result any more. */
	signal: AbortSignal;
	/** Whether the time, or this share of it, is used up. Nothing new is started then. */
	isLate(share?: number): boolean;
	/** Aborts shortly after the time is up, to stop the parses that are still running. */
	hardStop: AbortSignal;
	hasNoDeadline: boolean;
	/** What is being done, and to how many files of how many. */
	report(doing: string, done: number, total: number): void;
}

const FINISHING_MS = 300;

/** A budget that lasts until `deadline`, a `Date.now()` time. Without one, it never runs out. */
export function budgetUntil(deadline: number | undefined, { signal, report }: Pick<TimeBudget, "signal" | "report">) {
	const endless: TimeBudget = { signal, report, isLate: () => false, hardStop: signal, hasNoDeadline: true };
	if (deadline === undefined) return endless;
	const started = performance.now();
	const ms = Math.max(0, deadline - Date.now());
	const isLate = (share = 1) => performance.now() - started > share * ms;
	const hardStop = AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(ms) + FINISHING_MS)]);
	return { signal, report, isLate, hardStop, hasNoDeadline: false };
}

export const withoutDeadline = (budget: TimeBudget): TimeBudget => budgetUntil(undefined, budget);

const YIELD_EVERY_MS = 20;
let lastYield = 0;

/** Call this in long loops, so that the worker can receive messages, such as one that cancels the work. */
export async function yieldToEventLoop({ signal }: TimeBudget): Promise<void> {
	if (performance.now() - lastYield < YIELD_EVERY_MS) return;
	await new Promise(setImmediate);
	lastYield = performance.now();
	signal.throwIfAborted();
}
