// The four promises, on generated files and requests. `budget.test.ts` holds them to the real pi.
import { join } from "node:path";
import { createReadTool } from "@earendil-works/pi-coding-agent";
import { createScratch } from "@pi-lean/tooling/testing";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answerRequest } from "../src/reading/answer-request.ts";
import { CONFIG } from "../src/settings.ts";
import { followAll, functions, linesIn, parse } from "./setup.ts";

const RUNS = { seed: 20261225, numRuns: 60 };

const repeated = (unit, max) => fc.tuple(unit, fc.nat(max)).map(([text, times]) => text.repeat(times));
const word = fc.constantFrom("a", "word ", "é", "漢字", "😀", "\t", " ", "|", '"', "\u2028", "\r", "[x]", "7|");
const line = fc.oneof(
	{ weight: 12, arbitrary: fc.array(word, { maxLength: 20 }).map((words) => words.join("")) },
	{ weight: 4, arbitrary: fc.constantFrom("", "", "  ") },
	{ weight: 1, arbitrary: repeated(word, 1500) },
);
const prose = fc
	.tuple(fc.array(line, { maxLength: 80, size: "max" }), fc.constantFrom("\n", "\r\n"), fc.boolean())
	.map(([lines, ending, isEnded]) => `start${ending}${lines.join(ending)}${isEnded ? ending : ""}`);
const counted = (make) => fc.integer({ min: 1, max: 120 }).map((length) => Array.from({ length }, (_, n) => make(n)));
const content = fc.oneof(
	{ weight: 3, arbitrary: fc.tuple(fc.constant("txt"), prose) },
	fc.tuple(fc.constant("ts"), fc.integer({ min: 1, max: 40 }).map(functions)),
	fc.tuple(
		fc.constant("md"),
		counted((n) => `${"#".repeat(1 + (n % 3))} step${n}\n\nSome words.\n`).map((parts) => parts.join("")),
	),
	fc.tuple(
		fc.constant("json"),
		counted((n) => [`step${n}`, [n]]).map((keys) => JSON.stringify(Object.fromEntries(keys), null, 1)),
	),
);
const folder = fc.constantFrom("", "", "src/", "a b/[id]/", "漢/", `${"deep/".repeat(6)}`);
const projects = fc
	.array(fc.tuple(folder, content), { minLength: 1, maxLength: 12, size: "max" })
	.map((files) => Object.fromEntries(files.map(([where, [type, text]], n) => [`${where}f${n}.${type}`, text])));

const modes = fc.constantFrom("auto", "full", "outline");
const budgets = (min) => fc.oneof(fc.integer({ min, max: min + 600 }), fc.integer({ min, max: 30_000 }));
const span = fc.tuple(fc.integer({ min: 1, max: 60 }), fc.option(fc.nat(60), { nil: undefined }));
const suffixOf = ([first, more]) => `:${first}-${more === undefined ? "" : first + more}`;
const linesOf = (text) => text.replace(/\n$/, "").split("\n");

/** Writes the files, and gives a function that answers calls on them. */
function toolOn(scratch, files) {
	const cwd = join(scratch.cwd, crypto.randomUUID());
	scratch.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${cwd}/${path}`, text])));
	const saved = new Map();
	const readTool = createReadTool(cwd);
	// The files never change, and a chain of follow-ups asks for the same ones hundreds of times.
	const deliveries = {};
	function read(path, offset) {
		deliveries[`${offset} ${path}`] ??= readTool.execute("id", { path, offset }).then(
			({ content }) => ({ text: content[0].text }),
			(error) => ({ error: error.message }),
		);
		return deliveries[`${offset} ${path}`];
	}
	const reader = { cwd, isLocal: true, read };
	return async (request, tokens = Number.POSITIVE_INFINITY) => {
		const lists = { find: (id) => saved.get(id), used: new Map() };
		const composed = await answerRequest(request, {
			reader,
			lists,
			windowTokens: tokens,
			settings: CONFIG.defaults,
		});
		for (const [id, list] of composed.lists) saved.set(id, list);
		return composed.text;
	};
}

/** The check gets the tool on a generated project, that project's files, and the other generated values. */
function holds(arbitraries, check) {
	const scratch = createScratch();
	const property = fc.property(projects, fc.tuple(...arbitraries), (files, values) =>
		check(toolOn(scratch, files), files, ...values),
	);
	return fc.assert(property, RUNS);
}

describe("1. the budget is hard", () => {
	const suffix = fc.oneof(fc.constantFrom("", "", "#step1", "#nothing", ":9-2", ":x", ".gone"), span.map(suffixOf));
	const odd = fc.constantFrom("**", "**/*.none", "src", "", "x".repeat(5000), "\u0001".repeat(200), "more:00000000");
	const extras = [fc.array(fc.tuple(fc.nat(), suffix), { minLength: 1, maxLength: 30 }), fc.array(odd)];
	const pathsOf = (files, picks, odds) => {
		const names = Object.keys(files);
		return [...odds.slice(0, 1), ...picks.map(([n, end]) => names[n % names.length] + end), ...odds];
	};

	it("whatever is asked for", () =>
		holds([modes, budgets(200), ...extras], async (call, files, mode, max_chars, picks, odds) => {
			const text = await call({ paths: pathsOf(files, picks, odds), mode, max_chars });
			expect(text.length).toBeLessThanOrEqual(max_chars);
			expect(text.isWellFormed()).toBe(true);
		}));

	it("and shrinks to the window, but not below 1,000 characters", () =>
		holds([modes, fc.nat(5000)], async (call, files, mode, tokens) => {
			const text = await call({ paths: Object.keys(files), mode }, tokens);
			const budget = Number(/budget (\d+) chars, the window's limit/.exec(text)[1]);
			expect(budget).toBeGreaterThanOrEqual(1000);
			expect(budget).toBeLessThanOrEqual(Math.max(1000, 3 * tokens));
			expect(text.length).toBeLessThanOrEqual(budget);
		}));
});

describe("2. the budget is shared", () => {
	it("in the order asked for, and auto never shows part of a file's text", () =>
		holds([modes, budgets(1000), fc.boolean()], async (call, files, mode, max_chars, isReversed) => {
			const paths = isReversed ? Object.keys(files).reverse() : Object.keys(files);
			const result = parse(await call({ paths, mode, max_chars }));
			expect(result.sections.map(({ path }) => path)).toEqual(paths.slice(0, result.sections.length));
			for (const [path, lines] of mode === "auto" ? Object.entries(linesIn([result])) : [])
				expect(lines.map(([, text]) => text)).toEqual(linesOf(files[path]).map((text) => text.trimEnd()));
		}));

	it("so that a huge first file leaves every other at least most of an equal share", () => {
		const scratch = createScratch();
		const first = fc.constantFrom(
			"a line of the first file\n".repeat(5000),
			`${"x".repeat(400_000)}\n`,
			`${"x".repeat(3500)}\n`,
		);
		const sizes = fc.array(fc.integer({ min: 1, max: 1500 }), { minLength: 1, maxLength: 10 });
		const property = fc.property(first, sizes, fc.integer({ min: 700, max: 4000 }), async (huge, counts, share) => {
			const others = counts.map((count, n) => [`f${n}.txt`, "a short line\n".repeat(count)]);
			const files = Object.fromEntries([["first.txt", huge], ...others]);
			const paths = Object.keys(files);
			const text = await toolOn(scratch, files)({ paths, mode: "full", max_chars: share * paths.length });
			const { sections } = parse(text);
			expect(sections.map(({ path }) => path)).toEqual(paths);
			for (const { about, rows } of sections.filter(({ about }) => about.includes("cut")))
				expect(about.length + rows.join("\n").length).toBeGreaterThan(0.75 * share);
		});
		return fc.assert(property, RUNS);
	});
});

describe("3. nothing is dropped silently", () => {
	const BAD = {
		"gone.txt": "no such file",
		"empty.txt": "is empty",
		"binary.dat": "is a binary file",
		"*.none": "no file matches",
	};

	it("each path is shown, or has its cause, or is counted and comes with the follow-ups", () => {
		const scratch = createScratch();
		const bad = fc.shuffledSubarray(Object.keys(BAD));
		const property = fc.property(projects, bad, modes, budgets(1000), async (files, bad, mode, max_chars) => {
			const call = toolOn(scratch, { ...files, "empty.txt": "", "binary.dat": "a\0b" });
			const paths = [...bad.slice(0, 2), ...Object.keys(files), ...bad.slice(2)];
			const results = await followAll(call, { paths, mode, max_chars });
			expect(results[0].sections.length + results[0].notShown).toBe(paths.length);
			const sections = results.flatMap((result) => result.sections);
			expect([...new Set(sections.map(({ path }) => path))]).toEqual(paths);
			const problems = sections.filter(({ kind }) => kind === "problem");
			expect(problems.map(({ path, about }) => [path, about])).toEqual(bad.map((path) => [path, BAD[path]]));
		});
		return fc.assert(property, RUNS);
	});
});

describe("4. what was left out can be had", () => {
	const spansOfEach = fc.array(fc.array(span, { maxLength: 4 }), { minLength: 12, maxLength: 12 });

	it("full mode's follow-ups yield every line asked for once, however the ranges overlap", () =>
		holds([budgets(1000), spansOfEach], async (call, files, max_chars, spans) => {
			const asked = Object.keys(files).map((path, n) => ({ path, spans: spans[n] }));
			const paths = asked.flatMap(({ path, spans }) =>
				spans.length ? spans.map((each) => path + suffixOf(each)) : path,
			);
			const got = linesIn(await followAll(call, { paths, mode: "full", max_chars }));
			for (const { path, spans } of asked) {
				const isAsked = (n) => !spans.length || spans.some(([first, more]) => n >= first && n <= first + (more ?? n));
				const lines = linesOf(files[path]).map((text, index) => [index + 1, text.trimEnd()]);
				expect((got[path] ?? []).toSorted(([a], [b]) => a - b)).toEqual(lines.filter(([n]) => isAsked(n)));
			}
		}));

	it("auto's follow-ups lead to the text of every file", () =>
		holds([budgets(1000)], async (call, files, max_chars) => {
			const results = await followAll(call, { paths: Object.keys(files), max_chars });
			for (const { followUps } of [...results]) results.push(...(await followAll(call, followUps["whole text"])));
			const texts = Object.entries(linesIn(results)).map(([path, lines]) => [path, lines.map(([, text]) => text)]);
			const expected = Object.entries(files).map(([path, text]) => [path, linesOf(text).map((each) => each.trimEnd())]);
			expect(Object.fromEntries(texts)).toEqual(Object.fromEntries(expected));
		}));

	it("outline mode's follow-ups yield every entry in full", () =>
		holds([budgets(1000)], async (call, files, max_chars) => {
			const entriesIn = (results) =>
				results
					.flatMap(({ sections }) => sections)
					.filter(({ kind, about }) => kind === "outline" && !/parameters|values/.test(about))
					.flatMap(({ path, rows }) => rows.map((row) => `${path} ${row}`))
					.sort();
			const request = { paths: Object.keys(files), mode: "outline" };
			const atOnce = parse(await call({ ...request, max_chars: 1e6 }));
			expect(entriesIn(await followAll(call, { ...request, max_chars }))).toEqual(entriesIn([atOnce]));
		}));
});
