import { expect, test } from "vitest";
import { entryLines, LANGUAGES, languageNamed, languageOfFile } from "../../src/outline/index.ts";
import { FIXTURES, fixture, outlineOf } from "./outline-of.ts";

test("every language has a fixture", () => {
	expect(FIXTURES.map((name) => languageOfFile(name))).toEqual(LANGUAGES);
});

test.for(FIXTURES)("%s gives the outline beside it, without locals", async (name) => {
	const { outline, lines } = await outlineOf(name);
	await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`../fixtures/${name}.outline`);
	// In Lua, `local` is a keyword.
	expect(lines.join("\n").replace(/^(\S+) local /gm, "$1 ")).not.toMatch(
		/\b(local|inner|scratch|helper|hidden|arguments)\b/i,
	);
	expect(outline.doubt).toBeUndefined();
});

test.for(FIXTURES)("%s gives the same outline with CRLF and a BOM", async (name) => {
	const windows = await outlineOf(name, `\uFEFF${fixture(name).replaceAll("\n", "\r\n")}`);
	expect(windows.lines).toEqual((await outlineOf(name)).lines);
});

// A heredoc's last line may hold nothing else.
test.for(FIXTURES.filter((name) => !/\.(rb|sh)$/.test(name)))(
	"%s gives the same outline with trailing spaces",
	async (name) => {
		const spaced = await outlineOf(name, fixture(name).replace(/(?<!\\)\n/g, "  \n"));
		expect(spaced.lines).toEqual((await outlineOf(name)).lines);
	},
);

test("languages go by extension, in any case, or by name", () => {
	const ids = (paths) => paths.map((path) => languageOfFile(path)?.id);
	expect(ids(["a.mts", "a.cts", "a.d.ts", "A.TS"])).toEqual(Array(4).fill("typescript"));
	expect(ids(["a.jsx", "a.mjs", "a.cjs"])).toEqual(Array(3).fill("javascript"));
	expect(ids(["a.md", "go", "a.ts.bak"])).toEqual([undefined, undefined, undefined]);
	expect(["Python", "py", ".py"].map((name) => languageNamed(name).id)).toEqual(Array(3).fill("python"));
});

test("a very long signature is cut, but never before its name", async () => {
	const parameters = Array.from({ length: 80 }, (_, index) => `parameter${index}: string`).join(",\n");
	const [cut] = (await outlineOf("a.ts", `function wide(${parameters}) {}`)).lines;
	expect(cut).toMatch(/^1-80 function wide\(parameter0: string, parameter1: string, .*…$/);
	expect(cut.length).toBeLessThan(320);
	const type = `Map<${"Long".repeat(100)}, String>`;
	expect((await outlineOf("A.java", `class A { ${type} late(int a) {} }`)).lines[1]).toBe(`  1 ${type} late…`);
});

test("400 lines that declare nothing are all accounted for", async () => {
	const { outline, lines } = await outlineOf("a.js", Array.from({ length: 400 }, (_, n) => `step(${n});\n`).join(""));
	expect(lines[0]).toBe("1-40 step(0); (+39 more)");
	expect(outline.entries.map((entry) => [entry.startLine, entry.endLine])).toEqual(
		Array.from({ length: 10 }, (_, run) => [40 * run + 1, 40 * run + 40]),
	);
});

test("a long comment and a long initializer get entries", async () => {
	const text = `${"// notice\n".repeat(30)}\nclass A {\n  static {\n${"    put(1);\n".repeat(10)}  }\n}\n`;
	expect((await outlineOf("A.java", text)).lines).toEqual([
		"1-30 comment: notice",
		"32-45 class A",
		"  33-44 static {…",
	]);
});

test("a module wrapped in a function lists its definitions, and a short such function is just code", async () => {
	const padding = "  work();\n".repeat(40);
	const umd = `(function (root, factory) {\n  root.lib = factory();\n})(this, function () {\n  var state = 1;\n  function api() {}\n${padding}});\n`;
	expect((await outlineOf("a.js", umd)).lines).toEqual(["1-46 (function (root, factory)", "  5 function api()"]);
	const short = `(() => {\n  function local() {}\n})();\n${"\n".repeat(9)}`;
	expect((await outlineOf("a.js", short)).lines).toEqual(["1-3 (() => {…"]);
});

test("detail is lost in steps: parameters, then members", async () => {
	const { outline } = await outlineOf("a.ts", "const N = 1;\nclass A {\n  run(a: string): void {}\n  size = 2;\n}\n");
	expect(entryLines(outline.entries, "brief")).toEqual(["1 const N", "2-5 class A", "  3 run(…)", "  4 size"]);
	expect(entryLines(outline.entries, "top")).toEqual(["1 const N", "2-5 class A (2 members)"]);
});

test("control characters in source cannot break an entry's line", async () => {
	const { lines } = await outlineOf("a.js", 'const RED = "\u001b[31m";\n');
	expect(lines).toEqual([String.raw`1 const RED = "\u001b[31m"`]);
});

test.for([
	["run", "#!/usr/bin/env -S python3 -u\n", "python"],
	["run", "#! /bin/sh\r\n", "bash"],
	["run", "#!/usr/bin/env node\n", "javascript"],
	["run", "#!/usr/bin/ruby3.1 -w\n", "ruby"],
	["run", "#!/usr/bin/php\n", "php"],
	["run", "#!/usr/bin/perl\n", undefined],
	["run.txt", "#!/bin/sh\n", undefined],
	["a.h", '#ifdef __cplusplus\nextern "C" {\n#endif\nint f(void);\n', "c"],
	["a.h", "namespace a {\n}\n", "cpp"],
	["a.h", "class A {};\n", "cpp"],
	["a.h", "#import <a.h>\n@interface A : B\n@end\n", undefined],
])("%s that starts with %j is %s", ([path, text, id]) => {
	expect(languageOfFile(path, text)?.id).toBe(id);
});

const between = (before, odd, after) => `${before}\n${odd}\n${after}\n`;
const inC = (odd) => between("int first(void) {\n}", odd, "int last(void) {\n}");

test.for([
	["a.c", inC("API(int) middle(int a) ATTR(1, 2) {\n}"), /^3-4 API\(int\) middle/],
	["a.c", inC("#if A\nint middle(int a) {\n#else\nint middle(void) {\n#endif\n}"), /^4-8 int middle\(int a\)/],
	["a.c", inC("@@ $ ?? @@;"), /^3 did not parse: @@/],
	["a.cpp", inC("class EXPORT middle : public B {};"), /^3 class .*middle/],
	["a.cpp", inC("TEST(Suite, middle) {\n}"), /^3-4 TEST\(Suite, middle\)/],
	["a.cs", between("class first {\n}", "@@ $ ?? @@;", "class last {\n}"), /^3 did not parse: @@/],
	["a.kt", between("fun first() {\n}", "fun middle() {\n  ?? $ ::: \n}", "fun last() {\n}"), /^3-5 fun middle/],
	["a.php", between("<?php function first() {\n}", "enum ?? $;", "function last() {\n}"), /^3 did not parse: enum/],
	["a.rb", between("def first\nend", "def middle\n  a = ]] ((\nend", "def last\nend"), /^3-5 def middle/],
	["a.sh", between("first() {\n:; }", "middle() {\n  case in (( ;;\n}", "last() {\n:; }"), /^3-5 middle/],
])("in %s, a macro or unknown syntax costs one entry at most: case %#", async ([name, text, middle]) => {
	const { lines } = await outlineOf(name, text);
	expect(lines).toEqual([/^1-2 .*first/, middle, /^\d+-\d+ .*last/].map((line) => expect.stringMatching(line)));
});
