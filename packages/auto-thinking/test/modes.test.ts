// pi's own command, with the main model on loopback too: the level is read from its HTTP request.
import { join } from "node:path";
import { createScratch, openRpc, openTerminal, PATIENCE_MS, runPi } from "@pi-lean/tooling/testing";
import { expect, test, vi } from "vitest";
import { ratingIn, serve } from "./server.ts";
import { BUILT, CONFIG, modelsOn } from "./setup.ts";

const ARGS = ["-e", BUILT, "--model", "main/big"];
const TRIVIAL = "rename foo to bar in utils.py";

async function prepare(config, answer) {
	const [scratch, main, judge] = [createScratch(), await serve(() => "Answered."), await serve(answer)];
	const providers = { main: modelsOn(main, { id: "big", reasoning: true }), judge: modelsOn(judge, { id: "small" }) };
	scratch.write({ [join(scratch.agentDir, "models.json")]: JSON.stringify({ providers }) });
	if (config) scratch.write({ [join(scratch.agentDir, CONFIG)]: JSON.stringify(config) });
	return { scratch, judge, levels: () => main.requests.map((body) => body.reasoning_effort) };
}

test.for([
	[["-p"], undefined, "medium"],
	[["--mode", "json"], { maxLevel: "high" }, "medium"],
	[["-p"], { classifier: "builtin" }, "low"],
	[["--mode", "json"], { classifier: "builtin" }, "low"],
	[["--thinking", "high", "-p"], { classifier: "builtin" }, "high"],
	[["--model", "main/big:high", "-p"], { classifier: "builtin" }, "high"],
])("pi %j with the config %j sends %s", async ([args, config, level]) => {
	const { scratch, levels } = await prepare(config);
	await runPi(scratch, [...ARGS, ...args, TRIVIAL]);
	expect(levels()).toEqual([level]);
});

test("a level in --models pauses it too", async () => {
	const { scratch, levels } = await prepare({ classifier: "builtin" });
	await runPi(scratch, ["-e", BUILT, "--models", "main/big:high", "-p", TRIVIAL]);
	expect(levels()).toEqual(["high"]);
});

test("over RPC it works without a config, and --thinking pauses it until on", async () => {
	const { scratch, levels } = await prepare();
	const rpc = await openRpc(scratch, [...ARGS, "--thinking", "high"]);
	await rpc.run(TRIVIAL);
	expect(await rpc.command("/auto-thinking")).toContain("paused because the command line set the level");
	await rpc.command("/auto-thinking on");
	await rpc.run(TRIVIAL);
	await rpc.send({ type: "set_thinking_level", level: "medium" });
	await rpc.run(TRIVIAL);
	expect(levels()).toEqual(["high", "low", "medium"]);
});

test("in the TUI: the footer, and Esc, /reload and /new during a classification", async () => {
	const waiting = [];
	const holds = (body) => new Promise((resolve) => waiting.push(() => resolve(ratingIn(body))));
	const { scratch, judge, levels } = await prepare({ classifier: "judge/small", timeoutMs: 600_000 }, holds);
	const terminal = openTerminal(scratch, ARGS);
	async function send(prompt) {
		const count = judge.requests.length;
		terminal.type(`${prompt}\r`);
		await vi.waitFor(() => expect(judge.requests).toHaveLength(count + 1), PATIENCE_MS);
	}
	await terminal.waitFor("lean: thinking medium");
	await send("rate:low");
	await terminal.press("\u001b[27u", /abort/i);
	await send("rate:low");
	await terminal.press("/reload\r", /before reloading/, { whileWorking: true });
	await terminal.press("/new\r", "New session");
	await send("rate:high");
	for (const answer of waiting) answer();
	expect(await terminal.waitFor(/Answered.*thinking high/s)).not.toMatch(/error|stale/i);
	expect(levels()).toEqual(["high"]);
	await terminal.press("\u001b[Z", "lean: auto-thinking paused");
});
