// The decision to fold, and the prices that it rests on.

import { pricesOf } from "@pi-lean/core/cost/model";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { decideFold } from "../src/history/planning/decide-fold.ts";

const USUAL = { cached: 0.1, uncached: 1.25, output: 5 };
const reply = (more) => ({
	tokens: 1000,
	saves: 900,
	reasoning: 0,
	isReasoningBound: true,
	isRecall: false,
	...more,
});
const situation = (turns, more) => ({
	turns,
	tokens: 2000 + turns.length * 1000,
	newTokens: 1000,
	repliesSoFar: 1000,
	isNewPrompt: false,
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

test("a fold comes when the rent paid reaches its miss and a recall", () => {
	// With 11 to fold, the rent is 90 × 66 = 5,940. The miss is 4,100 × 1.15 − 990, and a recall 710 + 400 + 1,875.
	// That makes 6,710. With 12 it is 7,020 against 6,745.
	expect(foldsAt()).toBe(16);
	expect(decideFold(situation(Array(16).fill(reply())))).toEqual({ turns: 12, reason: "pays" });
});

test("dearer misses, lost reasoning and recalls put it off, and a cold cache or a new prompt brings it forward", () => {
	const usual = foldsAt();
	expect(foldsAt({ pricesAt: () => ({ ...USUAL, uncached: 2 }) })).toBeGreaterThan(usual);
	expect(foldsAt({}, { reasoning: 900 })).toBeGreaterThan(usual);
	expect(foldsAt({ recallsPerFold: 4 })).toBeGreaterThan(usual);
	expect(foldsAt({ isCacheCold: true })).toBe(7);
	expect(foldsAt({ isNewPrompt: true })).toBe(7);
	expect(foldsAt({ foldsEarly: false })).toBeUndefined();
});

test("a young conversation makes no fold that takes long to pay back", () => {
	// The fold costs 6,745 and spares each request 1,080, so it takes a third of 19 requests to pay back.
	const after = (repliesSoFar) => decideFold(situation(Array(16).fill(reply()), { repliesSoFar }));
	expect([after(18), after(19)]).toEqual([undefined, { turns: 12, reason: "pays" }]);
});

test("a fold stops before a recent recall, unless the window leaves no choice", () => {
	const turns = Array(60)
		.fill(reply())
		.with(45, reply({ isRecall: true }));
	expect(decideFold(situation(turns))).toEqual({ turns: 45, reason: "pays" });
	expect(decideFold(situation(turns.slice(44), { threshold: 15_000, limit: 30_000 }))).toEqual({
		turns: 12,
		reason: "full",
	});
});

test("whatever the situation, the last replies stay and a fold takes something out", async () => {
	const turns = fc.array(
		fc
			.record({ saves: fc.nat(9000), reasoning: fc.nat(900), isRecall: fc.boolean() })
			.map((each) => reply({ ...each, tokens: each.saves + 50 })),
		{ size: "medium" },
	);
	const more = fc.record({
		isCacheCold: fc.boolean(),
		isNewPrompt: fc.boolean(),
		foldsEarly: fc.boolean(),
		threshold: fc.integer({ min: 1000, max: 90_000 }),
	});
	const property = fc.property(turns, more, (all, rest) => {
		const tokens = all.reduce((total, each) => total + each.tokens + each.reasoning, 2000);
		const decision = decideFold(situation(all, { ...rest, tokens }));
		if (!decision) return;
		expect(all.length - decision.turns).toBeGreaterThanOrEqual(rest.isNewPrompt ? 1 : 4);
		expect(all.slice(0, decision.turns).some(({ saves }) => saves > 0)).toBe(true);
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
