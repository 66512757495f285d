import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findNearestLines, findOccurrences } from "../src/ordering/find-nearest-lines.ts";

const LINES = Array.from({ length: 300 }, (_, n) => `\tconst value${n} = compute(input${n}, "label ${n}");`);

test("the nearest lines hold the line that was misremembered, however it was", async () => {
	const mistakes = fc.constantFrom(
		(line) => [line.replace("\t", "    ")],
		(line) => [line.replaceAll('"', "'")],
		(line) => [line.replace("compute", "calculate")],
		(line) => ["", line],
		() => [],
	);
	const property = fc.property(
		fc.nat(250),
		fc.integer({ min: 3, max: 45 }),
		fc.nat(),
		mistakes,
		(start, length, at, mistake) => {
			const wrong = 1 + (at % (length - 2));
			const wanted = LINES.slice(start, start + length).flatMap((line, index) =>
				index === wrong ? mistake(line) : line,
			);
			const [first, last] = findNearestLines(LINES, wanted.join("\n"));
			expect(first).toBeLessThanOrEqual(start + wrong + 1);
			expect(last).toBeGreaterThanOrEqual(start + wrong + 1);
			expect(last - first).toBeLessThanOrEqual(length + 2);
		},
	);
	await fc.assert(property, { seed: 28, numRuns: 200 });
});

test("of a long text, only the lines around the difference are shown", () => {
	const wanted = LINES.slice(100, 160).join("\n").replace("input130", "input");
	expect(findNearestLines(LINES, wanted)).toEqual([128, 134]);
});

test("a piece of a line is found in that line", () => {
	expect(findNearestLines(LINES, "compute(input7,  'label 7')")).toEqual([7, 9]);
});

test("occurrences have their lines, up to a limit, whatever the line ends and trailing spaces", () => {
	const lines = ["a ", "b", "", "a", "b", "a", "b"];
	expect(findOccurrences(lines, "a\r\nb", 2)).toEqual([
		[1, 2],
		[4, 5],
	]);
	expect(findOccurrences(lines, "c", 2)).toEqual([]);
});
