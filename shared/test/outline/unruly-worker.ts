// A worker whose jobs do all that a parser can do wrong.
import { threadId } from "node:worker_threads";
import { ParserCrash } from "../../src/outline/model/entry.ts";
import { serveJobs } from "../../src/outline/thread/serve-jobs.ts";

/** A WebAssembly module whose start function is `loop br 0 end`. */
const ENDLESS = Buffer.from("0061736d01000000010401600000030201000801000a0901070003400c000b0b", "hex");

const jobs = {
	threadId: () => threadId,
	count: () => ++runs,
	loopInWasm: () => new WebAssembly.Instance(new WebAssembly.Module(ENDLESS)),
	loopInRegExp: () => /(a+)+b/.test("a".repeat(100)),
	exit: () => process.exit(3),
	crash() {
		console.error("Aborted()");
		throw new ParserCrash("it crashed");
	},
	fillMemory() {
		const kept = Array.from({ length: 30 }, () => Buffer.alloc(10_000_000, 1));
		while (kept.length > 0);
	},
	wait: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50),
	waitForEver: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
	answerAtLength: () => "a".repeat(40_000_000),
};
let runs = 0;

serveJobs(async (id) => {
	if (id === "missing") throw new Error("no such grammar");
	return id;
}, jobs);
