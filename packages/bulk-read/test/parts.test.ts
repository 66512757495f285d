import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fileOf, findStructure } from "../src/reading/targets/open-file.ts";
import { partsOf } from "../src/reading/targets/parts.ts";

const TWENTY = fileOf("a.txt", { text: "line\n".repeat(20), longLines: [] });
const WHOLE = {};
const lines = (first, last, skip) => ({ range: { first, last, skip } });

/** Each part with its place, and without its file. */
function parts(file, targets, mode = "auto") {
	const placed = targets.map((target, place) => [place, { path: file.path, ...target }]);
	return partsOf(file, placed, mode).map(([place, { file: _, path: __, symbols: ___, ...part }]) => [place, part]);
}

async function outlined(path, text) {
	const file = fileOf(path, { text, longLines: [] });
	await findStructure(file);
	return file;
}

test.for([
	[lines(3, 5), lines(3, 5, 0)],
	[lines(20), lines(20, 20, 0)],
	[lines(3, 5, 7), lines(3, 5, 7)],
	[lines(18, 21), { ...lines(18, 20, 0), note: "the range runs past the end" }],
	[lines(5, 4), { problem: "the range 5-4 is reversed" }],
	[lines(21), { problem: "the range 21- is past the end; the file has 20 lines" }],
	[{ name: "f" }, { problem: 'cannot look up "f": this kind of file has no outline' }],
])("of twenty lines, %j is %j", ([target, part]) => {
	expect(parts(TWENTY, [target])).toEqual([[0, part]]);
});

test("ranges that share a line become one, at the earlier place, and ranges that only touch do not", () => {
	expect(parts(TWENTY, [lines(5, 9), lines(10, 12), lines(1, 5), lines(2, 3)])).toEqual([
		[0, lines(1, 9, 0)],
		[1, lines(10, 12, 0)],
	]);
});

test("of two starts in one line, the earlier one is kept", () => {
	expect(parts(TWENTY, [lines(2, 6, 3), lines(2, 4, 1)])).toEqual([[0, lines(2, 6, 1)]]);
});

test("the whole file takes the place of its ranges, except in auto, where it may come as an outline", () => {
	const targets = [lines(2, 3), WHOLE, lines(9, 8), WHOLE];
	const problem = [2, { problem: "the range 9-8 is reversed" }];
	expect(parts(TWENTY, targets, "full")).toEqual([problem, [0, WHOLE]]);
	expect(parts(TWENTY, targets, "auto")).toEqual([problem, [1, WHOLE], [0, lines(2, 3, 0)]]);
});

test("an empty file is said to be so once", () => {
	expect(parts(fileOf("a.txt", { text: "", longLines: [] }), [lines(1, 2), WHOLE])).toEqual([
		[0, { problem: "is empty" }],
	]);
});

test("a name is its lines, merges with a range, and gets advice when it is misspelt", async () => {
	const file = await outlined("a.js", "function parse() {\n}\n\nfunction print() {\n  return 1;\n}\n");
	expect(parts(file, [{ name: "print" }])).toEqual([[0, lines(4, 6, 0)]]);
	expect(parts(file, [{ name: "parse" }, lines(2, 3)])).toEqual([[0, lines(1, 3, 0)]]);
	expect(parts(file, [{ name: "parsee" }])).toEqual([
		[0, { problem: expect.stringMatching(/^no symbol, heading or key "parsee"; nearest: parse\b/) }],
	]);
});

test("names in one very long line are cut out of it, each by itself, except for an outline", async () => {
	// Each function takes 14 characters, and each filler 1,500.
	const filler = `f("${"x".repeat(1494)}");`;
	const file = await outlined("a.js", `${filler}function a(){}function b(){}${filler}\n`);
	const names = [{ name: "a" }, { name: "b" }];
	expect(parts(file, names)).toEqual([
		[0, { ...lines(1, 1, 1500), stopColumn: 1514 }],
		[1, { ...lines(1, 1, 1514), stopColumn: 1528 }],
	]);
	expect(parts(file, names, "outline")).toEqual([[0, lines(1, 1, 0)]]);
});

test("the parts hold exactly the lines that were asked for, each once and in order", async () => {
	const range = fc.tuple(fc.integer({ min: 1, max: 20 }), fc.nat(6)).map(([first, more]) => lines(first, first + more));
	const holds = ({ range: { first, last } }, line) => first <= line && line <= last;
	const numbers = Array.from({ length: 20 }, (_, at) => at + 1);
	const property = fc.property(fc.array(range), (targets) => {
		const shown = parts(TWENTY, targets).flatMap(([, part]) => numbers.filter((line) => holds(part, line)));
		expect(shown).toEqual(numbers.filter((line) => targets.some((target) => holds(target, line))));
	});
	await fc.assert(property, { seed: 20261226 });
});
