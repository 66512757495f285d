// The last 30 days in the status, and saving the bounds.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { CONFIG, JUDGE, KEEPS_CACHE, start } from "./setup.ts";

afterEach(() => vi.useRealTimers());

const FAILS = [["bash", { command: "false" }]];
const DAY_MS = 86_400_000;
const withDefault = (settings) => ({ agentFiles: { "settings.json": JSON.stringify(settings) } });

/** Gives each reply a cost of 25 cents and 100 output tokens. */
const setsUsage = (api) =>
	api.on("message_end", ({ message }) => {
		if (message.role !== "assistant") return;
		const { usage } = message;
		return { message: { ...message, usage: { ...usage, output: 100, cost: { ...usage.cost, total: 0.25 } } } };
	});

test("the status adds up all conversations, and leaves out what the user chose", async () => {
	const pi = await start({ model: KEEPS_CACHE, before: [setsUsage], ...withDefault({ defaultThinkingLevel: "high" }) });
	expect(await pi.status()).toContain("Last 30 days: no requests yet.");
	await pi.levelsFor("low", "high");
	await pi.restart("new");
	await pi.run("A peculiar task, rate:low", [FAILS, FAILS, FAILS, "Done."]);
	await pi.levelsFor("medium", "xhigh");
	pi.session.setThinkingLevel("minimal");
	pi.session.setThinkingLevel("low");
	await pi.levelsFor("high");
	await pi.restart("new");
	pi.session.setThinkingLevel("low");
	expect((await pi.status()).split("\n\n")[1].split("\n")).toEqual([
		"Last 30 days: 75% of requests ran below your default (high), 13% at it and 13% above.",
		"  Level   Requests  Runs started  Cost per run  Output per run",
		"  low          50%             2         $0.63      250 tokens",
		"  medium       25%             1         $0.25      100 tokens",
		"  high         13%             1         $0.25      100 tokens",
		"  xhigh        13%             1         $0.25      100 tokens",
		"That is 5 runs, 8 requests. A run is a prompt and its replies.",
		"The level stepped up in 1 run. You overruled it 1 time.",
		"Costs are averages at list prices. They are not savings: harder work gets higher levels.",
	]);
	const folder = join(pi.agentDir, "pi-auto-thinking/history");
	expect(pi.read(join(folder, readdirSync(folder)[0]))).not.toMatch(/peculiar|false/);
});

test("a default for the model wins over the general one", async () => {
	const { session } = await start();
	const modelThinkingLevels = { [`${session.model.provider}/${session.model.id}`]: "xhigh" };
	const pi = await start(withDefault({ defaultThinkingLevel: "low", modelThinkingLevels }));
	await pi.levelsFor("high");
	expect(await pi.status()).toContain("100% of requests ran below your default (xhigh)");
});

test("a request counts for 30 days, and a damaged line is passed over", async () => {
	vi.useFakeTimers({ toFake: ["Date"] });
	const pi = await start();
	await pi.levelsFor("low");
	const folder = join(pi.agentDir, "pi-auto-thinking/history");
	const file = join(folder, readdirSync(folder)[0]);
	pi.write({ [file]: `{"cut off\n{"version":2}\n${pi.read(file)}` });
	vi.advanceTimersByTime(29 * DAY_MS);
	await pi.levelsFor("high");
	expect(await pi.status()).toContain("2 runs, 2 requests");
	vi.advanceTimersByTime(DAY_MS);
	expect(await pi.status()).toContain("1 run, 1 request.");
});

test("nothing is recorded while it is off", async () => {
	const pi = await start();
	await pi.levelsFor("low");
	await pi.command("/auto-thinking off");
	await pi.session.sendUserMessage("From an extension");
	await pi.levelsFor("low");
	pi.session.setThinkingLevel("high");
	expect(await pi.status()).toMatch(/1 run, 1 request\..*overruled it 0 times/s);
});

test("a history that cannot be written is told once, and levels are still set", async () => {
	const pi = await start();
	pi.write({ [join(pi.agentDir, "pi-auto-thinking/history")]: "A file in the way." });
	expect(await pi.levelsFor("high", "low")).toEqual(["high", "low"]);
	expect(pi.warnings()).toEqual([expect.stringContaining("its history cannot be written")]);
	expect(await pi.status()).toContain("the history cannot be read");
});

test("min and max are saved beside the other keys, and hold from the next prompt on", async () => {
	const pi = await start();
	await pi.levelsFor("xhigh");
	await pi.command("/auto-thinking min medium");
	expect((await pi.command("/auto-thinking  MAX High"))[0].text).toContain("chooses from medium to high");
	expect(JSON.parse(pi.read(join(pi.agentDir, CONFIG)))).toMatchObject({
		classifier: JUDGE,
		minLevel: "medium",
		maxLevel: "high",
	});
	expect(await pi.levelsFor("keep", "low", "xhigh")).toEqual(["high", "medium", "high"]);
});

test.for([
	["min", {}, "min takes one of off, minimal, low, medium, high, xhigh, max."],
	["max hihg", {}, 'not "hihg"'],
	["max minimal", {}, "the minimum, low, would be over the maximum, minimal. Use /auto-thinking min minimal first"],
	["min max", {}, "Use /auto-thinking max max first"],
	["max high", '{"minLevel": "low",', "is not valid JSON"],
])("/auto-thinking %s with the config %j saves nothing", async ([args, config, cause]) => {
	const pi = await start({ config });
	const before = pi.read(join(pi.agentDir, CONFIG));
	expect(await pi.command(`/auto-thinking ${args}`)).toEqual([
		{ level: "error", text: expect.stringContaining(cause) },
	]);
	expect(pi.read(join(pi.agentDir, CONFIG))).toBe(before);
});

test("a project's lower ceiling is named when it hides the saved one", async () => {
	const pi = await start({ project: { maxLevel: "medium" } });
	expect((await pi.command("/auto-thinking max high"))[0].text).toMatch(/Here the maximum stays medium, from .*\.pi/);
});
