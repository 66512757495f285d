import { expect, test } from "vitest";
import { estimateTokens, roughTokens } from "../../src/cost/index.ts";

test("a sampled estimate follows a text whose density changes half way", () => {
	const text =
		"these are the plain words of a line\n".repeat(1000) + "上下文窗口中的每一个字都要付出代价\n".repeat(2000);
	expect(roughTokens(text) / estimateTokens(text)).toBeCloseTo(1, 1);
	expect(roughTokens("a short text")).toBe(estimateTokens("a short text"));
});
