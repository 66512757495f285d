import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { OutlineError, outlineCache } from "../../src/outline/index.ts";
import { LIMITS } from "../../src/outline/thread/job-queue.ts";
import { createParserThread } from "../../src/outline/thread/parser-thread.ts";

// These tests start dozens of workers, and a bundle starts several times as quickly as its source.
const outDir = mkdtempSync(join(tmpdir(), "pi-lean-worker-"));
afterAll(() => rmSync(outDir, { recursive: true }));
await build({
	configFile: false,
	logLevel: "error",
	ssr: { noExternal: true },
	build: {
		ssr: join(import.meta.dirname, "unruly-worker.ts"),
		outDir,
		rolldownOptions: { output: { entryFileNames: "worker.mjs" } },
	},
});
const ENTRY = pathToFileURL(join(outDir, "worker.mjs"));
/** Longer than a test may take, so a job with this limit that ends was ended by something else. */
const NEVER = 3_600_000;

const call = (name, ms = NEVER, key = randomUUID()) => ({
	parserId: "any",
	name,
	input: null,
	key,
	timeLimit: { ms, failure: "too slow" },
});

describe.for(["run", "runBlocking"])("%s", (method) => {
	function start(limits) {
		const thread = createParserThread(ENTRY, { ...LIMITS, checkEveryMs: 5, ...limits });
		return async (each) => thread[method](each);
	}

	test.for([
		["loopInWasm", 1, "too slow"],
		["loopInRegExp", 1, "too slow"],
		["crash", NEVER, "it crashed"],
		["fillMemory", NEVER, "parsing it took too much memory"],
		// A caller that blocks hears nothing from the event loop, so it waits for the time limit.
		method === "run" ? ["exit", NEVER, "the parser's thread ended: exit code 3"] : ["exit", 1, "too slow"],
	])("%s costs that job, and the next gets a new worker", async ([name, ms, cause]) => {
		const run = start({ maxGrowthBytes: 100_000_000 });
		const first = await run(call("threadId"));
		expect(await run(call("threadId"))).toBe(first);
		await expect(run(call(name, ms))).rejects.toThrow(new OutlineError(cause));
		expect(await run(call("threadId"))).toBeGreaterThan(first);
	});

	test("if the system fails to tell the memory in use, jobs go on and are still limited", async () => {
		const { rss } = process.memoryUsage;
		let asked = 0;
		const spy = vi.spyOn(process.memoryUsage, "rss").mockImplementation(() => {
			if (asked++ % 2 === 0) throw new Error("Failed to get memory usage.");
			return rss();
		});
		onTestFinished(() => spy.mockRestore());
		const run = start({ maxGrowthBytes: 100_000_000 });
		expect(await run(call("count"))).toBe(1);
		await expect(run(call("fillMemory"))).rejects.toThrow("too much memory");
	});

	test("a failure is remembered, until the cache is cleared", async () => {
		const [run, key] = [start(), randomUUID()];
		await expect(run(call("loopInWasm", 1, key))).rejects.toThrow("too slow");
		await expect(run(call("count", NEVER, key))).rejects.toThrow("too slow");
		outlineCache.clear();
		expect(await run(call("count", NEVER, key))).toBe(1);
	});

	test("a parser that does not load is not held against the text", async () => {
		const [run, each] = [start(), call("count")];
		await expect(run({ ...each, parserId: "missing" })).rejects.toThrow("no such grammar");
		expect(await run(each)).toBe(1);
	});

	test("a huge result is refused in the worker", async () => {
		await expect(start()(call("answerAtLength"))).rejects.toThrow("its outline is too large");
	});

	test("an idle worker ends, and the next job starts another", async () => {
		const run = start({ idleMs: 10 });
		const first = await run(call("threadId"));
		await setTimeout(20);
		expect(await run(call("threadId"))).toBeGreaterThan(first);
	});
});

test("aborting stops the running job and drops a waiting one, and other callers' jobs go on", async () => {
	const [thread, esc] = [createParserThread(ENTRY), new AbortController()];
	const endless = call("loopInWasm");
	await thread.load("any");
	const jobs = [thread.run(endless, esc.signal), thread.run(call("count"), esc.signal), thread.run(call("count"))];
	await setTimeout(50);
	esc.abort(new Error("Esc"));
	const results = await Promise.allSettled(jobs);
	expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual(["Esc", "Esc", 1]);
	expect(await thread.run({ ...endless, name: "count" })).toBe(2);
	await expect(thread.run(call("count"), esc.signal)).rejects.toThrow("Esc");
});

test("calls with one key share one run, and a blocking call can come between others", async () => {
	const [thread, same] = [createParserThread(ENTRY), call("count")];
	const both = Promise.all([thread.run(same), thread.run(same)]);
	expect(thread.runBlocking(call("count"))).toBe(2);
	expect(await both).toEqual([1, 1]);
});

test("a batch is shared among workers, so that one that hangs holds up no other job", async () => {
	const [thread, esc] = [
		createParserThread(ENTRY, { ...LIMITS, maxWorkers: 2, tasksPerWorker: 3 }),
		new AbortController(),
	];
	const few = await Promise.all([1, 2, 3].map(() => thread.run(call("threadId"))));
	expect(new Set(few).size).toBe(1);
	const endless = thread.run(call("loopInWasm"), esc.signal).catch(({ message }) => message);
	const many = await Promise.all(Array.from({ length: 20 }, () => thread.run(call("threadId"))));
	expect([...new Set(many)]).toEqual([expect.toSatisfy((id) => id > few[0])]);
	esc.abort(new Error("Esc"));
	expect(await endless).toBe("Esc");
});

test("a worker whose file is gone is an error, and no crash", async () => {
	const thread = createParserThread(new URL("./gone-worker.ts", import.meta.url));
	await expect(thread.run(call("count"))).rejects.toThrow(/^the parser's thread ended: .*gone-worker/);
});

test("a worker neither keeps the process alive nor prints, and the host's flags do not reach it", () => {
	const script = `
		import { createParserThread } from "${new URL("../../src/outline/thread/parser-thread.ts", import.meta.url)}";
		const thread = createParserThread(new URL("${ENTRY}"), { ...${JSON.stringify(LIMITS)}, idleMs: ${NEVER} });
		await thread.run(${JSON.stringify(call("crash"))}).catch(() => {});
		console.log(await thread.run(${JSON.stringify(call("count"))}));`;
	const options = { input: script, encoding: "utf8", timeout: 50_000 };
	const ended = spawnSync(process.execPath, ["--no-warnings", "--input-type=module"], options);
	expect(ended).toMatchObject({ status: 0, stdout: "1\n", stderr: "" });
});

test("waiting for a processor does not count against a job's time, until the clock shows ten times the limit", async () => {
	const thread = createParserThread(ENTRY, { ...LIMITS, checkEveryMs: 5 });
	await thread.load("any");
	const clock = vi.spyOn(performance, "now");
	onTestFinished(() => clock.mockRestore());
	function runWhileClockJumps(name, ms) {
		clock.mockReturnValue(0);
		const result = thread.run(call(name));
		clock.mockReturnValue(ms);
		return result;
	}
	expect(await runWhileClockJumps("wait", 9 * NEVER)).toBe("timed-out");
	await expect(runWhileClockJumps("waitForEver", 11 * NEVER)).rejects.toThrow("too slow");
});
