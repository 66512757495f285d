// Ways of writing a declaration that the fixtures do not have.
import { expect, test } from "vitest";
import { findSymbol } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

test.for([
	["a.js", "// @flow\nconst config: Config = { a: 1 };", ["2 const config: Config = { a: 1 }"], "config"],
	["a.ts", "function f(o: {\n  a: string\n  b: number\n}) {}", ["1-4 function f(o: { a: string; b: number })"], "f"],
	["a.js", "S.kind = 'String';\ns.local = 1;", ["1 S.kind = 'String'", "2 s.local = 1;"], "S.kind"],
	[
		"a.js",
		"Object.defineProperty(S.prototype, 'size', {\n  get() {},\n});",
		["1-3 Object.defineProperty(S.prototype, 'size', …"],
		"S.size",
	],
	["a.ts", "const s = make({\n  inc() {},\n}).reducer;", ["1-3 const s = make(…", "  2 inc()"], "s.inc"],
	[
		"a.ts",
		"const s = create()((set) => ({\n  inc() {},\n}));",
		["1-3 const s = create()((set) => (…", "  2 inc()"],
		"inc",
	],
	["a.ts", "const sum = all.reduce((a, b) => a + b, 0);", ["1 const sum = all.reduce((a, b) => a + b, 0)"], "sum"],
	["a.tsx", "const X = memo(function Inner() {\n});", ["1-2 const X = memo(function Inner()"], "Inner"],
	["a.ts", `const k = "a key ${"x".repeat(90)}";`, ['1 const k = "a key …"'], "k"],
	["a.py", "a = b = 1", ["1 a = b = 1"], "b"],
	["a.go", "package a\nconst (\n\tM = 255\n)", ["1 package a", "3 const M = 255"], "M"],
	["a.rs", "fn get<T>(t: T)\nwhere\n    T: Copy,\n{}", ["1-4 fn get<T>(t: T) where T: Copy"], "get"],
	["a.rs", "bitflags! {\n    pub struct Flags: u32 { const A = 1; }\n}", ["1-3 bitflags! { Flags }"], "Flags"],
	["a.rs", 'unsafe extern "C" {\n    safe fn abs();\n}', ['1-3 extern "C"', "  2 fn abs()"], "abs"],
	["A.java", "class A {\n  int\n    B = 0,\n    C = 1;\n}", ["1-5 class A", "  3 int B = 0", "  4 int C = 1"], "A.C"],
	["A.java", "enum T {\n  A;\n  void m() {}\n}", ["1-4 enum T", "  2 A", "  3 void m()"], "T.m"],
])("%s: %j", async ([name, source, entries, symbol]) => {
	const { outline, lines } = await outlineOf(name, `${source}\n`);
	expect(lines).toEqual(entries);
	expect(findSymbol(outline, symbol).matches).toHaveLength(1);
});
