// A glob becomes a regular expression, and some of those backtrack for hours on one name. Only `node:vm`'s time-out
// can stop a regular expression that is running.
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Context, createContext, Script } from "node:vm";
import { hasErrorCode } from "../../text/index.ts";

/** The longest that one attempt may hold up pi's screen. */
const TIME_OUT_MS = 80;
/** Work that is going well pauses this often, so that a time-out always means one slow item. */
const PAUSE_AFTER_MS = 20;
/** A long .gitignore is compiled during its first matches, so a timed-out attempt still makes progress for the next. */
const MAX_ATTEMPTS = 5;

let sandbox: { context: Context; script: Script } | undefined;

/** Lets pi read its keys and draw its screen. It takes two turns of the event loop to be sure that input is read. */
export async function pause(): Promise<void> {
	await nextTurn();
	await nextTurn();
}

/** Not every runtime measures CPU time by thread. The process's time also includes that of its workers. */
const cpuUsage = process.threadCpuUsage ?? process.cpuUsage;

/** Whether `work` finished before the time-out. */
function attempt(work: () => void): boolean {
	sandbox ??= { context: createContext(), script: new Script("work()") };
	const { context, script } = sandbox;
	const usageBefore = cpuUsage();
	context.work = work;
	try {
		for (;;) {
			try {
				script.runInContext(context, { timeout: TIME_OUT_MS });
				return true;
			} catch (error) {
				if (!hasErrorCode(error, "ERR_SCRIPT_EXECUTION_TIMEOUT")) throw error;
				// On a busy machine the time can pass while pi waits for a processor. The work is then simply run again.
				const { user, system } = cpuUsage(usageBefore);
				if ((user + system) / 1000 >= TIME_OUT_MS / 2) return false;
			}
		}
	} finally {
		context.work = undefined;
	}
}

/**
 * Runs `work`, and stops it if it takes too long. It may be stopped anywhere and run again, so it must do no harm
 * when it is repeated. Each call starts a thread, which takes far longer than a match: match many names in one call.
 */
export function finishesInTime(work: () => void): boolean {
	// Collecting garbage or paging memory in can use up one attempt, however little the work is, so it gets two.
	return attempt(work) || attempt(work);
}

/**
 * Runs `work` on each item, with pauses in which pi can draw its screen and notice Esc. When an item cannot be done in
 * time, `onTooSlow` must either throw or take the slow part out of `work`, and the item is then tried again.
 */
export async function forEachInTime<Item>(
	items: readonly Item[],
	work: (item: Item) => void,
	onTooSlow: (item: Item) => void,
	signal?: AbortSignal,
): Promise<void> {
	let done = 0;
	let failedAttempts = 0;
	function workUntilPause(): void {
		const pauseAt = performance.now() + PAUSE_AFTER_MS;
		for (let item = items[done]; item !== undefined; item = items[done]) {
			work(item);
			done++;
			failedAttempts = 0;
			if (performance.now() > pauseAt) return;
		}
	}
	while (done < items.length) {
		const hasTimedOut = !attempt(workUntilPause);
		const unfinished = items[done];
		if (unfinished === undefined) return;
		if (hasTimedOut && ++failedAttempts >= MAX_ATTEMPTS) {
			failedAttempts = 0;
			onTooSlow(unfinished);
		}
		await pause();
		signal?.throwIfAborted();
	}
}
