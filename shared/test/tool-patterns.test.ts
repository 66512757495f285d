import * as fc from "fast-check";
import { expect, test } from "vitest";
import { canMatchATool, canMatchSameTool, matchesTool } from "../src/settings/tool-patterns.ts";

const textOf = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 5 });
const patterns = textOf("a", "b", "*");
const SEEDED = { seed: 1, numRuns: 500 };

/** Every name of a and b that is long enough to hold two patterns. */
const NAMES = [""];
for (const name of NAMES) if (name.length < 8) NAMES.push(`${name}a`, `${name}b`);

test("a pattern matches what the same regular expression does", async () => {
	const agrees = (pattern, name) =>
		matchesTool(pattern, name) === new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(name);
	await fc.assert(fc.property(patterns, textOf("a", "b"), agrees), SEEDED);
});

test("two patterns overlap exactly when some name matches both", async () => {
	const agrees = (first, second) =>
		canMatchSameTool(first, second) === NAMES.some((name) => matchesTool(first, name) && matchesTool(second, name));
	await fc.assert(fc.property(patterns, patterns, agrees), SEEDED);
});

test("a pattern with many stars is no slower for a name that it nearly matches", () => {
	expect(matchesTool(`${"*a".repeat(200)}*b`, "a".repeat(5000))).toBe(false);
});

test("other kinds of pattern are told from names", () => {
	expect(["wri?e", "{read,write}", "read, write", "mcp__.*", "!bash", "[a-z]*", ""].filter(canMatchATool)).toEqual([]);
	expect(["read", "mcp__docs-2__*", "*", "web.search", "a:b/c"].filter((name) => !canMatchATool(name))).toEqual([]);
});
