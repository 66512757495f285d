// Gives tasks to workers, one at a time to each, and watches them from outside. A parser can loop where it never looks at
// a clock, so the only sure way to stop one is to end its thread. The next task gets a new worker.

import { availableParallelism } from "node:os";
import { messageOf } from "../../text/index.ts";
import { recentFailures } from "../model/cache.ts";
import { startStopwatch } from "../model/stopwatch.ts";
import { idleWorkerStoppers } from "./index.ts";
import type { Reply, Request } from "./messages.ts";
import { type RunningWorker, startWorker } from "./start-worker.ts";
import { expectToEnd, isStuck, STUCK_PARSER } from "./stuck-parsers.ts";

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
	maxWorkers: number;
	/** A worker is slow at first and takes memory, so a further one starts only for each so many tasks that wait. */
	tasksPerWorker: number;
}

export const LIMITS: Limits = {
	idleMs: 30_000,
	maxGrowthBytes: 1024 ** 3,
	// One core is left to the thread that reads the files and lays out the results.
	maxWorkers: Math.max(1, Math.min(4, availableParallelism() - 1)),
	tasksPerWorker: 24,
};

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

/** A place for one worker. */
interface Seat {
	worker?: RunningWorker;
	sent?: Sent;
}

function stopWorkerAt(seat: Seat): void {
	const ended = seat.worker?.stop();
	if (ended && seat.sent) expectToEnd(seat.sent.task.request.parserId, ended);
	seat.worker = undefined;
	seat.sent = undefined;
}

export function createJobQueue(entry: URL, { idleMs, maxGrowthBytes, maxWorkers, tasksPerWorker }: Limits): JobQueue {
	/** In order. A task stays here until it has its reply. */
	const tasks = new Set<Task>();
	const seats = Array.from({ length: maxWorkers }, (): Seat => ({}));
	/** While a request is out it watches the workers, and keeps the process alive. After that it ends the idle ones. */
	let timer: NodeJS.Timeout | undefined;
	let isWatching = false;

	const isBusy = () => seats.some(({ sent }) => sent);
	/** A task for which one worker is loading its parser can still go to another. */
	const isRunning = ({ key }: Task) => seats.some(({ sent }) => sent?.task.key === key && !sent.isLoading);

	function stopWorkers(): void {
		for (const seat of seats) stopWorkerAt(seat);
	}

	function finish(key: string, reply: Reply): void {
		for (const task of tasks) if (task.key === key && tasks.delete(task)) task.onReply(reply);
	}

	function send(seat: Seat, task: Task): void {
		seat.worker ??= startWorker(entry, (reply) => receive(seat, reply));
		const { parserId } = task.request;
		const isLoading = !seat.worker.loadedParsers.has(parserId);
		seat.worker.send(isLoading ? { parserId } : task.request);
		seat.sent = { task, isLoading, hasUsed: startStopwatch("process"), residentBytes: process.memoryUsage.rss() };
	}

	function sendNext(): void {
		for (const [index, seat] of seats.entries()) {
			for (const task of tasks) {
				const isReady = seat.worker?.loadedParsers.has(task.request.parserId);
				if (seat.sent || (!isReady && tasks.size <= index * tasksPerWorker)) break;
				try {
					if (isStuck(task.request.parserId)) finish(task.key, { failure: STUCK_PARSER });
					else if (!isRunning(task)) send(seat, task);
				} catch (error) {
					finish(task.key, { failure: `the parser's thread did not start: ${messageOf(error)}` });
				}
			}
		}
		if (isWatching && isBusy()) return;
		clearTimeout(timer);
		isWatching = isBusy();
		timer = isWatching ? setInterval(watchAll, CHECK_EVERY_MS) : setTimeout(stopWorkers, idleMs).unref();
	}

	function receive(seat: Seat, reply: Reply): void {
		const answered = seat.sent;
		const hasFailed = "failure" in reply;
		if (hasFailed && reply.mustRestart) stopWorkerAt(seat);
		seat.sent = undefined;
		if (answered?.isLoading && !hasFailed) seat.worker?.loadedParsers.add(answered.task.request.parserId);
		else if (answered) {
			// A parser that did not load says nothing about the text.
			if (hasFailed && !answered.isLoading) recentFailures.set(answered.task.key, reply.failure);
			finish(answered.task.key, reply);
		}
		sendNext();
	}

	function watch(seat: Seat): void {
		// If this thread was the busy one, a reply that came in time may still be waiting.
		if (seat.worker?.deliverReply() || !seat.sent) return;
		const { task, isLoading, hasUsed, residentBytes } = seat.sent;
		const { ms, failure } = (isLoading ? undefined : task.timeLimit) ?? LOADING;
		// Time and memory are measured for the whole process, to which every worker adds.
		const workers = seats.filter(({ worker }) => worker).length;
		if (hasUsed(ms * workers)) receive(seat, { failure, mustRestart: true });
		else if (process.memoryUsage.rss() - residentBytes > maxGrowthBytes * workers)
			receive(seat, { failure: "parsing it took too much memory", mustRestart: true });
	}

	function watchAll(): void {
		for (const seat of seats) watch(seat);
	}

	idleWorkerStoppers.add(() => {
		if (isBusy()) return;
		clearTimeout(timer);
		isWatching = false;
		stopWorkers();
	});

	return {
		add(task) {
			const failure = recentFailures.get(task.key);
			if (failure !== undefined) return task.onReply({ failure });
			tasks.add(task);
			sendNext();
		},
		cancel(task) {
			tasks.delete(task);
			const busyWithIt = seats.filter(({ sent }) => sent?.task === task);
			for (const seat of busyWithIt) stopWorkerAt(seat);
			// One Esc cancels many tasks in a row, and none of those should get a worker started for it.
			if (busyWithIt.length > 0) queueMicrotask(sendNext);
		},
		advanceBlocking() {
			seats.find(({ sent }) => sent)?.worker?.waitForReply(CHECK_EVERY_MS);
			watchAll();
		},
	};
}
