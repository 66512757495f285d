import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addLine, emptyTally } from "../src/usage/log/tally.ts";
import { judge } from "../src/usage/verdicts/judge.ts";

/** Local noon, so that a change of the clocks moves no use into another day. */
const NOW = new Date(2026, 0, 31, 12).getTime();
const ago = (days) => NOW - days * 86_400_000;

const item = (kind, name, more) => ({
	kind,
	name,
	tokensPerRequest: 0,
	isTracked: true,
	turnOff: `off ${name}`,
	...more,
});
const tool = (name, more) => item("tool", name, more);
const use = (name, days, more) => ({ ts: ago(days), kind: "tool", name, ...more });
/** So many conversations, all `days` ago. */
const offers = (count, days, offered = { tool: ["a", "b"], mcp: ["my_docs"] }) =>
	Array.from({ length: count }, (_, n) => ({
		ts: ago(days),
		kind: "offer",
		name: "",
		session: `${days} ${n}`,
		offered,
	}));
const LONG_ON_OFFER = offers(10, 20);

function judged(items, lines, days = 30) {
	const tally = emptyTally();
	for (const line of lines) addLine(tally, line);
	return judge(items, tally, days, NOW);
}

test.for([
	["never offered", [], "too new to tell"],
	["offered ten times, 14 days ago", offers(10, 14), "unused"],
	["offered ten times, a little later", offers(10, 13.99), "too new to tell"],
	["offered nine times, long ago", offers(9, 90), "too new to tell"],
	["used on the period's first day", [...LONG_ON_OFFER, use("a", 29)], "used"],
	["used the day before that, and offered since", [...LONG_ON_OFFER, use("a", 30)], "unused"],
	[
		"offered only nine times since its last use",
		[...offers(10, 60), use("a", 40), ...offers(9, 20)],
		"too new to tell",
	],
])("a tool that was %s", ([, lines, verdict]) => {
	expect(judged([tool("a")], lines)).toMatchObject([{ verdict, turnOff: verdict === "unused" ? "off a" : undefined }]);
});

test("a short period does not make a tool unused", () => {
	expect(judged([tool("a")], [...offers(10, 90), use("a", 13), ...offers(10, 2)], 1)).toMatchObject([
		{ uses: 0, lastUsed: ago(13), verdict: "used" },
	]);
});

test("counts cover the period alone, and the costliest comes first", () => {
	const lines = [
		use("a", 0, { tokens: 5, ms: 1 }),
		use("a", 6, { tokens: 7, outcome: "error" }),
		use("a", 7, { ms: 9 }),
	];
	const [b, a] = judged([tool("a"), tool("b", { tokensPerRequest: 50 })], lines, 7);
	expect([b.name, a]).toMatchObject(["b", { uses: 2, errors: 1, tokens: 12, ms: 1, lastUsed: NOW }]);
	expect(Object.fromEntries(a.perDay)).toEqual({ 20484: 1, 20478: 1 });
});

const extension = (more, b = tool("b")) => item("extension", "ext", { members: [tool("a"), b], ...more });

test.for([
	["no part used: it covers its parts", extension(), [], "unused", ["off ext"]],
	["one part used", extension(), [use("a", 1)], "used", ["off b"]],
	["hooks", extension({ hasHooks: true }), [], "may work through hooks", ["off a", "off b"]],
	["a new part", extension({}, tool("new")), [], "too new to tell", ["off a"]],
	["a part that is not tracked", extension({}, tool("b", { isTracked: false })), [], "not tracked", ["off a"]],
	["a use of a tool that it had", extension(), [use("gone", 1, { ext: "ext" })], "used", ["off a", "off b"]],
])("an extension with %s", ([, whole, uses, verdict, candidates]) => {
	const all = judged([whole], [...LONG_ON_OFFER, ...uses]);
	expect([all[0].verdict, all.flatMap(({ turnOff }) => turnOff ?? [])]).toEqual([verdict, candidates]);
});

test("what may have been used unseen is not called unused", () => {
	const verdictOn = (one, ...uses) => judged([one], [...LONG_ON_OFFER, ...uses])[0].verdict;
	const [blind, proxied] = [tool("a", { hasUnrecordedUses: true }), item("mcp", "my-docs", { isProxied: true })];
	expect([verdictOn(blind), verdictOn(blind, use("a", 1))]).toEqual(["not tracked", "used"]);
	expect([verdictOn(proxied), verdictOn(proxied, use("mcpScript", 1))]).toEqual(["unused", "not tracked"]);
});

test("what was used in the period and has gone is listed as removed, with its extension or server", () => {
	const lines = [
		use("a", 1, { ext: "old" }),
		use("b", 2, { ext: "old" }),
		use("c", 1, { ext: "mcp:docs" }),
		use("d", 40),
	];
	expect(judged([], lines).map(({ kind, name, uses, verdict }) => `${verdict} ${kind} ${name} ${uses}`)).toEqual([
		"removed tool a 1",
		"removed tool b 1",
		"removed tool c 1",
		"removed mcp docs 1",
		"removed extension old 2",
	]);
});

test("nothing that was used in the period or the last 14 days is a candidate, and each use in the period is counted", async () => {
	const uses = fc.array(fc.tuple(fc.constantFrom("a", "b", "gone"), fc.nat(60)), { maxLength: 5 });
	const property = fc.property(uses, fc.integer({ min: 1, max: 60 }), (all, period) => {
		const lines = [...offers(10, 90), ...all.map(([name, days]) => use(name, days)), ...offers(10, 0)];
		const rows = judged([tool("a"), tool("b")], lines, period);
		const isIdle = (name) => !all.some(([used, days]) => used === name && days < Math.max(period, 14));
		expect(rows.filter(({ turnOff }) => turnOff).map(({ name }) => name)).toEqual(["a", "b"].filter(isIdle));
		expect(rows.reduce((total, row) => total + row.uses, 0)).toBe(all.filter(([, days]) => days < period).length);
	});
	await fc.assert(property, { seed: 20261226, numRuns: 300 });
});
