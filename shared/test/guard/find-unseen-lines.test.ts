import { expect, test } from "vitest";
import { findUnseenLines } from "../../src/guard/find-unseen-lines.ts";

const FILE = ["first {", "  same;", "}", "", "second {", "  same;", "}", ""].join("\n");

test.for([
	["nothing", [], [1, 2, 3, 5, 6, 7]],
	["the whole text with other line ends", [{ text: FILE.replaceAll("\n", "\r\n") }], []],
	["one block, whose lines the other shares", [{ text: "second {\n  same;\n}" }], [1, 2, 3]],
	["lines that could stand in either block", [{ text: "  same;\n}" }], [1, 2, 3, 5, 6, 7]],
	["those lines at a known offset", [{ text: "  same;\n}", firstLine: 6 }], [1, 2, 3, 5]],
	["those lines with their numbers", [{ text: "2|  same;\n     3\t}" }], [1, 5, 6, 7]],
	["lines that have moved since they were numbered", [{ text: "8|}\n10|second {" }], [1, 2, 6, 7]],
	["an earlier text with one line changed", [{ text: FILE.replace("second", "other") }], [5, 6, 7]],
])("with %s in sight", ([, excerpts, unseen]) => {
	expect(findUnseenLines(FILE, excerpts)).toEqual(unseen);
});

test("of a file whose lines are all the same, only as many are seen as were shown", () => {
	expect(findUnseenLines("x\n".repeat(5), [{ text: "x\nx\nx" }, { text: "x" }])).toEqual([4, 5]);
});
