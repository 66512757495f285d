import * as fc from "fast-check";
import { expect, test } from "vitest";
import { composeResult } from "../src/reading/budget/compose-result.ts";
import { choicesFrom } from "../src/reading/sections/section.ts";

const section = (path, text, more) => ({ path, text, how: "", leftOut: [], ...more });
/** A file that can be shown in these ways, the best first. */
const file = (...sections) => ({ part: { file: { path: sections[0].path } }, choices: choicesFrom(sections) });
const plain = (path, chars) => file(section(path, "x".repeat(chars)));

function composed(prepared, budget, { unopened = [], ...call } = {}) {
	const files = prepared.length + unopened.length;
	return composeResult({ prepared, unopened }, { mode: "auto", budget, files, usedLists: new Map(), ...call });
}

test("a result is an opening line and the sections, and says when the window set the budget", () => {
	expect(composed([plain("a", 3), plain("b", 2)], 200)).toMatchObject({
		text: "[2 files · mode auto · budget 200 chars]\nxxx\nxx",
		notShown: [],
		lists: [],
	});
	expect(composed([plain("a", 1)], 1000, { mode: "full", isLimitedByWindow: true }).text).toBe(
		"[1 file · mode full · budget 1000 chars, the window's limit]\nx",
	);
});

// The opening line takes 40 of the 200, and each section one more than its text.
test("the budget can be used to its last character, and one more leaves a file to the follow-up", () => {
	expect(composed([plain("a", 79), plain("b", 79)], 200).text).toHaveLength(200);
	const { text, notShown } = composed([plain("a", 79), plain("b", 80)], 200);
	expect(text.split("\n").slice(1)).toEqual(["x".repeat(79), '[1 file not shown · next: bulk_read {"paths":["b"]}]']);
	expect(notShown).toEqual([{ path: "b" }]);
});

test("a file that would fit gives way to the follow-up, and comes before the unopened ones in it", () => {
	const { text } = composed([plain("a", 70), plain("b", 70)], 200, { unopened: [{ path: "c" }] });
	expect(text.split("\n").slice(1)).toEqual([
		"x".repeat(70),
		'[2 files not shown · next: bulk_read {"paths":["b","c"]}]',
	]);
});

test("a file that came as an outline is offered as text, with the budget of the call", () => {
	const outline = section("a", "outline", { leftOut: [["full", { path: "a" }]] });
	const { text } = composed([file(section("a", "x".repeat(2000)), outline)], 1500, { maxChars: 1500 });
	expect(text.split("\n").slice(1)).toEqual([
		"outline",
		'[whole text: bulk_read {"paths":["a"],"mode":"full","max_chars":1500}]',
	]);
});

test("a range is dropped beside its file's whole text, and kept beside its outline", () => {
	const shown = (path, text, view) => file(section(path, text, { view: { shown: "text", isWhole: false, ...view } }));
	const prepared = [
		shown("a", "range of a"),
		shown("a", "all of a", { isWhole: true }),
		shown("b", "outline of b", { shown: "outline" }),
		shown("b", "range of b"),
	];
	const { sections, notShown } = composed(prepared, 1000);
	expect([sections.map(({ text }) => text), notShown]).toEqual([["all of a", "outline of b", "range of b"], []]);
});

test("a result keeps to its budget, advances, and shows, names or lists each file once and in order", async () => {
	const sizes = fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1, maxLength: 40, size: "max" });
	const budgets = fc.integer({ min: 200, max: 5000 });
	const property = fc.property(sizes, fc.nat(40), budgets, (all, nameLength, budget) => {
		const paths = all.map((_, at) => `${"d".repeat(nameLength)}/${at}`);
		const prepared = all.map((chars, at) => plain(paths[at], chars));
		const { text, sections, notShown, lists } = composed(prepared, budget);
		expect(text.length).toBeLessThanOrEqual(budget);
		if (budget >= 1000) expect(sections.length).toBeGreaterThan(0);
		const pathsOf = (each) => each.map(({ path }) => path);
		const printed = JSON.parse(/"paths":(\[.*?\])/.exec(text)?.[1] ?? "[]");
		const asked = printed.flatMap((path) => (path.startsWith("more:") ? pathsOf(lists[0][1]) : path));
		expect([...pathsOf(sections), ...asked]).toEqual(paths);
		expect(pathsOf(notShown)).toEqual(asked);
	});
	await fc.assert(property, { seed: 20261226, numRuns: 300 });
});
