// Syntax that is newer than the grammars, and syntax that no language has yet.
import { expect, test } from "vitest";
import { allEntries, allSymbols, findSymbol, formatSpan, qualifiedName } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

const symbolsOf = ({ entries }) =>
	allSymbols(entries).map((entry) => `${qualifiedName(entry)} ${formatSpan(entry.startLine, entry.endLine)}`);

test.for([
	[
		"a.kt",
		'class A {\n  @Value($$"$$a")\n  lateinit var c: String\n  fun d() {\n  }\n}',
		["A 1-6", "A.c 2-3", "A.d 4-5"],
	],
	[
		"a.kt",
		"class A {\n  context(log: Log)\n  fun b() {\n  }\n}\ncontext(_: T<U>) val c get() = 1",
		["A 1-5", "A.b 2-4", "c 6"],
	],
	[
		"a.cs",
		"static class A\n{\n  extension(string s)\n  {\n    public int B()\n    {\n    }\n  }\n  extension<T>(List<T> l) where T : class\n  {\n    public bool C => true;\n  }\n}",
		["A 1-13", "A.B 5-7", "A.C 11"],
	],
	["a.cs", "#!/usr/bin/env dotnet\n#:package A@1\nclass B\n{\n}", ["B 3-5"]],
	["a.go", "package a\nvar b, c = new(d + 1), 2\nfunc E() {\n}", ["b 2", "E 3-4"]],
	[
		"a.go",
		"package a\nfunc (c *C) Map[T any](f F) T {\n\tg := func() {}\n}\nfunc (c C) H[T ~int]() {\n}",
		["C.Map 2-4", "C.Map.g 3", "C.H 5-6"],
	],
	[
		"a.cppm",
		"module;\n#include <a>\nexport module b.c;\nimport std;\nexport import :d;\nexport {\n  struct E {\n  };\n  int f() {\n  }\n}\nnamespace g {\n  export template <class T>\n  class H {\n  };\n  export enum I { j };\n}",
		["b.c 3", "E 7-8", "f 9-10", "g 12-17", "g.H 13-15", "g.I 16", "g.I.j 16"],
	],
	["a.ixx", "export module a;\nexport int b(int c) {\n}", ["a 1", "b 2-3"]],
	[
		"a.rs",
		"cfg_if! {\n    if #[cfg(unix)] {\n        fn a() {\n        }\n    } else if #[cfg(b)] {\n        struct C;\n    } else {\n        fn a() {}\n    }\n}",
		["a 3-4", "C 6", "a 8"],
	],
	[
		"a.rs",
		"cfg_select! {\n    unix => {\n        fn a() {}\n    }\n    _ => {\n        fn b() {}\n    }\n}",
		["a 3", "b 6"],
	],
	[
		"a.py",
		'a = t"{b}"\ndef c[T = int](d):\n    try:\n        pass\n    except E, F:\n        pass\nclass G:\n    pass',
		["a 1", "c 2-6", "G 7-8"],
	],
	["A.java", "import module java.base;\nvoid main() {\n}\nclass A {\n  int b;\n}", ["main 2-3", "A 4-6", "A.b 5"]],
	[
		"a.php",
		"<?php\nclass A {\n  public private(set) int $b = 1;\n  function c() {\n    return 1 |> f(...);\n  }\n}",
		["A 2-7", "A.b 3", "A.c 4-6"],
	],
])("%s: %j", async ([name, source, symbols]) => {
	const { outline } = await outlineOf(name, `${source}\n`);
	expect(symbolsOf(outline)).toEqual(symbols);
	expect(outline.doubt).toBeUndefined();
});

test("an exported C++ declaration keeps that word in its signature and its source", async () => {
	const { outline, lines } = await outlineOf("a.cpp", "// Doc.\nexport struct A {\n};\n");
	expect([lines, outline.entries[0].source]).toEqual([["2-3 export struct A"], { from: 0, to: 28, startLine: 1 }]);
});

/** `@` is where the unknown construct goes. The declarations around it are not plain, so the parser has to read them. */
const AROUND = {
	"a.ts": "class Before {}\n@\nclass After {\n  @\n  member(/**/) {}\n}",
	"a.go": "package a\ntype Before struct{}\n@\ntype After struct{}\nfunc member(/**/) {}",
	"a.rs": "struct Before;\n@\nimpl After {\n    @\n    fn member(/**/) {}\n}",
	"A.java": "class Before {}\n@\nclass After {\n  @\n  void member(/**/) {}\n}",
	"a.cs": "class Before {}\n@\nclass After\n{\n  @\n  void member() {}\n}",
	"a.cpp": "struct Before {};\n@\nstruct After {\n  @\n  void member(/**/) {}\n};",
	"a.kt": "class Before\n@\nclass After {\n  @\n  fun member() {}\n}",
	"a.php": "<?php\nclass Before {}\n@\nclass After {\n  @\n  function member() {}\n}",
	"a.py": "class Before: pass\n@\nclass After:\n    @\n    def member(self): return 1",
	"a.rb": "class Before; end\n@\nclass After\n  @\n  def member; end\nend",
	"a.sh": "Before() { :; }\n@\nAfter() { :; }\nmember() { :; }",
};
const UNKNOWN = [
	"novel ~> thing ?? (a: b) <| 7 ;",
	"novel (a) ^^ [b] => => c ;",
	"novel thing <: (a) {\n  1 ^^ () 2;\n}",
];

test.for(Object.keys(AROUND))(
	"in %s, an unknown construct is accounted for, and all around it is listed",
	async (name) => {
		for (const unknown of UNKNOWN) {
			const text = `${AROUND[name].replace(/^( *)@/gm, (_, indent) => unknown.replace(/^/gm, indent))}\n`;
			const { outline } = await outlineOf(name, text);
			const missing = ["Before", "After", "member"].filter((each) => findSymbol(outline, each).matches.length !== 1);
			expect(missing, text).toEqual([]);
			const line = text.split("\n").findIndex((each) => each.startsWith("novel")) + 1;
			expect(
				allEntries(outline.entries).map(({ startLine }) => startLine),
				text,
			).toContain(line);
		}
	},
);

test.for([
	["a.kt", "class A {\n  fun <T> b(c: T) raises Error {\n  }\n  fun d() {}\n}", ["A 1-5", "A.b 2-3", "A.d 4"]],
	["a.cs", "class A\n{\n  int B() effects [io]\n  {\n  }\n}", ["A 1-6", "A.B 3-5"]],
	["a.ts", "class A derives Eq {\n  b(/**/) {}\n}", ["A 1-3", "A.b 2"]],
	["a.php", "<?php\nclass A {\n  section <hidden> {\n    function b() {}\n  }\n}", ["A 2-6", "A.b 4"]],
	[
		"a.py",
		"class A:\n    def b(self) raises E:\n        pass\n    def c(self): return 1",
		["A 1-4", "A.b 2-3", "A.c 4"],
	],
])("in %s, a declaration with an unknown clause keeps its name and members: %j", async ([name, source, symbols]) => {
	expect(symbolsOf((await outlineOf(name, `${source}\n`)).outline)).toEqual(symbols);
});
