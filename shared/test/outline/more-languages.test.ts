// Swift, Scala, Dart, Lua, Elixir, Zig and CSS, beyond what their fixtures show.
import { expect, test } from "vitest";
import { findSymbol, qualifiedName, relatedSymbols, sourceOf } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

async function sourcesOf(name, symbol, text) {
	const { outline } = await outlineOf(name, text);
	return findSymbol(outline, symbol).matches.map((entry) => sourceOf(outline, entry));
}

test.for([
	["Sample.swift", "Cart.init", /^ {4}init\?\(items.*\}$/s],
	["Sample.swift", "Cart.Line.matches", /^ {4}func matches/],
	["Sample.swift", "Status.paid", /^ {4}case open, paid = "done"$/],
	["Sample.scala", "Status", /^enum Status.*\nend Status$/s],
	["Sample.scala", "Cart.+", /^ {2}def \+\(item: A\)/],
	["sample.dart", "maxItems", /^\/\/\/ The most.*\nconst maxItems = 100;$/],
	["sample.dart", "now", /^external int now\(\);$/],
	["sample.dart", "Cart.fromJson", /^ {2}factory Cart.fromJson/],
	["sample.dart", "Cart.operator==", /^ {2}bool operator ==/],
	["sample.dart", "Cart.total", /^ {2}int total\(\)/],
	["sample.lua", "Cart:add", /^function Cart:add.*\nend$/s],
	["sample.lua", "Cart.new", /^--\[\[ A cart.*\nend$/s],
	["sample.lua", "handlers.nested.deep", /^ {4}deep = function/],
	["sample.ex", "Shop.Cart.add/2", /^ {2}@doc .*@spec add.*times \\\\ 1\)$/s],
	["sample.ex", "Cart.empty?", /^ {2}def empty\?/],
	["sample.ex", "@max_items", /^ {2}@max_items 100$/],
	["sample.zig", "List.first", /^ {8}pub fn first/],
	["sample.zig", "type", /^pub inline fn @"type"/],
	["sample.css", "#till", /^#till \{.*\n\}$/s],
	["sample.css", ".cart-line > a:hover", /^\/\* A brace.*\n\}$/s],
	["sample.css", "--gap", /^ {2}--gap: 4px;$/],
])("in %s, %s is found as its users write it", async ([name, symbol, source]) => {
	expect(await sourcesOf(name, symbol)).toEqual([expect.stringMatching(source)]);
});

test.for([
	["Sample.swift", "Cart.add", ["maxItems", "Cart.count"]],
	["Sample.scala", "Cart.add", ["MaxItems", "Cart", "Cart.count", "Cart"]],
	["sample.dart", "Cart.add", ["maxItems", "Cart.count", "Cart.count"]],
	["sample.lua", "Cart.total", ["Cart", "round"]],
	["sample.ex", "Cart.add", ["Shop.Cart.max_items"]],
	["sample.zig", "Cart.add", ["max_items", "Error", "Cart.items"]],
	["sample.css", ".cart-line > a:hover", [":root.--gap", "spin"]],
	[
		"a.lua",
		"A:run",
		["A", "A.stop"],
		"A = {}\nfunction A:stop() end\nfunction n() end\nfunction A:run(n)\n  self:stop(n)\nend\n",
	],
])("in %s, what %s uses is related to it", async ([name, symbol, expected, text]) => {
	const { outline, language } = await outlineOf(name, text);
	const related = await relatedSymbols(outline, findSymbol(outline, symbol).matches, language);
	expect(related.map(qualifiedName)).toEqual(expected);
});

test.for([
	["a.swift", "func a() throws(Failure) -> Int {}", "a"],
	["a.swift", "func a(b: sending B, c: isolated (any Actor)? = #isolation) {}", "a"],
	["a.swift", "nonisolated(unsafe) var a = try! b(())", "a"],
	["a.swift", "class A {\n  isolated deinit {}\n}", "A.deinit"],
	["a.swift", "struct A<let n: Int> {\n  #Index<A>([\\.b])\n  var b: [n of Int]\n}", "A.b"],
	["a.swift", "@Test\nfunc `adds 1 + 2, twice`() {}", "adds 1 + 2, twice"],
	["a.scala", "trait A {\nself =>\n  def b = 1\n  def c = 2\n}", "A.c"],
	["a.scala", "class A\n  (a: Int) // note\n{\n  def b\n    = 1\n}", "A.b"],
	["a.scala", "class A @Inject()(a: B)(implicit c: C)\n    extends D {\n  def b = 1\n}", "A.b"],
	["a.scala", "class A extends super[B].C {\n  def a(c: C)\n  def b(d: D): E\n  val f = (g ⇒ h)\n}", "A.b"],
	["a.dart", "late final a.B<int>? c;", "c"],
	["a.zig", "const A = struct {};\nconst B = opaque {\n    // None.\n};", "B"],
	["a.css", "@media (400px <= width <= 700px) {\n  .a { *zoom: 1; filter: progid:A.B(c=1); }\n}", ".a"],
])("in %s, valid code that the grammar misreads is outlined with no doubt: %j", async ([name, text, symbol]) => {
	const { outline } = await outlineOf(name, `${text}\n`);
	expect([outline.doubt, findSymbol(outline, symbol).matches.length]).toEqual([undefined, 1]);
});

test("a Dart variable starts at its first word, though the grammar gives it no node", async () => {
	const text = "Int a = 1;\n/// Doc.\n@deprecated\nlate final List<int>? b;\n";
	expect((await outlineOf("a.dart", text)).lines).toEqual(["1 Int a = 1", "3-4 late final List<int>? b @deprecated"]);
	expect(await sourcesOf("a.dart", "b", text)).toEqual([text.slice(11, -1)]);
});

const NESTED = {
	"a.swift": "func outer() {\n  work()\n  func inner() {\n    work()\n    work()\n  }\n  work()\n}\n",
	"a.scala": "def outer() = {\n  work()\n  def inner() =\n    work()\n    work()\n  end inner\n  work()\n}\n",
	"a.dart": "void outer() {\n  work();\n  inner() async {\n    work();\n    work();\n  }\n  work();\n}\n",
	"a.lua": "function outer()\n  work()\n  local inner = function()\n    work()\n    work()\n  end\n  work()\nend\n",
	"a.ex": "def outer do\n  work()\n  inner = fn ->\n    work()\n    work()\n  end\n  work()\nend\n",
	"a.zig":
		"fn outer() void {\n    const S = struct {\n        fn inner() void {\n            work();\n            work();\n        }\n    };\n}\n",
	"a.vue": "<script>\nfunction outer() {\n  function inner() {\n    work();\n    work();\n  }\n}\n</script>\n",
};

test.for(Object.entries(NESTED))("in %s, a function inside a function has its own span", async ([name, text]) => {
	const { matches } = findSymbol((await outlineOf(name, text)).outline, "inner");
	expect(matches.map(({ path, startLine, endLine }) => [path[0], startLine, endLine])).toEqual([["outer", 3, 6]]);
});

const UNKNOWN = "novel 1 , , 2 form;";

test.for([
	["a.swift", `struct A {\n  func first() {}\n  ${UNKNOWN}\n  func last() {}\n}`],
	["a.scala", `class A {\n  def first = 1\n  ${UNKNOWN}\n  def last = 1\n}`],
	["a.scala", `class A:\n  def first = 1\n  ${UNKNOWN}\n  def last = 1`],
	["a.dart", `class A {\n  void first() {}\n  ${UNKNOWN}\n  void last() {}\n}`],
	["a.lua", `A = {}\nfunction A.first() end\n${UNKNOWN}\nfunction A.last() end`],
	["a.ex", `defmodule A do\n  def first, do: 1\n  ${UNKNOWN}\n  def last, do: 1\nend`],
	["a.zig", `const A = struct {\n    fn first() void {}\n    ${UNKNOWN}\n    fn last() void {}\n};`],
	["a.css", `.A {\n  .first { a: b }\n  ${UNKNOWN}\n  .last { a: b }\n}`],
])("in %s, a line of unknown syntax is named, and what follows it is listed: case %#", async ([name, text]) => {
	const { outline, lines } = await outlineOf(name, `${text}\n`);
	const spansOf = (symbol) => findSymbol(outline, symbol).matches.map(({ startLine, endLine }) => [startLine, endLine]);
	expect([spansOf("A.first"), spansOf("A.last")]).toEqual([[[2, 2]], [[4, 4]]]);
	expect(lines).toContainEqual(expect.stringMatching(/^ *3 .*novel/));
	expect(outline.doubt).toContain("did not parse");
});

test("a Scala method has the doc that follows an indented body, and the clauses on the lines after it", async () => {
	const last = "  /** Doc. */\n  def b = try {\n    1\n  }\n  finally {\n    2\n  }";
	for (const [opening, end] of [
		["class A {", "\n}"],
		["class A:", ""],
	])
		expect(await sourcesOf("a.scala", "A.b", `${opening}\n  def a =\n    1\n\n${last}${end}\n`)).toEqual([last]);
});

test("a Scala method after an indented body is a member, and what that body defines is not", async () => {
	const text = "class A {\n  def a =\n    if (b) {\n      c()\n    }\n    val d = 1\n    f(d)\n  def e = 2\n}\n";
	expect((await outlineOf("a.scala", text)).lines).toEqual(["1-9 class A", "  2-7 def a", "  8 def e"]);
});
