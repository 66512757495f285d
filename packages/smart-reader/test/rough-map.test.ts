import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { read, skeleton, start, symbol, write } from "./setup.ts";

const PERL = Array.from(
	{ length: 90 },
	(_, n) => `sub scale${n} {\n    my ($value) = @_;\n    return $value * ${n};\n}\n\n`,
).join("");
const files = { "big.pl": PERL };

test("code without a grammar gets a map that is marked as rough, and that the write guard knows of", async () => {
	const pi = await start({ files });
	const lines = (await pi.call(skeleton("big.pl"))).text.split("\n");
	expect(lines.slice(0, 3)).toEqual([
		"[outline of big.pl · 450 lines · bodies hidden · a rough map, by indentation alone]",
		"1-4 sub scale0 {",
		"6-9 sub scale1 {",
	]);
	expect(lines.slice(-2)).toEqual(["446-449 sub scale89 {", "[lines: read with offset and limit]"]);
	expect((await pi.call(write("big.pl", "1;\n"))).isError).toBe(true);
});

test("it is never outlined passively", async () => {
	const pi = await start({ files });
	expect((await pi.call(read("big.pl"))).text).toBe(PERL);
});

test("asking for one of its symbols leads to the map", async () => {
	const pi = await start({ files });
	const { text, isError } = await pi.call(symbol("big.pl", "scale3"));
	expect([isError, text]).toEqual([true, expect.stringContaining("whose symbols smart_read does not know")]);
	expect((await pi.call(printedCalls(text)[0])).text).toContain("16-19 sub scale3 {");
});
