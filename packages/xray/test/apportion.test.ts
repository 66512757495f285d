import { sum } from "@pi-lean/core/text";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { apportion } from "../src/measure/apportion.ts";

test("apportioned shares add up exactly, and none is a whole token off", async () => {
	const weights = fc.array(fc.nat(5000), { minLength: 1 }).filter((all) => sum(all) > 0);
	const property = fc.property(fc.nat(1_000_000), weights, (total, all) => {
		const shares = apportion(total, all);
		expect(sum(shares)).toBe(total);
		for (const [index, share] of shares.entries())
			expect(Math.abs(share - (total * all[index]) / sum(all))).toBeLessThan(1);
	});
	await fc.assert(property, { seed: 20261225 });
});
