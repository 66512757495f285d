// Starts, talks to and stops one parser's worker. The worker never keeps the process alive.
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { startQuietWorker } from "../../workers/index.ts";
import type { ParserReply, ParserRequest, WorkerChannel } from "./messages.ts";

/** Over thousands of texts, V8 would let its space for new objects grow to 200 MB. This limits no text's size. */
const HEAP = { maxYoungGenerationSizeMb: 12 };

export type RunningWorker = ReturnType<typeof startWorker>;

/** If the worker dies, `onReply` gets that as a failure. */
export function startWorker(workerFile: URL, onReply: (reply: ParserReply) => void) {
	const { port1: port, port2 } = new MessageChannel();
	const replyCount = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
	const channel: WorkerChannel = { port: port2, replyCount };
	const worker = startQuietWorker(
		workerFile,
		{ workerData: channel, transferList: [port2], resourceLimits: HEAP },
		(cause) => deliver({ failure: `the parser's thread ended: ${cause}`, mustRestart: true }),
	);
	let isStopped = false;
	function deliver(reply: ParserReply): void {
		if (!isStopped) onReply(reply);
	}
	/** Hands a reply that has arrived to `onReply` now, without the event loop. Says whether there was one. */
	function deliverReply(): boolean {
		const received = receiveMessageOnPort(port);
		if (received) deliver(received.message);
		return received !== undefined;
	}
	port.on("message", deliver);
	worker.unref();
	port.unref();
	return {
		/** The ids of the parsers that the worker has loaded. */
		loadedParsers: new Set<string>(),
		send: (request: ParserRequest) => port.postMessage(request),
		deliverReply,
		/** Blocks this thread until a reply arrives, or for `ms`. */
		waitForReply(ms: number): void {
			// The count is read before the port, so that a reply that arrives between the two still ends the wait.
			const count = Atomics.load(replyCount, 0);
			if (!deliverReply()) Atomics.wait(replyCount, 0, count, ms);
		},
		/** Ends the worker, on Node even in a loop inside WebAssembly. No reply follows. Resolves once it has ended. */
		stop(): Promise<unknown> {
			isStopped = true;
			port.close();
			return worker.terminate();
		},
	};
}
