import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allEntries, entryLines, roughMap } from "../../src/outline/index.ts";

const mapOf = (path, text) => entryLines(roughMap(path, text).entries);

test.for([
	[
		"a.pl",
		"use strict;\nuse POSIX;\n\n# Adds.\nsub add\n{\n    return 1;\n}\nsub neg {\n    return -1;\n}\n",
		["1-2 use strict; (+1 more)", "5-8 sub add", "9-11 sub neg {"],
	],
	[
		"a.hs",
		"-- | Doc\nsize :: Tree -> Int\nsize t = go t\n  where\n    go _ = 0\n\ndata Tree\n  = Leaf\n  | Node\n",
		["2 size :: Tree -> Int", "3-5 size t = go t", "7-9 data Tree"],
	],
	["a.pm", "=head1 NAME\n\nProse.\n\n=cut\nsub a {\n    b;\n\tc;\n}\n", ["6-9 sub a {"]],
	["a.jl", "function f(x)\n    x\nend\n\nendless = 1\n", ["1-3 function f(x)", "5 endless = 1"]],
	["a.clj", "(ns a)\n\n;; Doc\n(defn f [x]\n  (inc x))\n", ["1 (ns a)", "4-5 (defn f [x]"]],
	[
		"a.f",
		"      SUBROUTINE A\n        X = 1\n      END\n      SUBROUTINE B\n      END\n",
		["1-3 SUBROUTINE A", "4-5 SUBROUTINE B"],
	],
	[
		"a.scss",
		".a-b {\n  c: 1;\n}\n%d {\n  c: 1;\n}\n.e:hover {\n  c: 1;\n}\n",
		["1-3 .a-b {", "4-6 %d {", "7-9 .e:hover {"],
	],
	["a.m", "- (void)a {\n  b;\n}\n+ (void)c {\n  b;\n}\n", ["1-3 - (void)a {", "4-6 + (void)c {"]],
	[
		"a.r",
		"a <- function() {\n  1\n}\n.b <- function() {\n  1\n}\n",
		["1-3 a <- function() {", "4-6 .b <- function() {"],
	],
	["Makefile", "all: a\n\tcc a\n\nclean:\n\trm a\n", ["1-2 all: a", "4-5 clean:"]],
	["a.tf", '\uFEFFresource "a" "b" {\r\n  x = 1\r\n}\r\n', ['1-3 resource "a" "b" {']],
])("%s is mapped by the lines that open its top-level statements", ([path, text, lines]) => {
	expect(mapOf(path, text)).toEqual(lines);
});

test("a long module is opened, and a short one is not", () => {
	const module = (count) => `module M {\n${"  sub f {\n    1;\n  }\n".repeat(count)}}\n`;
	expect(mapOf("a.raku", module(3))).toEqual(["1-11 module M {"]);
	expect(mapOf("a.raku", module(50)).slice(0, 3)).toEqual(["1-152 module M {", "  2-4 sub f {", "  5-7 sub f {"]);
});

test("logs, prose and text without indentation have none", () => {
	const indented = "Error\n  at a\n  at b\n";
	const none = [
		roughMap("a.log", indented),
		roughMap("a.TXT", indented),
		roughMap("a.x", "a\nb\n"),
		roughMap("a.x", ""),
	];
	expect(none).toEqual(Array(4).fill(undefined));
});

test("every line of code is in exactly one top-level entry, and members stay inside their owners", async () => {
	const line = fc.tuple(fc.nat(3), fc.constantFrom("a", "}", "end", "else", "", "b {", ".c"));
	const property = fc.property(fc.array(line, { maxLength: 300, size: "max" }), (lines) => {
		const { entries } = roughMap("a.x", lines.map(([indent, code]) => " ".repeat(indent) + code).join("\n")) ?? {};
		fc.pre(entries !== undefined);
		for (const [index, [, code]] of lines.entries())
			if (code)
				expect(entries.filter(({ startLine, endLine }) => startLine <= index + 1 && index < endLine)).toHaveLength(1);
		for (const { startLine, endLine, members } of allEntries(entries))
			expect(members.every((member) => member.startLine > startLine && member.endLine <= endLine)).toBe(true);
	});
	await fc.assert(property, { seed: 18, numRuns: 60 });
});
