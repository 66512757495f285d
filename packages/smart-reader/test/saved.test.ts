// The figure for what pi-lean saved, against the same conversation in plain pi.
import { savedIn } from "@pi-lean/core/cost/ledger";
import { PRICES, priced, startPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { bash, config, FILES, idle, NAMES, open, READ_ALL, recall, say } from "./folding-setup.ts";
import { LONG, read, symbol } from "./setup.ts";

const openPriced = (options) => open({ after: [priced], ...options });
const savedBy = (pi) => savedIn(pi.session.sessionManager).cost;
const costOf = (pi) => pi.session.getSessionStats().cost;

/** What the turns cost in plain pi. */
async function plainCost(play, options) {
	const files = { ...FILES, "long.ts": LONG, "empty/.keep": "" };
	const pi = await startPi({ extensions: [priced], files, tools: ["read", "write", "edit", "bash", "ls"], ...options });
	await play(pi);
	return costOf(pi);
}

const edit = (oldText) => ["edit", { path: "long.ts", edits: [{ oldText, newText: "input = 1;" }] }];
const EDIT = edit('input = transform(input, "BODY of step7", 3);');
const EDITS_AND_LOOKS = [1, 2, 3, 4, 5].flatMap((n) => [
	[edit(`input = transform(input, "BODY of step7", ${n});`)],
	[read("long.ts", { offset: 85, limit: 12 })],
]);
const WORK = [...READ_ALL, ...idle(40)];

test.for([
	["nothing but our declarations", idle(20), idle(20), -1],
	["an outline", [[read("long.ts")], ...idle(20)], [[read("long.ts")], ...idle(20)], 1],
	[
		"an outline and the whole file after it",
		[[read("long.ts")], [read("long.ts")], ...idle(4)],
		[[read("long.ts")], ...idle(4)],
		-1,
	],
	[
		"an outline and three symbols",
		[[read("long.ts")], ...["step1", "step2", "step3"].map((name) => [symbol("long.ts", name)]), ...idle(9)],
		[[read("long.ts")], ...idle(9)],
		1,
	],
	[
		"an outline and a search for the lines to edit",
		[[read("long.ts")], [bash("grep 'BODY of step[7-9]' long.ts")], [EDIT], ...idle(9)],
		[[read("long.ts")], [EDIT], ...idle(9)],
		1,
	],
	[
		"an outline, and a look at the same lines after each edit",
		[[read("long.ts")], [symbol("long.ts", "step7")], ...EDITS_AND_LOOKS],
		[[read("long.ts")], ...EDITS_AND_LOOKS],
		1,
	],
	["folds", WORK, WORK, 1],
	["folds and a recall", [...WORK, [recall({ id: "1" })], ...idle(9)], [...WORK, ...idle(9)], 1],
	["folds and a re-read", [...WORK, [bash("head -200 a.ts")], ...idle(9)], [...WORK, ...idle(9)], 1],
])("with %s, it is within a fifth of the real difference", async ([, turns, plainTurns, sign]) => {
	const plain = await plainCost((pi) => pi.run("Work.", plainTurns));
	const pi = await openPriced();
	await pi.run("Work.", turns);
	const measured = plain - costOf(pi);
	expect(Math.sign(measured)).toBe(sign);
	expect(Math.abs(savedBy(pi) / measured - 1)).toBeLessThan(0.2);
});

const TIERED = {
	...PRICES,
	tiers: [{ inputTokensAbove: 25_000, input: 8, output: 30, cacheRead: 0.8, cacheWrite: 10 }],
};

test.for([
	["prices that rise for large requests", (pi) => pi.run("Work.", WORK), { model: { cost: TIERED } }],
	[
		"a move back to before a fold",
		async (pi) => {
			await pi.run("Read.", READ_ALL);
			const before = pi.session.sessionManager.getLeafId();
			await pi.run("Work.", idle(30));
			await pi.session.navigateTree(before, { summarize: false });
			await pi.run("Another way.", idle(30));
		},
	],
	[
		"a compaction, in which plain pi keeps its latest history whole",
		async (pi) => {
			await pi.run("Work.", [...READ_ALL, ...idle(20)]);
			await pi.run("Thanks.", []);
			await pi.compact();
			await pi.run("Go on.", idle(40));
		},
	],
])("and with %s", async ([, play, options]) => {
	const plain = await plainCost(play, options);
	const pi = await openPriced(options);
	await play(pi);
	expect(Math.abs(savedBy(pi) / (plain - costOf(pi)) - 1)).toBeLessThan(0.2);
});

test("a fold starts as a loss and then grows, and the figure is the same after a restart", async () => {
	const pi = await openPriced({ agentFiles: config({ foldEarly: false }) });
	await pi.run("Read them.", [...READ_ALL, "A long answer. ".repeat(2000)]);
	await pi.run("Thanks.", []);
	await say(pi, "fold");
	await pi.run("Go on.", []);
	expect(savedBy(pi)).toBeLessThan(-0.01);
	await pi.run("Work.", idle(40));
	const grown = savedBy(pi);
	expect(grown).toBeGreaterThan(0.05);
	await pi.restart("resume");
	expect(savedBy(pi)).toBe(grown);
});

test("history that plain pi would have compacted earns nothing", async () => {
	const rounds = Array(4)
		.fill(READ_ALL.map(([[, { path }]]) => [bash(`sed "s/BODY/$RANDOM/" ${path}`)]))
		.flat();
	async function keptOutWith(contextWindow) {
		const pi = await openPriced({ contextWindow });
		await pi.run("Work.", rounds);
		return savedIn(pi.session.sessionManager).keptOut;
	}
	expect(await keptOutWith(1_000_000)).toBeGreaterThan(60_000);
	expect(await keptOutWith(60_000)).toBeLessThan(60_000 - 16_384);
});

test("nor do outlines earn more than the window would have held", async () => {
	const files = Object.fromEntries(NAMES.map((name) => [`long-${name}.ts`, LONG.replaceAll("step", name)]));
	const pi = await openPriced({ files, contextWindow: 60_000, agentFiles: config({ foldEarly: false }) });
	await pi.run(
		"Read.",
		Object.keys(files).map((path) => [read(path)]),
	);
	const { keptOut } = savedIn(pi.session.sessionManager);
	expect([keptOut > 10_000, keptOut < 60_000 - 16_384]).toEqual([true, true]);
});

test("after a compaction that plain pi would have made too, old folds earn no more", async () => {
	const pi = await openPriced({ agentFiles: { "settings.json": '{"compaction": {"keepRecentTokens": 1}}' } });
	await pi.run("Work.", WORK);
	await pi.compact();
	await pi.run("Go on.", []);
	const before = savedBy(pi);
	await pi.run("Go on.", idle(5));
	expect(savedBy(pi)).toBeLessThan(before);
});

test("the footer has the status's figure, and showSaved hides it", async () => {
	const pi = await openPriced();
	expect(pi.footer.get("pi-lean")).toBeUndefined();
	await pi.run("Work.", WORK);
	const [, figure] = /has saved (\$0\.\d+) in this conversation/.exec(await say(pi, "status"));
	expect(pi.footer.get("pi-lean")).toBe(`lean: saved ${figure}`);
	pi.write({ [`${pi.agentDir}/pi-smart-reader/config.json`]: '{"showSaved": false}' });
	await pi.run("Go on.", []);
	expect(pi.footer.get("pi-lean")).toBeUndefined();
});
