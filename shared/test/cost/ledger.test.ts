import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { getOnBranch, setOnBranch } from "../../src/cost/ledger/branch-map.ts";
import { addToTree } from "../../src/cost/ledger/entry-tree.ts";
import { createLedger } from "../../src/cost/ledger/index.ts";

/** A session with outlines, folds, recalls and a refused write. */
const STORED = new URL("../../../tooling/test/fixtures/release-2/sessions/folded.jsonl", import.meta.url);
const [, ...ENTRIES] = readFileSync(STORED, "utf8")
	.trim()
	.split("\n")
	.map((line) => JSON.parse(line));

function bookAll(entries, ledger = createLedger()) {
	return entries.map((entry) => ledger.add(entry)).map(({ charge, effects }) => ({ charge, effects }));
}

test("a key has the value that was last set on the newest entry's own branch", () => {
	const entry = fc.record({ back: fc.oneof(fc.constant(0), fc.nat(3), fc.nat(200)), keys: fc.subarray([1, 2, 3, 4]) });
	const property = fc.property(fc.array(entry, { maxLength: 200, size: "max" }), (entries) => {
		const map = { tree: [], log: [] };
		const expected = [];
		for (const [at, { back, keys }] of entries.entries()) {
			const parent = Math.max(-1, at - 1 - back);
			addToTree(map.tree, parent);
			setOnBranch(map, keys.length === 2 ? keys : [], at);
			expected.push(
				[1, 2, 3, 4].map((key) => (keys.length === 2 && keys.includes(key) ? at : expected[parent]?.[key - 1])),
			);
			expect([1, 2, 3, 4].map((key) => getOnBranch(map, key))).toEqual(expected[at]);
		}
	});
	return fc.assert(property, { seed: 26, numRuns: 60 });
});

test("a branch is explained the same, whatever other branches were written between its entries", () => {
	const alone = bookAll(ENTRIES);
	expect(alone.flatMap(({ effects }) => effects).length).toBeGreaterThan(3);
	const ledger = createLedger();
	const interrupted = ENTRIES.flatMap((entry, at) => {
		// The other branch makes the same calls a little earlier. It does not fold, since that would change the cache.
		let { parentId } = entry;
		for (const next of ENTRIES.slice(at, at + 6).filter(({ type }) => type === "message")) {
			ledger.add({ ...next, id: `${at} ${next.id}`, parentId });
			parentId = `${at} ${next.id}`;
		}
		return bookAll([entry], ledger);
	});
	expect(interrupted).toEqual(alone);
});

test("a ledger goes on from a stored snapshot as if it had never stopped", () => {
	const whole = bookAll(ENTRIES);
	for (let cut = 0; cut < ENTRIES.length; cut += 3) {
		const first = createLedger();
		bookAll(ENTRIES.slice(0, cut), first);
		const second = createLedger(deserialize(serialize(first.snapshot())));
		expect(bookAll(ENTRIES.slice(cut), second)).toEqual(whole.slice(cut));
	}
});

test.for([
	["claude-opus-5-5", 6, "pause"],
	["gpt-6.2", 6, "unknown"],
	["gpt-6.2", 31, "pause"],
	["some-other", 6, "pause"],
])("a miss on %s after %i minutes has the reason %s", ([model, minutes, reason]) => {
	const reply = (timestamp) => ({
		type: "message",
		message: { role: "assistant", model, timestamp, usage: { cacheWrite: 9000 } },
	});
	const [, { charge }] = bookAll([reply(1), reply(minutes * 60_000)]);
	expect(charge.request.miss.reason).toBe(reason);
});
