// One worker, from its start to its end. It never keeps the process alive, and nothing that it does reaches the host.
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { messageOf } from "../../text/index.ts";
import type { ParserReply, ParserRequest, WorkerChannel } from "./messages.ts";

export interface RunningWorker {
	/** The ids of the parsers that it has in memory. */
	loadedParsers: Set<string>;
	send(request: ParserRequest): void;
	/** Hands a reply that has arrived to `onReply` now, without the event loop. Says whether there was one. */
	deliverReply(): boolean;
	/** Blocks this thread until a reply arrives, or for `ms`. */
	waitForReply(ms: number): void;
	/** Ends it wherever it is, on Node even in a loop inside WebAssembly. No reply follows. Resolves once it has ended. */
	stop(): Promise<unknown>;
}

/** If the worker dies, `onReply` gets that as a failure. */
export function startWorker(entry: URL, onReply: (reply: ParserReply) => void): RunningWorker {
	const { port1: port, port2 } = new MessageChannel();
	const replyCount = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
	const worker = new Worker(entry, {
		workerData: { port: port2, replyCount } satisfies WorkerChannel,
		transferList: [port2],
		// The host's flags are not meant for this file, and some, such as --input-type, would keep it from starting.
		execArgv: [],
		// A crashing grammar prints, which would garble pi's screen or its RPC stream. These streams are never read.
		stdout: true,
		stderr: true,
		// Over thousands of texts, V8 would let this space for new objects grow to 200 MB. It limits no text.
		resourceLimits: { maxYoungGenerationSizeMb: 12 },
	});
	let isStopped = false;
	function deliver(reply: ParserReply): void {
		if (!isStopped) onReply(reply);
	}
	function deliverReply(): boolean {
		const received = receiveMessageOnPort(port);
		if (received) deliver(received.message);
		return received !== undefined;
	}
	const died = (cause: string) => deliver({ failure: `the parser's thread ended: ${cause}`, mustRestart: true });
	worker.on("error", (error) => died(messageOf(error)));
	worker.on("exit", (code) => died(`exit code ${code}`));
	port.on("message", deliver);
	worker.unref();
	port.unref();
	return {
		loadedParsers: new Set(),
		send: (request) => port.postMessage(request),
		deliverReply,
		waitForReply(ms) {
			// The count is read first, so that a reply that comes just after the look at the port still ends the wait.
			const count = Atomics.load(replyCount, 0);
			if (!deliverReply()) Atomics.wait(replyCount, 0, count, ms);
		},
		stop() {
			isStopped = true;
			port.close();
			return worker.terminate();
		},
	};
}
