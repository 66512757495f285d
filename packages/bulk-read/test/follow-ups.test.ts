import { sum } from "@pi-lean/core/text";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { followUpsFor, printFollowUps, roomForFollowUps } from "../src/reading/budget/follow-ups.ts";
import { listedTargets } from "../src/reading/targets/saved-lists.ts";
import { addressOf } from "../src/reading/targets/target.ts";

const [A, B, C] = [{ path: "a" }, { path: "b" }, { path: "c" }];
const REST_OF_A = { path: "a", range: { first: 9 } };
const next = (targets) => ({ label: "next", mode: "auto", targets });
/** Each takes 13 characters in a list: 10, two quotes and a comma. */
const FIVE = [0, 1, 2, 3, 4].map((n) => ({ path: `file-${n}.txt` }));

test("in auto, what was left out is sorted by the mode that gets it, and the rest of a file precedes new files", () => {
	const sections = [{ leftOut: [["full", B]] }, { leftOut: [["auto", REST_OF_A]] }, { leftOut: [["outline", B]] }];
	const waiting = [C, { ...C, name: "f" }];
	expect(followUpsFor(sections, waiting, "auto")).toEqual([
		{ label: "whole outlines", mode: "outline", targets: [B] },
		{ label: "whole text", mode: "full", targets: [B] },
		{ label: "1 file not shown · next", mode: "auto", targets: [REST_OF_A, ...waiting] },
	]);
});

test("another mode has one follow-up, and a complete result has none", () => {
	expect(followUpsFor([{ leftOut: [["full", REST_OF_A]] }], [], "full")).toEqual([
		{ label: "next", mode: "full", targets: [REST_OF_A] },
	]);
	expect(followUpsFor([{ leftOut: [] }], [], "auto")).toEqual([]);
});

test("a budget is passed on, and raised to one that is sure to advance", () => {
	const budgets = [undefined, 200, 5000].map((asked) => followUpsFor([], [A], "auto", asked)[0].maxChars);
	expect(budgets).toEqual([undefined, 1000, 5000]);
});

test("a follow-up is printed as a call, without the arguments that are defaults", () => {
	const full = { label: "whole text", mode: "full", targets: [REST_OF_A, { ...B, name: "f" }], maxChars: 1000 };
	expect(printFollowUps([full, next([C])], 500, new Map())).toEqual({
		lines: [
			'[whole text: bulk_read {"paths":["a:9-","b#f"],"mode":"full","max_chars":1000}]',
			'[next: bulk_read {"paths":["c"]}]',
		],
		created: [],
	});
});

// With its line break and no path, `next` takes 31. So five paths take 95, and the longest reference takes 54.
test.for([
	[1000, 95],
	[95, 95],
	[70, 70],
	[0, 54],
])("with a wish for %i characters, %i are kept", ([wish, kept]) => {
	expect(roomForFollowUps([next(FIVE)], wish)).toBe(kept);
});

test("a path that is shorter than a reference needs only its own room", () => {
	expect([roomForFollowUps([next([A])], 0), roomForFollowUps([], 100)]).toEqual([34, 0]);
});

test.for([
	[95, 5],
	[94, 3],
	[67, 1],
	[66, 0],
])("in %i characters, %i of five paths are named and a list holds the others", ([room, named]) => {
	const { lines, created } = printFollowUps([next(FIVE)], room, new Map());
	const paths = [...FIVE.slice(0, named).map(({ path }) => path), ...created.map(([id]) => `more:${id}`)];
	expect(lines).toEqual([`[next: bulk_read ${JSON.stringify({ paths })}]`]);
	expect(created.map(([, list]) => list)).toEqual(named < 5 ? [FIVE.slice(named)] : []);
});

test("the end of a list in use is referred to, and not saved again", () => {
	expect(printFollowUps([next(FIVE.slice(2))], 54, new Map([["0123abcd", FIVE]]))).toEqual({
		lines: ['[next: bulk_read {"paths":["more:0123abcd+2"]}]'],
		created: [],
	});
});

test("the last follow-up is the first to get its paths named", () => {
	const { lines } = printFollowUps([next(FIVE), next(FIVE)], 54 + 95, new Map());
	expect(lines.map((line) => line.match(/file-/g)?.length ?? 0)).toEqual([0, 5]);
});

test("in the room that they ask for, follow-ups fit and lead to every target, in order", async () => {
	const path = fc.string({ unit: fc.constantFrom(...'ab/"\\\n\u202e語🎉'), minLength: 1, maxLength: 30 });
	const target = fc.oneof({ weight: 9, arbitrary: path.map((each) => ({ path: each })) }, fc.constant(REST_OF_A));
	const problem = fc.constant({ path: "gone", problem: "no such file" });
	const targets = fc.array(fc.oneof({ weight: 9, arbitrary: target }, problem), { minLength: 1 });
	const property = fc.property(fc.array(targets.map(next), { maxLength: 3 }), fc.nat(900), (followUps, wish) => {
		const room = roomForFollowUps(followUps, wish);
		const { lines, created } = printFollowUps(followUps, room, new Map());
		expect(sum(lines.map((line) => line.length + 1))).toBeLessThanOrEqual(room);
		const lists = { find: (id) => new Map(created).get(id), used: new Map() };
		const addresses = (all) => all.map((each) => addressOf(each) ?? each);
		const reached = lines.map((line) =>
			JSON.parse(line.slice(line.indexOf("{"), -1)).paths.flatMap((address) => {
				const listed = listedTargets(address, lists);
				return listed ? addresses(listed) : address;
			}),
		);
		expect(reached).toEqual(followUps.map((each) => addresses(each.targets)));
	});
	await fc.assert(property, { seed: 20261226, numRuns: 300 });
});
