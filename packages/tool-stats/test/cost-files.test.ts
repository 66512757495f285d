// Which payments count, and the cache that spares reading them again.
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtinProviders } from "@earendil-works/pi-ai/providers/all";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { createScratch, paidReply, usageOf } from "@pi-lean/tooling/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { SUBSCRIPTION_ONLY, SUBSCRIPTION_OR_KEY } from "../src/billing/billing.ts";
import { byName, costIn, FREE, pathOf, save, session } from "./cost-setup.ts";
import { DAY, jsonLines } from "./setup.ts";

/** At the scripted price of output. */
const paying = (dollars) => usageOf({ output: dollars * 50_000 });
const prompt = (content) => ({ role: "user", content, timestamp: Date.now() });
const cacheOf = ({ agentDir }) => join(agentDir, "pi-tool-stats", "cost.cache");
const short = (id, options) =>
	session(id, options)
		.say(`About ${id}.`)
		.reply({ usage: paying(1) });
async function readsFiles(scratch) {
	const onProgress = vi.fn();
	await costIn(scratch, 30, onProgress);
	return onProgress.mock.calls.length > 0;
}

test("replies, usage entries, tool results and both kinds of summary count, on every branch", async () => {
	const scratch = createScratch();
	const pi = SessionManager.create(scratch.cwd, join(scratch.agentDir, "sessions"));
	const first = pi.appendMessage(prompt("Hello."));
	pi.appendMessage(paidReply(paying(1)));
	pi.appendUsage("cache_warm", "acme", "large", paying(2));
	pi.appendMessage({ role: "toolResult", toolCallId: "c", toolName: "agent", content: [], usage: paying(4) });
	pi.appendCompaction("So far.", first, 9, undefined, false, paying(8));
	pi.branchWithSummary(first, "Tried that.", undefined, false, paying(16));
	pi.appendMessage(paidReply(paying(32), { stopReason: "aborted" }));
	const { total, causes, requests } = await costIn(scratch);
	expect([total, requests]).toEqual([63, 2]);
	expect(byName(causes)).toEqual({ output: 33, compaction: 24, "other model calls: agent": 4, warming: 2 });
});

test("a fork's copied history counts once, in the session that made it, and in the fork once that is deleted", async () => {
	const scratch = createScratch();
	// By its name it comes after its forks.
	save(scratch, short("z"));
	const fork = SessionManager.forkFrom(pathOf(scratch, "z"), "/code/other", join(scratch.agentDir, "sessions"));
	fork.appendMessage(prompt("Another way."));
	fork.appendMessage(paidReply(paying(2)));
	SessionManager.forkFrom(fork.getSessionFile(), "/code/third", join(scratch.agentDir, "sessions"));
	const { sessions, projects } = await costIn(scratch);
	expect(byName(sessions)).toEqual({ "Another way.": 2, "About z.": 1 });
	expect(byName(projects)).toEqual({ [fork.getCwd()]: 2, "/code/shop": 1 });
	rmSync(pathOf(scratch, "z"));
	expect(byName((await costIn(scratch)).sessions)).toEqual({ "About z.": 3 });
});

test("in the first format, which has no ids, a copy counts once, also after pi has migrated it", async () => {
	const scratch = createScratch();
	const { entries } = short("old").reply({ usage: paying(2) });
	const old = jsonLines(
		entries.map(({ id, parentId: _, version: __, ...entry }) => (entry.cwd ? { ...entry, id } : entry)),
	);
	scratch.write({ [pathOf(scratch, "1")]: old, [pathOf(scratch, "2")]: old, [pathOf(scratch, "3")]: old });
	for (const name of ["3", "1"]) {
		SessionManager.open(pathOf(scratch, name));
		expect(scratch.read(pathOf(scratch, name))).toContain('"parentId"');
		expect((await costIn(scratch)).total).toBe(3);
	}
});

test("payments that look alike are no copies: in one file, under other ids, or at other times", async () => {
	const scratch = createScratch();
	const twice = short("a");
	twice.entries.push(twice.entries.at(-1));
	const later = short("a", { daysAgo: 2 });
	later.entries[0].id = "c";
	save(scratch, twice, short("b"), later);
	expect((await costIn(scratch)).total).toBe(4);
});

test("the period goes by each payment's local day, not by its session's", async () => {
	const scratch = createScratch();
	save(
		scratch,
		short("a", { daysAgo: 9 })
			.wait(7 * DAY)
			.reply({ usage: paying(2) }),
		short("b", { daysAgo: 3 }),
	);
	const totals = [];
	for (const days of [2, 3, 4, 9, 10]) totals.push((await costIn(scratch, days)).total);
	expect(totals).toEqual([0, 2, 3, 3, 4]);
	const dates = [9, 3, 2].map((days) => new Date(Date.now() - days * DAY).toLocaleDateString("sv"));
	expect((await costIn(scratch)).days.map(({ name }) => name)).toEqual(dates);
});

test("a payment dated after today is left out, and said to be", async () => {
	const scratch = createScratch();
	save(scratch, short("a"), short("b", { daysAgo: -400 }));
	expect(await costIn(scratch)).toMatchObject({
		total: 1,
		problems: [expect.stringContaining("b.jsonl has payments dated")],
	});
});

test("a cut line, a damaged one and a foreign file are skipped and counted, and absurd numbers are ignored", async () => {
	const scratch = createScratch();
	const absurd = [-5, "9", 1e300, null].map((n) => ({ type: "usage", usage: { output: n, cost: { total: n } } }));
	const [header, ...entries] = short("a").entries;
	scratch.write({
		[pathOf(scratch, "a")]:
			`\uFEFF${jsonLines([header, 7, ...absurd, ...entries]).replaceAll("\n", "\r\n")}{\n{"type":"mess`,
		[pathOf(scratch, "foreign")]: jsonLines([{ type: "assistant", message: paidReply(paying(5)) }]),
		[pathOf(scratch, "binary")]: Buffer.from([0, 255, 10, 1]),
	});
	const { total, skippedLines, skippedFiles } = await costIn(scratch);
	expect([total, skippedLines]).toEqual([1, 3]);
	expect(skippedFiles).toEqual(
		["binary", "foreign"].map((name) => `${pathOf(scratch, name)}: it is not a session file`),
	);
});

test("a session goes by its latest name, or else by its first words", async () => {
	const scratch = createScratch();
	const named = (...names) =>
		names.reduce((made, name) => made.add({ type: "session_info", name }), short(names.join()));
	const skill = session("s").say('<skill name="tidy" location="/a">\nLong.\n</skill>\n\nthe\n  shed').reply();
	save(scratch, named("One", "Two"), named("Gone", ""), skill, session("none").reply());
	const names = (await costIn(scratch)).sessions.map(({ name }) => name);
	expect(names.sort()).toEqual(["(no prompt)", "/skill:tidy the shed", "About Gone,.", "Two"]);
});

test("a model with no price adds tokens and no dollars", async () => {
	const scratch = createScratch();
	save(scratch, short("a"), session("b", { prices: FREE, model: "local" }).say().reply());
	const { total, unpricedTokens, models } = await costIn(scratch);
	expect([total, unpricedTokens]).toEqual([1, 2102]);
	expect(models.at(-1)).toMatchObject({ name: "acme/local", cost: 0, tokens: 2102 });
});

test("a provider is a subscription if it has no other way, or if the user is signed in to it", async () => {
	const scratch = createScratch();
	save(
		scratch,
		...["anthropic", "openai", "xai", "openrouter", "github-copilot"].map((provider) => short(provider, { provider })),
	);
	const auth = {
		anthropic: { type: "oauth" },
		openai: { type: "api_key" },
		xai: { type: "oauth" },
		openrouter: { type: "oauth" },
	};
	scratch.write({ [join(scratch.agentDir, "auth.json")]: JSON.stringify(auth) });
	// Claude's login can be charged as extra usage, and no response has said otherwise.
	const { subscriptions, total, charged, subscriptionCost } = await costIn(scratch);
	expect([subscriptions.sort(), total, charged, subscriptionCost]).toEqual([["github-copilot", "xai"], 5, 3, 2]);
	const pis = builtinProviders().filter(({ auth }) => auth.oauth?.isSubscription);
	expect(pis).not.toEqual([]);
	expect([...SUBSCRIPTION_ONLY, ...SUBSCRIPTION_OR_KEY]).toEqual(expect.arrayContaining(pis.map(({ id }) => id)));
});

test("a repeat reads no file until one changes, and the cache holds no words", async () => {
	const scratch = createScratch();
	const made = session("a")
		.say("SECRET prompt")
		.add({ type: "session_info", name: "SECRET name" })
		.reply({ usage: paying(1) });
	save(scratch, made);
	const first = await costIn(scratch);
	expect([await readsFiles(scratch), await costIn(scratch)]).toEqual([false, first]);
	for (const encoding of ["utf8", "utf16le"])
		expect(readFileSync(cacheOf(scratch)).includes("SECRET", 0, encoding)).toBe(false);
	appendFileSync(pathOf(scratch, "a"), jsonLines(made.reply({ usage: paying(2) }).entries.slice(-1)));
	expect((await costIn(scratch)).total).toBe(3);
});

test("a cache that is damaged, or from another time zone, is made again", async () => {
	const scratch = createScratch();
	save(scratch, short("a"));
	const first = await costIn(scratch);
	const whole = readFileSync(cacheOf(scratch));
	for (const damaged of ["", "{}", whole.subarray(0, -9), Buffer.from(whole).fill(7, whole.length - 20)]) {
		writeFileSync(cacheOf(scratch), damaged);
		expect([await costIn(scratch), await readsFiles(scratch)]).toEqual([first, false]);
	}
	onTestFinished(vi.unstubAllEnvs);
	vi.stubEnv("TZ", "Pacific/Chatham");
	expect(await readsFiles(scratch)).toBe(true);
});

test("a cache that cannot be written is a problem, and the report is whole", async () => {
	const scratch = createScratch();
	save(scratch, short("a"));
	mkdirSync(cacheOf(scratch), { recursive: true });
	expect(await costIn(scratch)).toMatchObject({
		total: 1,
		problems: [expect.stringMatching(/^The cache cannot be written/)],
	});
});
