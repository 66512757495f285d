// Every scan, grammar and document format on damaged text. fuzz/at-length.ts runs the same for longer.
import * as fc from "fast-check";
import { test } from "vitest";
import { checkText, SAMPLES } from "./fuzz/check-text.ts";
import { MUTATIONS, TOKEN_STARTS } from "./fuzz/mutations.ts";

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
