import * as fc from "fast-check";
import { expect, test } from "vitest";
import { apportion, estimateTokens, roughTokens, sum } from "../../src/budget/index.ts";

test("a sampled estimate follows a text whose density changes half way", () => {
	const text =
		"these are the plain words of a line\n".repeat(1000) + "上下文窗口中的每一个字都要付出代价\n".repeat(2000);
	expect(roughTokens(text) / estimateTokens(text)).toBeCloseTo(1, 1);
	expect(roughTokens("a short text")).toBe(estimateTokens("a short text"));
});

test("apportioned shares add up exactly, and none is a whole token off", () => {
	const weights = fc.array(fc.nat(5000), { minLength: 1 }).filter((all) => sum(all) > 0);
	const property = fc.property(fc.nat(1_000_000), weights, (total, all) => {
		const shares = apportion(total, all);
		expect(sum(shares)).toBe(total);
		for (const [index, share] of shares.entries())
			expect(Math.abs(share - (total * all[index]) / sum(all))).toBeLessThan(1);
	});
	fc.assert(property, { seed: 20261225 });
});
