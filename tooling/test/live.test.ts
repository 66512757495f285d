// `pnpm bench:live`, run as a command, with a scripted model and with a scripted player.
import { execFile } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createScratch, REPO_ROOT } from "../src/harness/vitest.ts";
import { createClock } from "../src/live/relay/clock.ts";
import { createExchange } from "../src/live/relay/exchange.ts";
import { compareSetUps } from "../src/live/report.ts";
import { readRuns } from "../src/live/runs.ts";

const HARNESS = join(REPO_ROOT, "tooling/src/harness");
const FIX = { path: "sum.js", edits: [{ oldText: "a - b", newText: "a + b" }] };

const seriesModule = (more = {}) => `export default {
	files: { "sum.js": "exports.sum = (a, b) => a + b;\\n" },
	tasks: [
		{
			prompt: "Fix sum.",
			faults: [{ file: "sum.js", original: "a + b", faulty: "a - b" }],
			checks: [
				{ name: "adds", script: 'assert.equal((await import(process.cwd() + "/sum.js")).sum(2, 1), 3)' },
				{ name: "edited", calls: (calls) => calls.some(({ tool, isError }) => tool === "edit" && !isError) },
			],
		},
		{ prompt: "Anything else?", checks: [{ name: "made a call", calls: (calls) => calls.length > 0 }] },
	],
	...${JSON.stringify(more)},
};`;

function run(program, args, { input = "", env } = {}) {
	return new Promise((resolve) => {
		const options = { env: { ...process.env, ...env } };
		const done = (error, stdout, stderr) => resolve({ failed: error !== null, output: stdout + stderr });
		execFile(program, args, options, done).stdin.end(input);
	});
}

function setUp(more) {
	const scratch = createScratch({ "tiny.mjs": seriesModule(more) });
	const out = join(scratch.cwd, "runs");
	const common = [
		join(REPO_ROOT, "tooling/src/bench/live.ts"),
		"--series",
		join(scratch.cwd, "tiny.mjs"),
		"--out",
		out,
	];
	return { out, live: (...args) => run(process.execPath, [...common, ...args], { env: scratch.env }) };
}

describe.skipIf(process.platform === "win32")("the command", () => {
	const scripted = {
		extensions: [join(HARNESS, "scripted-extension.ts"), join(HARNESS, "priced.ts")],
		agentFiles: { "script.json": JSON.stringify([[["edit", FIX]], "Fixed.", "No."]), "requests.jsonl": "" },
	};
	const MODEL = ["--model", "scripted/scripted-model"];

	test("says what the runs may cost, and starts none without consent", async () => {
		const { live, out } = setUp(scripted);
		const { failed, output } = await live(...MODEL, "--runs", "3", "--max-cost", "2");
		expect(output).toMatch(/6 runs.*about \$12.*Nothing was run/s);
		expect(failed).toBe(true);
		expect(readRuns(out)).toEqual([]);
	});

	test("runs a model with and without the packages, and checks its work", async () => {
		const { live, out } = setUp(scripted);
		const { output } = await live(...MODEL, "--yes");
		const [lean, plain] = readRuns(out);
		for (const { result } of [lean, plain]) {
			expect(result.replies).toBe(3);
			expect(result.checks.map(({ passed }) => passed)).toEqual([true, true, false]);
		}
		expect(readFileSync(join(lean.folder, "session.jsonl"), "utf8")).toContain('"bulk_read"');
		expect(readFileSync(join(plain.folder, "session.jsonl"), "utf8")).not.toContain("bulk_read");
		expect(readFileSync(join(plain.folder, "changes.diff"), "utf8")).toContain("+exports.sum = (a, b) => a + b;");
		expect(output).toContain("tiny-plain-1 failed task 2: made a call");
		expect(output).toContain(` ${Number((lean.result.cost / plain.result.cost).toFixed(3))} `);
	});

	test("stops a run that costs too much", async () => {
		const { live, out } = setUp(scripted);
		await live(...MODEL, "--yes", "--set-up", "plain", "--max-cost", "0.000001");
		const [{ result, folder }] = readRuns(out);
		expect(result.stopped).toBe("it cost over $0.000001");
		expect(readFileSync(join(folder, "session.jsonl"), "utf8")).not.toContain("Anything else?");
	});

	test("lets a player answer from a shell, and tells the player nothing of the purpose", async () => {
		const { live, out } = setUp();
		const started = await live("--model", "relay", "--set-up", "lean");
		const [, command, brief, pid] = /command (\S+) {2}brief (\S+) {2}process (\d+)/.exec(started.output);
		onTestFinished(() => {
			if (!readRuns(out)[0].result) process.kill(Number(pid));
			rmSync(dirname(command), { recursive: true, force: true, maxRetries: 5 });
		});
		const reply = (value) => run(command, ["reply"], { input: JSON.stringify(value) });

		const { output: request } = await run(command, ["show"]);
		expect(request).toMatch(/^=+ system =+\n.*"name":"bulk_read".*=+ user =+\nFix sum\.\n$/s);
		expect(request + readFileSync(brief, "utf8")).not.toMatch(/\b(lean|bench|plain)/i);
		expect(request).not.toContain(REPO_ROOT);
		expect((await reply({ calls: [{ name: "edit" }] })).output).toMatch(/^The reply was not sent.*calls\[0\]/s);
		const { output: results } = await reply({ calls: [{ tool: "edit", arguments: FIX }] });
		expect(results).toBe("======== result of edit ========\nSuccessfully replaced 1 block(s) in sum.js.\n");
		expect((await reply({ text: "Fixed." })).output).toBe("======== user ========\nAnything else?\n");
		expect((await reply({ text: "No." })).output).toMatch(/^FINISHED/);

		const [{ result }] = readRuns(out);
		expect(result).toMatchObject({ replies: 3, players: 1 });
		const { cacheRead, cacheWrite, output } = result.tokens;
		// The second and the third request each resend the first from the cache.
		expect(cacheRead).toBeGreaterThan(1.8 * cacheWrite);
		expect(result.cost).toBeCloseTo((0.05 * cacheRead + 1.25 * cacheWrite + 5 * output) / 1e6, 8);
	});
});

describe("the relay", () => {
	const user = (content) => ({ role: "user", content });
	const SAY_HELLO = { action: "reply", reply: '{"text": "Hello."}' };

	test("hands over to a new player when earlier messages have changed", async () => {
		const onNewPlayer = vi.fn();
		const { ask, serve } = createExchange("relay", onNewPlayer);
		const answered = ask([user("A secret.")]);
		await serve({ action: "show" });
		const printed = serve(SAY_HELLO);
		void ask([user("A summary."), await answered, user("Go on.")]);
		expect(await printed).toMatch(/^STOP/);
		await expect(serve(SAY_HELLO)).rejects.toThrow("you have not been shown this request");
		expect(await serve({ action: "show" })).toMatch(/^=+ user =+\nA summary\..*Hello\..*Go on\.$/s);
		expect(onNewPlayer).toHaveBeenCalledTimes(2);
	});

	test("prints a long request whole in pages, and takes no reply before all are read", async () => {
		const { ask, serve } = createExchange("relay", () => {});
		const text = `${"a line\n".repeat(5000)}${"😀".repeat(20_000)}`;
		void ask([user(text), fauxAssistantMessage("End.")]);
		const pages = [await serve({ action: "show" })];
		await expect(serve(SAY_HELLO)).rejects.toThrow("relay page 2");
		for (const [, argument] of pages[0].matchAll(/^relay page (\d+)$/gm))
			pages.push(await serve({ action: "page", argument }));
		expect(pages.every((page) => page.length < 30_000 && page.isWellFormed())).toBe(true);
		expect(pages.map((page) => page.replace(/\n-+ end of page.*/s, "")).join("")).toContain(text);
	});

	test("does not count a player's delay as a pause", async () => {
		vi.useFakeTimers({ toFake: ["Date"], now: 0 });
		onTestFinished(() => void vi.useRealTimers());
		const clock = createClock();
		await clock.waitForPlayer(Promise.resolve().then(() => vi.setSystemTime(3_600_000)));
		expect(clock.now()).toBe(10_000);
		expect(Date.now()).toBe(3_600_000);
	});
});

test("the comparison has the ratio of the means and its spread, without runs that were stopped", () => {
	const runOf = (series, setUp, cost, stopped) => ({
		plan: { series, setUp },
		result: { cost, stopped, replies: 10 * cost, checks: [{ passed: true }, { passed: setUp === "lean" }] },
	});
	const first = [runOf("a", "plain", 4), runOf("a", "plain", 6), runOf("a", "lean", 3), runOf("a", "lean", 5)];
	const second = [runOf("b", "plain", 5), runOf("b", "lean", 5), runOf("b", "lean", 1, "the model failed")];
	expect(compareSetUps([...first, ...second, runOf("c", "lean", 1)])).toEqual({
		a: { runs: "2 / 2", bill: 0.8, spread: "0.5 to 1.25", replies: "40 / 50", "checks passed": "2 / 1" },
		b: { runs: "1 / 1", bill: 1, spread: "1 to 1", replies: "50 / 50", "checks passed": "2 / 1" },
		all: { runs: "3 / 3", bill: 0.9, spread: "0.727 to 1.111", replies: "90 / 100", "checks passed": "4 / 2" },
	});
});
