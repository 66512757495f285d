// The cost report as users get it in pi.
import { join } from "node:path";
import { createScratch, openTerminal, priced, usageOf } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { FREE, MINUTE, save, session, text } from "./cost-setup.ts";
import { BUILT, reportOf, start } from "./setup.ts";

const say = async (pi, args) => (await pi.command(`/tool-stats ${args}`)).at(-1);

test("the total is pi's own, with no import, and the model is sent none of it", async () => {
	const pi = await start({ after: [priced], files: { "a.txt": text(3000) } });
	await pi.run("Read the notes.", [[["read", { path: "a.txt" }]], [["bash", { command: "true" }]]]);
	const { cost } = await reportOf(pi);
	expect(cost.total).toBeCloseTo(pi.session.getSessionStats().cost, 10);
	expect(cost).toMatchObject({
		saved: 0,
		projects: [{ name: pi.cwd, cost: cost.total }],
		sessions: [{ name: "Read the notes.", cost: cost.total, path: pi.session.sessionFile }],
		models: [{ name: "scripted/scripted-model", requests: 3 }],
	});
	const shown = (await say(pi, "cost 1")).text;
	expect(shown).toMatch(/^tool-stats cost · today\n\nTotal: \$0\.0\d+ · .* 3 requests · 1 session\n/);
	expect(shown).toMatch(
		/By day\n.*█\n.*Causes\n.*resent history\n.* read\n.*Projects\n.*Models\n.*Sessions\n.*Read the notes/s,
	);
	expect(shown).not.toContain("by level");
	await pi.run("Thanks.", []);
	expect(JSON.stringify(pi.requests.at(-1))).not.toContain("Causes");
});

test("reasoning is shown by the level that it was made at, and adds up to its cause", async () => {
	const pi = await start();
	const level = (thinkingLevel) => ({ type: "thinking_level_change", thinkingLevel });
	const reasons = (reasoning) => ({ output: reasoning + 100, reasoning });
	const first = session("a").add(level("low")).say().reply(reasons(1000)).reply(reasons(0));
	const second = session("b", { daysAgo: 2 }).say().reply(reasons(500)).add(level("high")).reply(reasons(20_000));
	const unpriced = session("c", { prices: FREE, model: "local" }).add(level("high")).say().reply(reasons(7000));
	save(pi, first.add(level("high")).reply(reasons(30_000)), second, unpriced);
	const { cost } = await reportOf(pi);
	expect(cost.reasoning).toEqual([
		{ level: "high", cost: expect.closeTo(1), tokens: 57_000, requests: 3 },
		{ level: "low", cost: expect.closeTo(0.02, 6), tokens: 1000, requests: 2 },
		{ level: "off", cost: expect.closeTo(0.01, 6), tokens: 500, requests: 1 },
	]);
	expect(cost.causes.find(({ name }) => name === "reasoning").cost).toBeCloseTo(1.03, 6);
	expect((await say(pi, "cost")).text).toMatch(
		/Reasoning, by level\n +\$1\.00 +\d+% +57k +3 {2}high\n.* 2 {2}low\n.* 1 {2}off, or not recorded\n/,
	);
});

test("it says what is skipped, what is a list price and what has no price, and keeps names harmless", async () => {
	const pi = await start({ agentFiles: { "sessions/other.jsonl": "{}\n" } });
	const hostile = session("a", { provider: "github-copilot", cwd: "/a\u001B[2J" }).say("Hi\u001B]0;x\u0007").reply();
	save(pi, hostile, session("b", { prices: FREE, model: "local" }).say().reply());
	const shown = (await say(pi, "cost")).text;
	expect(shown).toContain("is list prices under a subscription (github-copilot)");
	expect(shown).toMatch(/no price +\$0\.00 +2\.1k +1 {2}acme\/local/);
	expect(shown).toMatch(/! Skipped 1 file: .*other\.jsonl: it is not a session file/);
	expect(shown).toContain("Hi\\u001b]0;x\\u0007");
	expect(shown).not.toContain("\u001B");
});

test("with no prices at all, the chart and the shares go by tokens", async () => {
	const pi = await start();
	save(
		pi,
		...[1, 3].map((daysAgo) =>
			session(`${daysAgo}`, { daysAgo, prices: FREE, standing: daysAgo * 1000 }).reply({ output: 0 }),
		),
	);
	const shown = (await say(pi, "cost")).text;
	expect(shown).toMatch(/ 3k .* █{60}\n +· .*\n.* 1k .* █{20}\n/);
	expect(shown).toMatch(/no price +75% +3k/);
	expect(shown).not.toContain("$");
});

test("an empty period and bad days are told plainly", async () => {
	const pi = await start();
	expect((await say(pi, "cost 7")).text).toContain("record no request in this period");
	for (const days of ["0", "fortnight", "7 8", "2026-02-30"])
		expect(await say(pi, `cost ${days}`)).toMatchObject({
			level: "error",
			text: expect.stringContaining(`"${days}" is not a period`),
		});
});

test("in the view, a session opens to its requests, with misses, folds and compactions marked", async () => {
	const scratch = createScratch();
	const long = session("long").say("Mend the 日本語 invoices").call("read", 40_000).reply();
	long
		.wait(12 * MINUTE)
		.reply({ isMiss: true })
		.times(40, (made) => made.reply());
	long
		.add({ type: "custom", customType: "pi-smart-reader/fold", data: { version: 1, results: [], resent: 9 } })
		.reply({ isMiss: true });
	long.compact(usageOf({ input: 20_000 })).reply();
	save(scratch, long, session("short").say("Say hello").reply());
	scratch.write({
		[join(scratch.agentDir, "extensions/stats.ts")]: `export { default } from ${JSON.stringify(BUILT)};`,
	});
	const { press, waitFor, resize } = openTerminal(scratch, ["Hello."], { turns: ["Hi."], rows: 24 });
	await waitFor("Hi.");
	await press("/tool-stats\r", "c cost");
	await press("c", /tool-stats cost .*last 30 days.*Total: \$.*Advice/s);
	await press("\r", /› .*Mend the 日本語 invoices *\n.*Say hello/);
	expect(await press("\r", "F fold")).toMatch(/ 3 .*\$0\.21 +42\.1k +█+.* ! miss \$0\.19: a pause of 12 min/);
	await press("n", /context *\n +3 /);
	expect(await press("n", "compacted")).toMatch(
		/F folded · miss .*\n.*\$0\.080 +20k +compaction *\n +45 .* C compacted/,
	);
	resize(40, 10);
	await press("\u001B", "›");
	resize(100, 24);
	await press("j", /› .*Say hello/);
	await press("\r", /In this period: .* 1 request/);
	await press("q", "Hi.");
});
