import { sum } from "@pi-lean/core/budget";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { shareRoom } from "../src/budget/share-room.ts";
import { offerOf, sizeOf } from "../src/sections/section.ts";

const sized = (size) => ({ text: "x".repeat(size - 1), path: "a", how: "", leftOut: [] });
/** It can be shown at these sizes only, the largest first. */
const steps = (...sizes) => offerOf(sizes.map(sized));
/** It can be cut to any size, though under `floor` that is not worth showing. */
const elastic = (floor, best) =>
	offerOf([sized(best)], { floor, within: (size) => (size > 0 ? sized(size) : undefined) });

test.for([
	["all get their best when there is room", [elastic(10, 30), elastic(10, 50)], 100, [30, 50]],
	["what is over the floors is shared equally", [elastic(10, 500), elastic(30, 500)], 100, [40, 60]],
	["what one cannot use goes to the others", [elastic(10, 500), elastic(10, 20), elastic(10, 500)], 100, [40, 20, 40]],
	["an odd character goes to the first", [elastic(10, 500), elastic(10, 500)], 101, [51, 50]],
	["the first steps up when only one can", [steps(70, 20), steps(70, 20)], 100, [70, 20]],
	["room that the first cannot step into goes to the next", [steps(90, 20), elastic(20, 500)], 100, [20, 80]],
	["floors that fill the room exactly all fit", [steps(60), steps(40)], 100, [60, 40]],
	["nothing jumps the queue", [steps(60), steps(41), steps(5)], 100, [60]],
	["the first is cut below its floor rather than left out", [elastic(200, 500), steps(5)], 100, [100]],
	["a first that cannot be cut leaves nothing", [steps(200), steps(5)], 100, []],
	["no offers give no sections", [], 100, []],
])("%s", ([, offers, room, sizes]) => {
	expect(shareRoom(offers, room).map(sizeOf)).toEqual(sizes);
});

test("an offer that breaks its promise of a floor is an error, and not a missing file", () => {
	expect(() => shareRoom([{ floor: 10, best: 20, within: () => undefined }], 100)).toThrow("could not lay out");
});

test("every offer whose floor fits is shown, the room holds, and none could step up with what is left", () => {
	const size = fc.integer({ min: 1, max: 200 });
	const offer = fc.oneof(
		fc.array(size, { minLength: 1, maxLength: 4 }).map((sizes) => steps(...sizes.toSorted((a, b) => b - a))),
		fc.tuple(size, size).map(([floor, more]) => elastic(floor, floor + more)),
	);
	const property = fc.property(fc.array(offer), fc.integer({ min: 200, max: 1500 }), (offers, room) => {
		const sizes = shareRoom(offers, room).map(sizeOf);
		const fitting = offers.filter((_, at) => sum(offers.slice(0, at + 1).map(({ floor }) => floor)) <= room);
		const left = room - sum(sizes);
		expect(sizes).toHaveLength(fitting.length);
		expect(left).toBeGreaterThanOrEqual(0);
		for (const [at, { floor, within }] of fitting.entries()) {
			expect(sizes[at]).toBeGreaterThanOrEqual(floor);
			expect(sizeOf(within(sizes[at] + left))).toBe(sizes[at]);
		}
	});
	fc.assert(property, { seed: 20261226, numRuns: 500 });
});
