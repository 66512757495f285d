import * as fc from "fast-check";
import { expect, test } from "vitest";
import { countLines, cutText, decodeText, formatCall, mergeRanges, printable } from "../../src/text/index.ts";

test("lines are counted as an editor counts them", () => {
	expect(["", "a", "a\n", "a\r\nb", "\n\n"].map(countLines)).toEqual([0, 1, 1, 2, 2]);
});

test("a cut never splits a character", () => {
	expect([cutText("abc", 3), cutText("abcd", 3), cutText("a𝒳b", 3)]).toEqual(["abc", "ab…", "a…"]);
});

test("a byte order mark decides the encoding and is dropped", () => {
	const encodings = [
		Buffer.from("é"),
		Buffer.from("\uFEFFé"),
		Buffer.from("\uFEFFé", "utf16le"),
		Buffer.from("\uFEFFé", "utf16le").swap16(),
	];
	expect(encodings.map((bytes) => decodeText(bytes))).toEqual(["é", "é", "é", "é"]);
});

test("a printed call is one harmless line that parses back to its arguments", async () => {
	const property = fc.property(
		fc.string({ unit: "binary" }),
		fc.constantFrom("\u001b", "\u009b", "\u2028", "\n"),
		(a, b) => {
			const call = formatCall("read", { path: a + b });
			expect(call).toBe(printable(call));
			expect(call).not.toContain(b);
			expect(JSON.parse(call.slice("read ".length))).toEqual({ path: a + b });
		},
	);
	await fc.assert(property, { seed: 5 });
});

test("merged ranges cover the same lines, in order, with gaps between them", async () => {
	const range = fc.tuple(fc.integer({ min: 1, max: 40 }), fc.nat(8)).map(([first, more]) => [first, first + more]);
	const linesOf = (ranges) => new Set(ranges.flatMap(([a, b]) => Array.from({ length: b - a + 1 }, (_, n) => a + n)));
	const property = fc.property(fc.array(range), (ranges) => {
		const merged = mergeRanges(ranges);
		expect(linesOf(merged)).toEqual(linesOf(ranges));
		expect(merged.every(([first], index) => index === 0 || first > merged[index - 1][1] + 1)).toBe(true);
	});
	await fc.assert(property, { seed: 5 });
});
