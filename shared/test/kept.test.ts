import { expect, test } from "vitest";
import { detailsOfResult, viewsIn } from "../src/session/kept.ts";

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

test.for([
	["read", "outline", "pi-smart-reader", "passive", "read"],
	["smart_read", "outline", "pi-smart-reader", "skeleton", "likely read"],
	["smart_read", "text", "pi-smart-reader", "symbol", "likely read"],
	["bulk_read", "outline", "pi-bulk-read", "outline", "likely read"],
	["bulk_read", "text", "pi-bulk-read", "outline", "nothing"],
])("an older view by %s of %s gets its origin from the tool's name", ([toolName, shown, name, action, replaces]) => {
	const { views } = detailsOfResult({ toolName, details: { piLean: { version: 1, views: [{ ...view, shown }] } } });
	expect(views).toMatchObject([{ source: { package: name, action }, replaces }]);
});

test("a stored origin or recall holds under any tool's name, and an older recall is known by its name", () => {
	const source = { package: "pi-other", action: "peek" };
	const details = { piLean: { version: 1, views: [{ ...view, source, replaces: "nothing" }], recalls: source } };
	expect(detailsOfResult({ toolName: "read", details })).toMatchObject({
		views: [{ source, replaces: "nothing" }],
		recalls: source,
	});
	expect(["smart_recall", "bash"].map((toolName) => detailsOfResult({ toolName }).recalls?.action)).toEqual([
		"fold",
		undefined,
	]);
});
