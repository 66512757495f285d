import { sum } from "@pi-lean/core/text";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { shareRoom } from "../src/reading/budget/share-room.ts";
import { choicesFrom, sizeOf } from "../src/reading/sections/section.ts";

const sized = (size) => ({ text: "x".repeat(size - 1), path: "a", how: "", leftOut: [] });
/** It can be shown at these sizes only, the largest first. */
const steps = (...sizes) => choicesFrom(sizes.map(sized));
/** It can be cut to any size, though under `minSize` that is not worth showing. */
const elastic = (minSize, fullSize) =>
	choicesFrom([sized(fullSize)], { minSize, bestWithin: (size) => (size > 0 ? sized(size) : undefined) });

test.for([
	["all get their best when there is room", [elastic(10, 30), elastic(10, 50)], 100, [30, 50]],
	["what is over the minimums is shared equally", [elastic(10, 500), elastic(30, 500)], 100, [40, 60]],
	["what one cannot use goes to the others", [elastic(10, 500), elastic(10, 20), elastic(10, 500)], 100, [40, 20, 40]],
	["an odd character goes to the first", [elastic(10, 500), elastic(10, 500)], 101, [51, 50]],
	["the first steps up when only one can", [steps(70, 20), steps(70, 20)], 100, [70, 20]],
	["room that the first cannot step into goes to the next", [steps(90, 20), elastic(20, 500)], 100, [20, 80]],
	["minimums that fill the room exactly all fit", [steps(60), steps(40)], 100, [60, 40]],
	["nothing jumps the queue", [steps(60), steps(41), steps(5)], 100, [60]],
	["the first is cut below its minimum rather than left out", [elastic(200, 500), steps(5)], 100, [100]],
	["a first that cannot be cut leaves nothing", [steps(200), steps(5)], 100, []],
	["no parts give no sections", [], 100, []],
])("%s", ([, allChoices, room, sizes]) => {
	expect(shareRoom(allChoices, room).map(sizeOf)).toEqual(sizes);
});

test("a part that has no section of its minimum size is an error, and not a missing file", () => {
	expect(() => shareRoom([{ minSize: 10, fullSize: 20, bestWithin: () => undefined }], 100)).toThrow(
		"could not lay out",
	);
});

test("every part whose minimum fits is shown, the room holds, and none could step up with what is left", async () => {
	const size = fc.integer({ min: 1, max: 200 });
	const choices = fc.oneof(
		fc.array(size, { minLength: 1, maxLength: 4 }).map((sizes) => steps(...sizes.toSorted((a, b) => b - a))),
		fc.tuple(size, size).map(([minSize, more]) => elastic(minSize, minSize + more)),
	);
	const property = fc.property(fc.array(choices), fc.integer({ min: 200, max: 1500 }), (allChoices, room) => {
		const sizes = shareRoom(allChoices, room).map(sizeOf);
		const fitting = allChoices.filter(
			(_, at) => sum(allChoices.slice(0, at + 1).map(({ minSize }) => minSize)) <= room,
		);
		const left = room - sum(sizes);
		expect(sizes).toHaveLength(fitting.length);
		expect(left).toBeGreaterThanOrEqual(0);
		for (const [at, { minSize, bestWithin }] of fitting.entries()) {
			expect(sizes[at]).toBeGreaterThanOrEqual(minSize);
			expect(sizeOf(bestWithin(sizes[at] + left))).toBe(sizes[at]);
		}
	});
	await fc.assert(property, { seed: 20261226, numRuns: 500 });
});
