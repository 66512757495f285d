// Lets a worker and its host call each other's functions, through birpc. The parsers' workers do not use this: their
// callers may be synchronous, and birpc delivers a result only through a promise.
import { parentPort, type ResourceLimits, type Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import { startQuietWorker } from "./start-quiet-worker.ts";

/** birpc's value for calls without a time limit. */
const NO_TIMEOUT = -1;

export interface WorkerConnection<WorkerFunctions extends object> {
	worker: Worker;
	remote: BirpcReturn<WorkerFunctions, object>;
	/** Ends the worker. Calls that are still waiting reject with an error that names the `cause`. */
	stop(cause: string): Promise<unknown>;
}

interface ConnectionOptions<WorkerFunctions> {
	/** How an error message starts, such as "The index's thread". */
	name: string;
	/** The functions that the worker can call. */
	host: object;
	/** The worker's functions whose results nobody waits for. */
	eventNames?: (keyof WorkerFunctions)[];
	resourceLimits: ResourceLimits;
	/** Called when the worker is stopped or dies, possibly more than once. */
	onEnd?(): void;
}

/** Starts a worker. `workerFile` must call `connectToHost`. */
export function connectToWorker<WorkerFunctions extends object>(
	workerFile: URL,
	{ name, host, eventNames, resourceLimits, onEnd }: ConnectionOptions<WorkerFunctions>,
): WorkerConnection<WorkerFunctions> {
	const worker = startQuietWorker(workerFile, { resourceLimits }, stop);
	const remote = createBirpc<WorkerFunctions, object>(host, {
		post: (message) => worker.postMessage(message),
		on: (listener) => worker.on("message", listener),
		eventNames,
		timeout: NO_TIMEOUT,
	});
	function stop(cause: string): Promise<unknown> {
		onEnd?.();
		remote.$close(new Error(`${name} ended: ${cause}.`));
		return worker.terminate();
	}
	return { worker, remote, stop };
}

/** In a worker: serves `functions`, and returns the host's. `eventNames` are those whose results nobody waits for. */
export function connectToHost<Host extends object>(
	functions: object,
	eventNames: (keyof Host)[],
): BirpcReturn<Host, object> {
	return createBirpc<Host, object>(functions, {
		post: (message) => parentPort?.postMessage(message),
		on: (listener) => parentPort?.on("message", listener),
		eventNames,
		timeout: NO_TIMEOUT,
	});
}
