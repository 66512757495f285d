// Calls to a worker's jobs, typed like the functions that they run. Nothing starts before the first call.
import { OutlineError } from "../model/entry.ts";
import { createJobQueue, LIMITS, type Task, type TimeLimit } from "./job-queue.ts";
import type { Jobs, ParserReply } from "./messages.ts";

export interface JobCall<Served extends Jobs, Name extends keyof Served & string> {
	parserId: string;
	name: Name;
	input: Parameters<Served[Name]>[1];
	/** Calls with the same key have the same result, so they share one job, and also a recent failure. */
	key: string;
	timeLimit: TimeLimit;
}

function resultOf(reply: ParserReply) {
	if ("failure" in reply) throw new OutlineError(reply.failure);
	return JSON.parse(reply.resultJson);
}

/** `workerFile` must call `serveJobs`. Each of the returned methods fails with an `OutlineError`. */
export function createParserThread<Served extends Jobs>(workerFile: URL, limits = LIMITS) {
	type JobName = keyof Served & string;
	const queue = createJobQueue(workerFile, limits);

	function taskOf<Name extends JobName>({ parserId, name, input, key, timeLimit }: JobCall<Served, Name>) {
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
		/** Rejects at once, with the signal's reason, when that aborts. */
		async run<Name extends JobName>(
			call: JobCall<Served, Name>,
			signal?: AbortSignal,
		): Promise<ReturnType<Served[Name]>> {
			return resultOf(await replyTo(taskOf(call), signal));
		},
		/** Like `run`, for a synchronous caller, whose thread sleeps meanwhile. In pi this would freeze the screen. */
		runBlocking<Name extends JobName>(call: JobCall<Served, Name>): ReturnType<Served[Name]> {
			const replies: ParserReply[] = [];
			queue.add({ ...taskOf(call), onReply: (reply) => replies.push(reply) });
			while (!replies[0]) queue.advanceBlocking();
			return resultOf(replies[0]);
		},
		/** Loads a parser ahead of its first use. */
		async load(parserId: string): Promise<void> {
			resultOf(await replyTo({ request: { parserId }, key: `load:${parserId}` }));
		},
	};
}
