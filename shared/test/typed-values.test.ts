import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatTyped, parseTyped } from "../src/lean/typed-values.ts";
import { isRecord } from "../src/text/index.ts";

const isListOfTexts = (value) => Array.isArray(value) && value.every((item) => typeof item === "string");
const isText = (value) => typeof value === "string";

test.for([
	["bash=off, mcp_* = on", isRecord, { bash: false, "mcp_*": true }],
	["none", isRecord, {}],
	["none", isListOfTexts, []],
	["off", isText, "off"],
	["404, on", isListOfTexts, ["404", "on"]],
	['["a,b"]', isListOfTexts, ["a,b"]],
	["ten", Number.isInteger, undefined],
])("%j is read as the setting's own kind of value", ([text, accepts, value]) => {
	expect(parseTyped(text, accepts)).toEqual(value);
});

test("a value that is shown and saved unchanged stays the same", async () => {
	const text = fc.string({ unit: fc.constantFrom("a", "1", ",", " ", "{", "}", "=", '"', "[", "]", "none", "\n") });
	const cases = fc.oneof(
		fc.tuple(fc.array(text), fc.constant(isListOfTexts)),
		fc.tuple(fc.dictionary(text, fc.boolean(), { noNullPrototype: true }), fc.constant(isRecord)),
		fc.tuple(text, fc.constant(isText)),
	);
	const survives = ([value, accepts]) => expect(parseTyped(formatTyped(value, accepts), accepts)).toEqual(value);
	await fc.assert(
		fc.property(cases, (each) => void survives(each)),
		{ seed: 1 },
	);
});
