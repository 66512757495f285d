// The messages between a parser's worker and the thread that owns it. They do not go through birpc, because the
// library's synchronous calls must receive a reply without the event loop. A result travels as JSON, which is quicker
// to read than a structured clone of many small objects, and whose size can be checked first.
import type { MessagePort } from "node:worker_threads";

/** A worker's jobs by name. Each takes a loaded parser and plain data, and returns plain data. */
export type Jobs<Parser = never> = Record<string, (parser: Parser, input: never) => unknown>;

/** What a worker is started with. */
export interface WorkerChannel {
	port: MessagePort;
	/** Shared memory that counts the replies, so that a caller that blocks can sleep until the next one. */
	replyCount: Int32Array;
}

export interface ParserRequest {
	parserId: string;
	/** Without a job, the worker only loads the parser. */
	job?: { name: string; input: unknown };
}

export type ParserReply =
	| { resultJson: string }
	/** With `mustRestart`, the failure may have corrupted the worker's memory. */
	| { failure: string; mustRestart?: boolean };
