// The worker's side: it answers one request at a time.
import { workerData } from "node:worker_threads";
import { messageOf } from "../../text/index.ts";
import { OutlineError, ParserCrash } from "../model/entry.ts";
import type { Jobs, ParserReply, ParserRequest, WorkerChannel } from "./messages.ts";

/** The host parses a result's JSON in one step, so this size bounds how long the host is blocked. */
const MAX_RESULT_CHARS = 32 * 1024 * 1024;

export function serveJobs<Parser>(loadParser: (id: string) => Promise<Parser>, jobs: Jobs<Parser>): void {
	const { port, replyCount }: WorkerChannel = workerData;
	const parsers = new Map<string, Parser>();

	async function answer({ parserId, job }: ParserRequest): Promise<ParserReply> {
		const parser = parsers.get(parserId) ?? (await loadParser(parserId));
		parsers.set(parserId, parser);
		if (!job) return { resultJson: "null" };
		// The sender's types have checked the input against this job.
		const input = job.input as never;
		const resultJson = JSON.stringify(jobs[job.name]?.(parser, input));
		return resultJson.length > MAX_RESULT_CHARS ? { failure: "its outline is too large" } : { resultJson };
	}

	port.on("message", async (request: ParserRequest) => {
		const reply = await answer(request).catch(
			(error: unknown): ParserReply => ({
				failure: messageOf(error),
				mustRestart: error instanceof ParserCrash || !(error instanceof OutlineError),
			}),
		);
		port.postMessage(reply);
		// Wakes a host that is blocked in `waitForReply`.
		Atomics.add(replyCount, 0, 1);
		Atomics.notify(replyCount, 0);
	});
}
