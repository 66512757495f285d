// Gives tasks to workers, one at a time to each, and checks their time and memory from outside. A parser can loop
// without checking its deadline, so the only sure way to stop it is to end its thread. The next task gets a new worker.

import { availableParallelism } from "node:os";
import { messageOf } from "../../text/index.ts";
import { recentFailures } from "../model/cache.ts";
import { startStopwatch } from "../model/stopwatch.ts";
import { idleWorkerStoppers } from "./index.ts";
import type { ParserReply, ParserRequest } from "./messages.ts";
import { type RunningWorker, startWorker } from "./start-worker.ts";
import { expectToEnd, isStuck, STUCK_PARSER } from "./stuck-parsers.ts";

/** After how much processor time the worker is ended, and the failure to report then. */
export interface TimeLimit {
	ms: number;
	failure: string;
}

/** Starting a worker and loading a parser have their own limit, and do not count against the text's time. */
const LOADING_LIMIT: TimeLimit = { ms: 10_000, failure: "the parser did not load in time" };

export const LIMITS = {
	/** How often a running task's time and memory are checked. */
	checkEveryMs: 50,
	/** A worker with nothing to do for this long is ended, which is the only way for WebAssembly to return memory. */
	idleMs: 30_000,
	/**
	 * How much the process may grow during one task. A worker's own `resourceLimits` would not do: they leave out
	 * WebAssembly's memory, and one large allocation past them aborts the whole process.
	 */
	maxGrowthBytes: 1024 ** 3,
	/** One core is left to the thread that reads the files and lays out the results. */
	maxWorkers: Math.max(1, Math.min(4, availableParallelism() - 1)),
	/** A new worker is slow and takes memory, so another starts only when this many tasks wait for each worker. */
	tasksPerWorker: 24,
};

export interface Task {
	request: ParserRequest;
	/** Tasks with the same key have the same reply. */
	key: string;
	/** Absent for a task that only loads a parser. */
	timeLimit?: TimeLimit;
	onReply(reply: ParserReply): void;
}

/** A request that the worker has not yet answered. */
interface PendingRequest {
	task: Task;
	isLoading: boolean;
	/** Whether the process has used this much processor time since the request was sent. */
	hasUsed(ms: number): boolean;
	rssAtStart: number;
}

/** One place in the pool. Its worker is started on demand, and replaced after it is ended. */
interface WorkerSlot {
	worker?: RunningWorker;
	pending?: PendingRequest;
}

/** Until the first reading, no growth counts as too much. */
let lastResidentBytes = Number.NaN;

function residentBytes(): number {
	try {
		lastResidentBytes = process.memoryUsage.rss();
	} catch {
		// This fails now and then under Bun, and an error in a timer would end pi. The last reading stands in.
	}
	return lastResidentBytes;
}

function stopWorkerIn(slot: WorkerSlot): void {
	const ended = slot.worker?.stop();
	if (ended && slot.pending) expectToEnd(slot.pending.task.request.parserId, ended);
	slot.worker = undefined;
	slot.pending = undefined;
}

export function createJobQueue(workerFile: URL, limits: typeof LIMITS) {
	const { checkEveryMs, idleMs, maxGrowthBytes, maxWorkers, tasksPerWorker } = limits;
	/** The waiting and running tasks, in order. A task stays here until it has its reply. */
	const tasks = new Set<Task>();
	const slots = Array.from({ length: maxWorkers }, (): WorkerSlot => ({}));
	/** While `isWatching`, this timer checks the busy workers and keeps the process alive. Otherwise it ends idle ones. */
	let timer: NodeJS.Timeout | undefined;
	let isWatching = false;

	const isBusy = () => slots.some(({ pending }) => pending);
	/** A task does not count as running while a worker only loads its parser, so another worker may take it. */
	const isRunning = ({ key }: Task) => slots.some(({ pending }) => pending?.task.key === key && !pending.isLoading);

	function stopWorkers(): void {
		for (const slot of slots) stopWorkerIn(slot);
	}

	function finish(key: string, reply: ParserReply): void {
		for (const task of tasks) if (task.key === key && tasks.delete(task)) task.onReply(reply);
	}

	function send(slot: WorkerSlot, task: Task): void {
		slot.worker ??= startWorker(workerFile, (reply) => receive(slot, reply));
		const { parserId } = task.request;
		const isLoading = !slot.worker.loadedParsers.has(parserId);
		slot.worker.send(isLoading ? { parserId } : task.request);
		slot.pending = { task, isLoading, hasUsed: startStopwatch("process"), rssAtStart: residentBytes() };
	}

	function sendNext(): void {
		for (const [index, slot] of slots.entries()) {
			for (const task of tasks) {
				const hasParser = slot.worker?.loadedParsers.has(task.request.parserId);
				// The first slot (index 0) always loads a parser. Each further slot does so only if the queue is long enough.
				const isWorthLoading = tasks.size > index * tasksPerWorker;
				if (slot.pending || !(hasParser || isWorthLoading)) break;
				try {
					if (isStuck(task.request.parserId)) finish(task.key, { failure: STUCK_PARSER });
					else if (!isRunning(task)) send(slot, task);
				} catch (error) {
					finish(task.key, { failure: `the parser's thread did not start: ${messageOf(error)}` });
				}
			}
		}
		if (isWatching && isBusy()) return;
		clearTimeout(timer);
		isWatching = isBusy();
		timer = isWatching ? setInterval(watchAll, checkEveryMs) : setTimeout(stopWorkers, idleMs).unref();
	}

	function receive(slot: WorkerSlot, reply: ParserReply): void {
		const answered = slot.pending;
		const hasFailed = "failure" in reply;
		if (hasFailed && reply.mustRestart) stopWorkerIn(slot);
		slot.pending = undefined;
		if (answered?.isLoading && !hasFailed) slot.worker?.loadedParsers.add(answered.task.request.parserId);
		else if (answered) {
			// A failure to load the parser is not the text's fault, so it is not remembered.
			if (hasFailed && !answered.isLoading) recentFailures.set(answered.task.key, reply.failure);
			finish(answered.task.key, reply);
		}
		sendNext();
	}

	function watch(slot: WorkerSlot): void {
		// If this thread was busy, a reply that came in time may still be waiting to be read.
		if (slot.worker?.deliverReply() || !slot.pending) return;
		const { task, isLoading, hasUsed, rssAtStart } = slot.pending;
		const { ms, failure } = (isLoading ? undefined : task.timeLimit) ?? LOADING_LIMIT;
		// Time and memory are measured for the whole process, so the limits grow with the number of workers.
		const workers = slots.filter(({ worker }) => worker).length;
		if (hasUsed(ms * workers)) receive(slot, { failure, mustRestart: true });
		else if (residentBytes() - rssAtStart > maxGrowthBytes * workers)
			receive(slot, { failure: "parsing it took too much memory", mustRestart: true });
	}

	function watchAll(): void {
		for (const slot of slots) watch(slot);
	}

	idleWorkerStoppers.add(() => {
		if (isBusy()) return;
		clearTimeout(timer);
		isWatching = false;
		stopWorkers();
	});

	return {
		add(task: Task) {
			const failure = recentFailures.get(task.key);
			if (failure !== undefined) return task.onReply({ failure });
			tasks.add(task);
			sendNext();
		},
		/** Drops a task without a reply. If a worker is busy with the task, that worker is ended. */
		cancel(task: Task): void {
			tasks.delete(task);
			const busySlots = slots.filter(({ pending }) => pending?.task === task);
			for (const slot of busySlots) stopWorkerIn(slot);
			// One Esc cancels many tasks in a row, and none of those should get a worker started for it.
			if (busySlots.length > 0) queueMicrotask(sendNext);
		},
		/** Moves the queue on without the event loop, blocking this thread for a moment. */
		advanceBlocking(): void {
			slots.find(({ pending }) => pending)?.worker?.waitForReply(checkEveryMs);
			watchAll();
		},
	};
}
