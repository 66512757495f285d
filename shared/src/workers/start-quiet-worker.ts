import { Worker, type WorkerOptions } from "node:worker_threads";
import { messageOf } from "../text/index.ts";

/** Starts a worker thread that cannot disturb pi. `onEnd` gets the cause when the worker fails or exits. */
export function startQuietWorker(entry: URL, options: WorkerOptions, onEnd: (cause: string) => void): Worker {
	const worker = new Worker(entry, {
		...options,
		// The host's flags are not meant for the worker, and some, such as --input-type, would keep it from starting.
		execArgv: [],
		// What a worker prints would garble pi's screen or its RPC stream. These streams are never read.
		stdout: true,
		stderr: true,
	});
	worker.on("error", (error) => onEnd(messageOf(error)));
	worker.on("exit", (code) => onEnd(`exit code ${code}`));
	return worker;
}
