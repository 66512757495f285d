// Calls to a worker's jobs, typed like the functions that they run. Nothing starts before the first call.
import { OutlineError } from "../model/entry.ts";
import { createJobQueue, LIMITS, type Task, type TimeLimit } from "./job-queue.ts";
import type { Jobs, ParserReply } from "./messages.ts";

export interface JobCall<Served extends Jobs, Name extends keyof Served & string> {
	parserId: string;
	name: Name;
	input: Parameters<Served[Name]>[1];
	/** Calls with the same key have the same result, so they share one run, and also a recent failure. */
	key: string;
	timeLimit: TimeLimit;
}

/** Each method fails with an `OutlineError`. */
export interface ParserThread<Served extends Jobs> {
	/** Rejects at once, with the signal's reason, when that aborts. */
	run<Name extends keyof Served & string>(
		call: JobCall<Served, Name>,
		signal?: AbortSignal,
	): Promise<ReturnType<Served[Name]>>;
	/** Like `run`, for a synchronous caller, whose thread sleeps meanwhile. In pi this would freeze the screen. */
	runBlocking<Name extends keyof Served & string>(call: JobCall<Served, Name>): ReturnType<Served[Name]>;
	/** Loads a parser ahead of its first use. */
	load(parserId: string): Promise<void>;
}

function resultJsonOf(reply: ParserReply): string {
	if ("failure" in reply) throw new OutlineError(reply.failure);
	return reply.resultJson;
}

/** `entry` is a file that calls `serveJobs`. */
export function createParserThread<Served extends Jobs>(entry: URL, limits = LIMITS): ParserThread<Served> {
	const queue = createJobQueue(entry, limits);

	function taskOf<Name extends keyof Served & string>(call: JobCall<Served, Name>): Omit<Task, "onReply"> {
		const { parserId, name, input, key, timeLimit } = call;
		return { request: { parserId, job: { name, input } }, key, timeLimit };
	}

	function replyTo(details: Omit<Task, "onReply">, signal?: AbortSignal): Promise<ParserReply> {
		return new Promise((resolve, reject) => {
			signal?.throwIfAborted();
			function onReply(reply: ParserReply): void {
				signal?.removeEventListener("abort", onAbort);
				resolve(reply);
			}
			function onAbort(): void {
				queue.cancel(task);
				reject(signal?.reason);
			}
			const task = { ...details, onReply };
			signal?.addEventListener("abort", onAbort, { once: true });
			queue.add(task);
		});
	}

	return {
		run: async (call, signal) => JSON.parse(resultJsonOf(await replyTo(taskOf(call), signal))),
		runBlocking(call) {
			const replies: ParserReply[] = [];
			queue.add({ ...taskOf(call), onReply: (reply) => replies.push(reply) });
			while (!replies[0]) queue.advanceBlocking();
			return JSON.parse(resultJsonOf(replies[0]));
		},
		async load(parserId) {
			resultJsonOf(await replyTo({ request: { parserId }, key: `load:${parserId}` }));
		},
	};
}
