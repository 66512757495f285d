// The decision to fold, and the prices that it rests on.

import { pricesOf } from "@pi-lean/core/cost/model";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { decideFold } from "../src/history/planning/decide-fold.ts";

const USUAL = { cached: 0.1, uncached: 1.25, output: 5 };
const reply = (more) => ({ tokens: 1000, saves: 900, voidable: 0, isRecall: false, ...more });
const situation = (replies, more) => ({
	replies,
	tokens: 2000 + replies.length * 1000,
	repliesSoFar: replies.length,
	alsoResent: 0,
	pricesAt: () => USUAL,
	isCacheCold: false,
	recallsPerFold: 0,
	threshold: 1e9,
	limit: 1e9,
	foldsEarly: true,
	...more,
});
/** How many equal replies it takes until there is a fold. */
const foldsAt = (more, each) =>
	Array.from({ length: 300 }, (_, count) => count).find((count) =>
		decideFold(situation(Array(count).fill(reply(each)), more)),
	);

test("a fold comes when the rent paid reaches its miss and two recalls", () => {
	// With 16 to fold, the rent is 90 × 136 = 12,240. The miss is 7,600 × 1.15 − 1,440, and a recall 960 + 400 + 1,875.
	// That makes 13,770. With 17 it is 13,770 against 13,815, and with 18 it is 15,390 against 13,860.
	expect(foldsAt()).toBe(24);
	expect(decideFold(situation(Array(24).fill(reply())))).toEqual({ replies: 18, reason: "pays" });
});

test("dearer misses, voided reasoning and recalls put it off, and a cold cache brings it forward", () => {
	const usual = foldsAt();
	expect(foldsAt({ pricesAt: () => ({ ...USUAL, uncached: 2 }) })).toBeGreaterThan(usual);
	expect(foldsAt({ alsoResent: 1500 })).toBeGreaterThan(usual);
	expect(foldsAt({}, { voidable: 500 })).toBeGreaterThan(usual);
	expect(foldsAt({ recallsPerFold: 4 })).toBeGreaterThan(usual);
	expect(foldsAt({ isCacheCold: true })).toBe(11);
	expect(foldsAt({ foldsEarly: false })).toBeUndefined();
});

test("a young conversation makes no fold that takes long to pay back", () => {
	// The fold spares each request 16,188 × 0.15 and costs 29,400 × 1.1 once, so it takes 12 requests to pay back.
	const replies = [...Array(38).fill(reply({ tokens: 426, saves: 426 })), ...Array(6).fill(reply({ tokens: 4900 }))];
	const after = (repliesSoFar) =>
		decideFold(situation(replies, { tokens: 48_000, repliesSoFar, pricesAt: () => ({ ...USUAL, cached: 0.15 }) }));
	expect([after(44), after(100)]).toEqual([undefined, { replies: 38, reason: "pays" }]);
});

test("a fold stops before a recent recall, unless the window leaves no choice", () => {
	const replies = Array(60)
		.fill(reply())
		.with(45, reply({ isRecall: true }));
	expect(decideFold(situation(replies))).toEqual({ replies: 45, reason: "pays" });
	expect(decideFold(situation(replies.slice(44), { threshold: 15_000, limit: 30_000 }))).toEqual({
		replies: 10,
		reason: "full",
	});
});

test("whatever the situation, the last six replies stay and a fold takes something out", async () => {
	const replies = fc.array(
		fc
			.record({ saves: fc.nat(9000), isRecall: fc.boolean() })
			.map((each) => reply({ ...each, tokens: each.saves + 50 })),
		{ size: "medium" },
	);
	const more = fc.record({
		isCacheCold: fc.boolean(),
		foldsEarly: fc.boolean(),
		threshold: fc.integer({ min: 1000, max: 90_000 }),
	});
	const property = fc.property(replies, more, (all, rest) => {
		const tokens = all.reduce((total, each) => total + each.tokens, 2000);
		const decision = decideFold(situation(all, { ...rest, tokens }));
		if (!decision) return;
		expect(all.length - decision.replies).toBeGreaterThanOrEqual(6);
		expect(all.slice(0, decision.replies).some(({ saves }) => saves > 0)).toBe(true);
	});
	await fc.assert(property, { seed: 20261226, numRuns: 500 });
});

test("prices follow the model's tiers, one-hour writes, and what it leaves unpriced", () => {
	const cost = { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 };
	const near = (cached, uncached, output) => ({
		cached: expect.closeTo(cached),
		uncached: expect.closeTo(uncached),
		output: expect.closeTo(output),
	});
	const tiers = [{ inputTokensAbove: 1000, input: 8, output: 30, cacheRead: 0.4, cacheWrite: 10 }];
	expect(pricesOf({ cost: { ...cost, tiers } }, 1000)).toEqual(near(0.05, 1.25, 5));
	expect(pricesOf({ cost: { ...cost, tiers } }, 1001)).toEqual(near(0.1, 2.5, 7.5));
	expect(pricesOf({ cost }, 1, { cacheWrite1h: 9 })).toEqual(near(0.05, 2, 5));
	expect(pricesOf({ cost: { ...cost, cacheWrite: 1 } }, 1)).toEqual(near(0.05, 1, 5));
	expect(pricesOf({ cost: { ...cost, cacheRead: 0, cacheWrite: 0 } }, 1)).toEqual(near(1, 1, 5));
	expect(pricesOf({ cost: { ...cost, input: 0 } }, 1)).toEqual(USUAL);
	vi.stubEnv("PI_CACHE_RETENTION", "long");
	expect(pricesOf({ cost }, 1)).toEqual(near(0.05, 2, 5));
	vi.unstubAllEnvs();
});
