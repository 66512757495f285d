import { expect, test } from "vitest";
import { viewsIn } from "../src/session/kept.ts";

// As version 1 stands in session files. It must open in every later release.
const view = {
	path: "/p/a.ts",
	hash: "ab",
	lines: 400,
	shown: "outline",
	ranges: [[3, 9]],
	tokensBefore: 900,
	tokensAfter: 90,
};

test("a stored record opens, with extra fields too", () => {
	expect(viewsIn({ piLean: { version: 1, views: [view] } })).toEqual([{ ...view, isAskedFor: true }]);
	expect(viewsIn({ other: 1, piLean: { version: 1, more: 2, views: [{ ...view, newer: 3 }] } })).toEqual([
		{ ...view, isAskedFor: true },
	]);
});

test("an unknown version, a malformed record and no record are skipped", () => {
	const others = [
		{ piLean: { version: 2, views: [view] } },
		{ piLean: { version: 1, views: [{}] } },
		undefined,
		"text",
	];
	expect(others.flatMap(viewsIn)).toEqual([]);
});
