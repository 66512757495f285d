import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createScratch, PATIENCE_MS, startPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { fn, map } from "./setup.ts";

const CLI = join(import.meta.dirname, "../dist/cli.js");
const modules = (count) =>
	Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/f${n}.ts`, fn(`handleOrder${n}`)]));
const optionsIn = ({ cwd, env }) => ({ cwd, env: { ...process.env, ...env } });

const run = (scratch, ...args) =>
	new Promise((resolve) =>
		execFile(process.execPath, [CLI, ...args], optionsIn(scratch), (error, stdout, stderr) =>
			resolve({ code: error?.code ?? 0, stdout, stderr }),
		),
	);

test("it prints the map that the tool does, with the command for the next page", async () => {
	const pi = await startPi({ packages: [join(import.meta.dirname, "..")], files: modules(30) });
	const { text } = await pi.call(map("src", "the order's input"));
	const { stdout, stderr } = await run(pi, "map", "src", "the", "order's", "input", "--wait");
	expect([stdout.split("\n[page")[0], stderr]).toEqual([text.split("\n[page")[0], ""]);
	expect(stdout).toContain(`[page 1 of 2 · next: pi-smart-reader map --page 2 --wait src 'the order'\\''s input']`);
	const second = await run(pi, "map", "--page", "2", "--wait", "src", "the order's input");
	expect(`${stdout}${second.stdout}`.match(/^src\/\S+/gm).sort()).toEqual(Object.keys(modules(30)).sort());
	expect(
		readdirSync(join(pi.agentDir, "pi-smart-reader/index")).filter((name) => name.endsWith(".sqlite")),
	).toHaveLength(1);
});

test.for([
	[[], 0, "[map of . · 2 files]"],
	[["orders"], 0, '[map of . for "orders" · 2 of 2 files match]'],
	[["订单".repeat(50)], 0, "0 of 2 files match]"],
	[["--help"], 0, "Usage: pi-smart-reader map"],
	[["src/gone", "x"], 2, "src/gone is not a folder"],
	[["--page", "x"], 2, "--page must be a whole number"],
	[["--page", "3"], 1, "There is no page 3"],
	[["--fast"], 2, "--fast"],
])("map %j exits with %i and says %s", async ([args, expectedCode, expected]) => {
	const { code, stdout, stderr } = await run(createScratch(modules(2)), "map", ...args);
	expect([code, code === 0 ? stdout : stderr]).toEqual([expectedCode, expect.stringContaining(expected)]);
});

test("a script called map is still outlined", async () => {
	expect((await run(createScratch({ map: "#!/usr/bin/env python\ndef go(): pass\n" }), "map")).stdout).toContain(
		"2 def go()",
	);
});

test("processes that build one index together, after another was killed at it, all get the whole answer", async () => {
	const scratch = createScratch(modules(900));
	const killed = spawn(process.execPath, [CLI, "map", "--wait"], optionsIn(scratch));
	const exited = once(killed, "exit");
	const folder = join(scratch.agentDir, "pi-smart-reader/index");
	await expect
		.poll(() => existsSync(folder) && readdirSync(folder).length, { timeout: PATIENCE_MS })
		.toBeGreaterThan(0);
	killed.kill("SIGKILL");
	await exited;
	const ask = () => run(scratch, "map", "--wait", "handleOrder77");
	const firstLines = ({ stdout }) => stdout.split("\n", 2);
	const expected = ['[map of . for "handleOrder77" · over 240 of 900 files match]', "src/f77.ts · 12 lines"];
	expect((await Promise.all([ask(), ask(), ask()])).map(firstLines)).toEqual([expected, expected, expected]);
	const alone = await ask();
	expect([firstLines(alone), alone.stdout.includes("not kept")]).toEqual([expected, false]);
});
