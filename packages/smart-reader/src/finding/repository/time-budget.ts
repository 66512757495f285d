/** How long a piece of work may go on, and who follows it. */
export interface Effort {
	/** Aborts when nobody wants the result any more. */
	signal: AbortSignal;
	/** Whether the time, or this share of it, is used up. Nothing new is started then. */
	isLate(share?: number): boolean;
	/** Aborts a little after that, and stops the parses that are still going. */
	cutOff: AbortSignal;
	/** There is no time limit. */
	hasNoDeadline: boolean;
	/** What is being done, and to how many files of how many. */
	report(doing: string, done: number, total: number): void;
}

const FINISHING_MS = 300;

/** An effort that lasts until `deadline`, a time by the clock, or without one until it is done. */
export function effortUntil(deadline: number | undefined, signal: AbortSignal, report: Effort["report"]): Effort {
	if (deadline === undefined) return { signal, isLate: () => false, cutOff: signal, hasNoDeadline: true, report };
	const [started, ms] = [performance.now(), Math.max(0, deadline - Date.now())];
	const cutOff = AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(ms) + FINISHING_MS)]);
	return {
		signal,
		isLate: (share = 1) => performance.now() - started > share * ms,
		cutOff,
		hasNoDeadline: false,
		report,
	};
}

const YIELD_EVERY_MS = 20;
let lastYield = 0;

/** For long loops. It lets the worker take its messages, such as one that cancels the work. */
export async function yieldToEventLoop({ signal }: Effort): Promise<void> {
	if (performance.now() - lastYield < YIELD_EVERY_MS) return;
	await new Promise(setImmediate);
	lastYield = performance.now();
	signal.throwIfAborted();
}
