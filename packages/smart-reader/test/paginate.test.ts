import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitsPage, paginate } from "../src/replies/paginate.ts";

test("pages keep to the limit, lose nothing, and split only rows that no page holds", async () => {
	const text = fc.string({ unit: fc.constantFrom("a", "é", "語", "𝒳"), maxLength: 60, size: "max" });
	const limits = fc.record({ bytes: fc.integer({ min: 8, max: 120 }), lines: fc.integer({ min: 1, max: 6 }) });
	const property = fc.property(fc.array(text, { minLength: 1, maxLength: 20 }), limits, (texts, limit) => {
		const rows = texts.map((each, index) => ({ text: each, line: index + 1 }));
		const pages = paginate(rows, limit);
		for (const page of pages) expect(page.length > 0 && fitsPage(page, limit)).toBe(true);
		const shown = pages.flat();
		expect(shown.every((row) => row.text.isWellFormed())).toBe(true);
		expect(shown.map((row) => row.text + (row.line ? "\n" : "")).join("")).toBe(`${texts.join("\n")}\n`);
		expect(shown).toEqual(expect.arrayContaining(rows.filter((row) => fitsPage([row], limit))));
	});
	await fc.assert(property, { seed: 3, numRuns: 300 });
});
