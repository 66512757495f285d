import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addLine, emptyTally } from "../src/usage/log/tally.ts";

/** By the local clock. 1 January 2026 is day 20,454. */
const january = (day, hour = 12, minute = 0) => new Date(2026, 0, day, hour, minute).getTime();
const use = (more) => ({ ts: january(1), kind: "tool", name: "read", ...more });
const offer = (session, ts) => ({ ts, kind: "offer", name: "conversation", session, offered: { tool: ["read"] } });

function tallyOf(...lines) {
	const tally = emptyTally();
	for (const line of lines) addLine(tally, line);
	return tally;
}
const readIn = ({ histories }) => histories.get("tool").get("read");

test("uses are counted by outcome, and amounts that make no sense are left out", () => {
	const tally = tallyOf(
		use({ outcome: "ok", tokens: 100, ms: 5 }),
		use({ outcome: "error", tokens: 20, ms: -3 }),
		use({ outcome: "invalid", tokens: "7", nested: true }),
		use({ outcome: "blocked", tokens: 1e15, ms: 2, nested: "yes" }),
	);
	expect([...readIn(tally).days]).toEqual([
		[20_454, { uses: 4, errors: 2, blocked: 1, nested: 1, tokens: 120, ms: 7 }],
	]);
	expect(tally).toMatchObject({ uses: 4, skipped: 0 });
});

test("a day ends at local midnight", () => {
	const tally = tallyOf(use({ ts: january(1, 0) }), use({ ts: january(1, 23, 59) }), use({ ts: january(2, 0) }));
	expect([...readIn(tally).days].map(([day, { uses }]) => `${day}: ${uses}`)).toEqual(["20454: 2", "20455: 1"]);
});

test.for(["2026-01-01T00:00:00Z", "2026-01-01T02:00:00+02:00", 1_767_225_600_000, 1_767_225_600, "1767225600.0"])(
	"the time %j is understood",
	(ts) => expect(readIn(tallyOf(use({ ts }))).lastUsed).toBe(1_767_225_600_000),
);

test("the owner is that of the latest use, wherever it stands in the log", () => {
	const tally = tallyOf(use({ ts: january(5), ext: "new" }), use({ ts: january(2), ext: "old" }));
	expect(readIn(tally)).toMatchObject({ ext: "new", lastUsed: january(5) });
});

test("an MCP tool's use also counts for its server, under either spelling, but only once in the total", () => {
	const tally = tallyOf(use({ ext: "mcp:my-docs" }), use({ name: "ask", ext: "mcp:my_docs" }));
	const servers = [...tally.histories.get("mcp")].map(([key, { days }]) => [key, days.get(20_454).uses]);
	expect([servers, tally.uses]).toEqual([[["my_docs", 2]], 2]);
});

test("savings and levels are added up apart from uses, and a loss counts against a saving", () => {
	const saving = (tokens) => use({ kind: "saving", name: "passive", ext: "reader", tokens });
	const tally = tallyOf(saving(900), saving(-200), saving("many"), use({ kind: "thinking", name: "low", ms: 4 }));
	expect(tally.reported.get("saving").get("passive (reader)").get(20_454)).toEqual({ count: 3, total: 700 });
	expect(tally.reported.get("thinking").get("low").get(20_454)).toEqual({ count: 1, total: 4 });
	expect([tally.uses, tally.histories.size]).toEqual([0, 0]);
});

test("a conversation counts once, from its first offer", () => {
	const history = readIn(tallyOf(offer("a", january(1)), offer("b", january(2)), offer("a", january(3))));
	expect(history.conversations).toEqual([
		{ session: "b", time: january(2) },
		{ session: "a", time: january(1) },
	]);
});

test("in any order of conversations, the first offer and the ten latest are kept", async () => {
	const days = Array.from({ length: 25 }, (_, at) => at + 1);
	const property = fc.property(fc.shuffledSubarray(days, { minLength: 1 }), (some) => {
		const { firstOffered, conversations } = readIn(tallyOf(...some.map((day) => offer(`${day}`, january(day)))));
		expect(firstOffered).toBe(january(Math.min(...some)));
		expect(conversations.map(({ session }) => Number(session))).toEqual(some.toSorted((a, b) => b - a).slice(0, 10));
	});
	await fc.assert(property, { seed: 20261226 });
});

test.for([
	[null],
	["text"],
	[[]],
	[use({ ts: "yesterday" })],
	[use({ ts: 1e20 })],
	[use({ name: 7 })],
	[use({ kind: "unknown" })],
	[offer(undefined, january(1))],
])("%j is skipped, and counted as that", ([line]) => {
	expect(tallyOf(line)).toEqual({ ...emptyTally(), skipped: 1 });
});

test("whatever a use's other fields hold, it is counted once and its sums stay numbers", async () => {
	const anything = Object.fromEntries(["ext", "outcome", "nested", "tokens", "ms"].map((key) => [key, fc.jsonValue()]));
	const property = fc.property(fc.array(fc.record(anything), { minLength: 1 }), (lines) => {
		const counts = readIn(tallyOf(...lines.map(use))).days.get(20_454);
		expect(counts.uses).toBe(lines.length);
		expect(Object.values(counts).filter((value) => !Number.isFinite(value) || value < 0)).toEqual([]);
	});
	await fc.assert(property, { seed: 20261226 });
});

test("a field that holds an object in place of a number or a name counts for nothing", () => {
	const [tally, odd, ts] = [emptyTally(), { toString: 1 }, "2026-01-01T12:00:00Z"];
	addLine(tally, { ts, kind: "saving", name: "fold", tokens: odd });
	addLine(tally, { ts, kind: "offer", name: "conversation", session: "s", offered: { tool: [odd, "bash"] } });
	expect([...tally.reported.get("saving").get("fold").values()]).toEqual([{ count: 1, total: 0 }]);
	expect([...tally.histories.get("tool").keys()]).toEqual(["bash"]);
});
