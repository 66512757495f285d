// Every scan, grammar and document format on damaged text. outline-fuzz/at-length.ts runs the same for longer.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
	allEntries,
	allSymbols,
	findSymbol,
	qualifiedName,
	relatedSymbolsBlocking,
	sourceOf,
} from "../../shared/src/outline/index.ts";
import { FIXTURES, fixture, outlineOf } from "../../shared/test/outline/outline-of.ts";
import { checkText, SAMPLES } from "./outline-fuzz/check-text.ts";
import { MUTATIONS, TOKEN_STARTS } from "./outline-fuzz/mutations.ts";

test.for(Object.keys(SAMPLES))("%s survives being cut and mutated", async (name) => {
	for (const mutate of Object.values(MUTATIONS)) {
		const property = fc.property(mutate(fc.constant(SAMPLES[name])), (text) => checkText(name, text));
		// Shrinking a text that hangs would cost a deadline for each step.
		await fc.assert(property, { seed: 13, numRuns: 10, endOnFailure: true });
	}
});

test.for(Object.keys(SAMPLES))("%s can end at the start of any token", async (name) => {
	const start = name.endsWith(".php") ? "<?php\n" : "";
	const before = name.startsWith("a.") ? "a\n" : `${start}class A {\n  val x = 1\n  `;
	await fc.assert(
		fc.property(fc.constantFrom(...TOKEN_STARTS), (token) => checkText(name, before + token)),
		{ examples: TOKEN_STARTS.map((token) => [token]), numRuns: TOKEN_STARTS.length, endOnFailure: true },
	);
});

const edit = fc.tuple(
	fc.nat(),
	fc.nat(60),
	fc.constantFrom("", "{", "}", "(", ")", '"', "`", "\n", "/*", "#", "@", "𝒳", "\r\n", "<"),
);

test.for(FIXTURES)("however %s is mutated, spans stay inside the file and symbols are slices of it", async (name) => {
	const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
		let text = fixture(name);
		for (const [at, removed, added] of edits)
			text = text.slice(0, at % text.length) + added + text.slice((at % text.length) + removed);
		const { outline, language, lines } = await outlineOf(name, text);
		for (const line of lines) expect(line).toMatch(/^ *\d+(-\d+)? [^\n\r]*$/);
		for (const { startLine, endLine } of allEntries(outline.entries)) {
			expect(1 <= startLine && startLine <= endLine && endLine <= outline.lines).toBe(true);
		}
		const symbols = allSymbols(outline.entries);
		for (const entry of symbols) {
			const spanned = text.split("\n").slice(entry.source.startLine - 1, entry.endLine);
			expect(spanned.join("\n")).toContain(sourceOf(outline, entry));
			expect(findSymbol(outline, qualifiedName(entry)).matches).not.toEqual([]);
		}
		expect(symbols).toEqual(expect.arrayContaining(relatedSymbolsBlocking(outline, symbols.slice(-2), language)));
	});
	await fc.assert(property, { seed: 7, numRuns: 40 });
});
