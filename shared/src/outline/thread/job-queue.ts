// Gives tasks to a worker one at a time, and watches it from outside. A parser can loop where it never looks at a
// clock, so the only sure way to stop one is to end its thread. The next task gets a new worker.

import { messageOf } from "../../text/index.ts";
import { recentFailures } from "../model/cache.ts";
import { startStopwatch } from "../model/stopwatch.ts";
import { idleWorkerStoppers } from "./index.ts";
import type { Reply, Request } from "./messages.ts";
import { type RunningWorker, startWorker } from "./start-worker.ts";

const CHECK_EVERY_MS = 50;

/** When the worker is ended, and the failure to report then. */
export interface TimeLimit {
	ms: number;
	failure: string;
}

/** Starting a worker and loading a parser do not depend on the text, and so do not count against its time. */
const LOADING: TimeLimit = { ms: 10_000, failure: "the parser did not load in time" };

export interface Limits {
	/** A worker with nothing to do for this long is ended, which is the only way for WebAssembly to return memory. */
	idleMs: number;
	/**
	 * How much the process may grow during one task. A worker's own `resourceLimits` would not do: they leave out
	 * WebAssembly's memory, and one large allocation past them aborts the whole process.
	 */
	maxGrowthBytes: number;
}

export const LIMITS: Limits = { idleMs: 30_000, maxGrowthBytes: 1024 ** 3 };

export interface Task {
	request: Request;
	/** Tasks with the same key have the same reply. */
	key: string;
	/** A task that only loads a parser has none of its own. */
	timeLimit?: TimeLimit;
	onReply(reply: Reply): void;
}

export interface JobQueue {
	add(task: Task): void;
	/** Drops a task without a reply. If the worker is busy with it, the worker is ended. */
	cancel(task: Task): void;
	/** Moves the queue on without the event loop, blocking this thread for a moment. */
	advanceBlocking(): void;
}

/** A request that the worker has not yet answered. */
interface Sent {
	task: Task;
	isLoading: boolean;
	hasUsed(ms: number): boolean;
	residentBytes: number;
}

export function createJobQueue(entry: URL, { idleMs, maxGrowthBytes }: Limits): JobQueue {
	/** In order. A task stays here until it has its reply. */
	const tasks = new Set<Task>();
	let worker: RunningWorker | undefined;
	let sent: Sent | undefined;
	/** While a request is out it watches the worker, and keeps the process alive. After that it ends an idle worker. */
	let timer: NodeJS.Timeout | undefined;

	function stopWorker(): void {
		worker?.stop();
		[worker, sent] = [undefined, undefined];
	}

	function finish(key: string, reply: Reply): void {
		for (const task of tasks) if (task.key === key && tasks.delete(task)) task.onReply(reply);
	}

	function send(task: Task): void {
		worker ??= startWorker(entry, receive);
		const { parserId } = task.request;
		const isLoading = !worker.loadedParsers.has(parserId);
		worker.send(isLoading ? { parserId } : task.request);
		sent = { task, isLoading, hasUsed: startStopwatch(), residentBytes: process.memoryUsage.rss() };
	}

	function sendNext(): void {
		for (const task of tasks) {
			if (sent) break;
			try {
				send(task);
			} catch (error) {
				finish(task.key, { failure: `the parser's thread did not start: ${messageOf(error)}` });
			}
		}
		clearTimeout(timer);
		timer = sent ? setInterval(watch, CHECK_EVERY_MS) : worker && setTimeout(stopWorker, idleMs).unref();
	}

	function receive(reply: Reply): void {
		const answered = sent;
		sent = undefined;
		const hasFailed = "failure" in reply;
		if (hasFailed && reply.mustRestart) stopWorker();
		if (answered?.isLoading && !hasFailed) worker?.loadedParsers.add(answered.task.request.parserId);
		else if (answered) {
			// A parser that did not load says nothing about the text.
			if (hasFailed && !answered.isLoading) recentFailures.set(answered.task.key, reply.failure);
			finish(answered.task.key, reply);
		}
		sendNext();
	}

	function watch(): void {
		// If this thread was the busy one, a reply that came in time may still be waiting.
		if (worker?.deliverReply() || !sent) return;
		const { task, isLoading, hasUsed, residentBytes } = sent;
		const { ms, failure } = (isLoading ? undefined : task.timeLimit) ?? LOADING;
		if (hasUsed(ms)) receive({ failure, mustRestart: true });
		else if (process.memoryUsage.rss() - residentBytes > maxGrowthBytes)
			receive({ failure: "parsing it took too much memory", mustRestart: true });
	}

	idleWorkerStoppers.add(() => {
		if (sent) return;
		clearTimeout(timer);
		stopWorker();
	});

	return {
		add(task) {
			const failure = recentFailures.get(task.key);
			if (failure !== undefined) return task.onReply({ failure });
			tasks.add(task);
			if (!sent) sendNext();
		},
		cancel(task) {
			tasks.delete(task);
			if (sent?.task !== task) return;
			stopWorker();
			// One Esc cancels many tasks in a row, and none of those should get a worker started for it.
			queueMicrotask(sendNext);
		},
		advanceBlocking() {
			worker?.waitForReply(CHECK_EVERY_MS);
			watch();
		},
	};
}
