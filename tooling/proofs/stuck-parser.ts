// Run by Bun. It prints what becomes of jobs after one parser has looped inside WebAssembly.
import { setTimeout } from "node:timers/promises";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { createParserThread } from "../../shared/src/outline/thread/parser-thread.ts";
import { isStuck } from "../../shared/src/outline/thread/stuck-parsers.ts";

const thread = createParserThread(new URL("../../shared/test/outline/unruly-worker.ts", import.meta.url));
const run = (parserId, name, ms = 60_000) =>
	thread
		.run({ parserId, name, input: null, key: crypto.randomUUID(), timeLimit: { ms, failure: "too slow" } })
		.catch((error) => error.message);

if (isMainThread) {
	const looping = await run("bad", "loopInWasm", 100);
	while (!isStuck("bad")) await setTimeout(50);
	// As the index does, with a queue of its own.
	const inWorker = await new Promise((resolve) => new Worker(import.meta.filename).on("message", resolve));
	console.log(
		JSON.stringify({ looping, again: await run("bad", "count"), inWorker, other: await run("good", "count") }),
	);
	process.exit();
} else parentPort.postMessage(await run("bad", "count"));
