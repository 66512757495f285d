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
		["1-3 Object.defineProperty(S.prototype, 'size', …", "  2 get()"],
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
	["a.py", 'def a(x):\n    f"{x.f("(")}"\ndef b(x):\n    f"{x.f(")")}"', ["1-2 def a(x)", "3-4 def b(x)"], "b"],
	["a.ts", "const lt = a<b, gt = c>d", ["1 const lt = a<b", "1 const gt = c>d"], "gt"],
	["a.kt", "@Target(T.CLASS)\nannotation class A\nfun b() {}", ["1-2 annotation class A", "3 fun b()"], "A"],
	[
		"a.kt",
		"@OptIn(X::class)\n@Composable\nfun a() {\n}\nval b by lazy {\n}",
		["1-4 fun a() @Composable", "5-6 val b by lazy {…"],
		"a",
	],
	[
		"a.kt",
		"class A(val d: C) : C by d {\n  fun z() {\n  }\n}",
		["1-4 class A(val d: C) : C by d", "  2-3 fun z()"],
		"A.z",
	],
	["a.kt", "package a.b\nfun String.slug() = 1", ["1 package a.b", "2 fun String.slug()"], "a.b.String.slug"],
	[
		"a.kt",
		"class A {\n  companion object F {\n    fun c() {}\n  }\n}",
		["1-5 class A", "  2-4 companion object F", "    3 fun c()"],
		"A.F.c",
	],
	[
		"a.cpp",
		"enum class M {\n  A,\n  B\n};\nint a GUARDED_BY(m);",
		["1-4 enum class M", "  2 A", "  3 B", "5 int a GUARDED_BY(m)"],
		"M::B",
	],
	["a.cpp", "class DB {\n  Q_OBJECT\npublic:\n  DB();\n};", ["1-5 class DB", "  3 public:", "  4 DB()"], "DB::DB"],
	[
		"a.cpp",
		"template <class T> struct F {\n  int operator()(int);\n};",
		["1-3 template <class T> struct F", "  2 int operator()(int)"],
		"::F<T>::operator()",
	],
	[
		"a.cpp",
		"class A final :\n    public B {\n  API(x) int (*p)(M m) NOTHROW;\n  void m();\n  struct { int n; } s;\n};",
		["1-6 class A final : public B", "  3 API(x) int (*p)(M m) NOTHROW", "  4 void m()", "  5 struct { int n; } s"],
		"A::m",
	],
	[
		"a.cpp",
		"namespace n {\nPUSH\nOFF(a-b)\n\nint f();\nEND\n}\nEXPORT\nint g();",
		["1-7 namespace n", "  5 int f()", "8-9 EXPORT int g()"],
		"n::f",
	],
	["a.c", "STATIC\nSTATUS\nAPI\nRun (\n  IN int a\n  )\n{\n}", ["1-8 STATIC STATUS API Run (IN int a)"], "Run"],
	["a.c", "struct B {\n  int n;\n}\nfirst, last;", ["1-4 struct B {…} first, last", "  2 int n"], "last"],
	["a.cpp", "export namespace n {\nint f();\n}", ["1-3 export namespace n", "  2 int f()"], "n::f"],
	["a.cpp", "INLINE_API inline Less less() { return {}; }", ["1 INLINE_API inline Less less()"], "less"],
	["a.cpp", "class MINRES : public B {\n};", ["1-2 class MINRES : public B"], "MINRES"],
	["a.cpp", "A B::kind(C &c) const {\n  return 1;\n};", ["1-3 A B::kind(C &c) const"], "B::kind"],
	["a.cpp", "struct A {\n  API(x) A() NOTHROW : b(0) {}\n};", ["1-3 struct A", "  2 API(x) A() NOTHROW"], "A::A"],
	[
		"a.cpp",
		"struct __s {\n  template <class T> __s(T t);\n};",
		["1-3 struct __s", "  2 template <class T> __s(T t)"],
		"__s::__s",
	],
	["a.c", "extern NO_EXPORT int COUNT;", ["1 extern NO_EXPORT int COUNT"], "COUNT"],
	["a.c", "#define A /* on */\n#define B 1", ["1 #define A", "2 #define B 1"], "B"],
	["a.c", "CTX *make(int (*scan)(CTX *c));", ["1 CTX *make(int (*scan)(CTX *c))"], "make"],
	[
		"a.c",
		"enum e {\n  A = IO(1, struct s),\n#define A A\n  B,\n};",
		["1-5 enum e", "  2 A = IO(1, struct s)", "  4 B"],
		"e.B",
	],
	["a.rs", "f! {\n    pub {const} fn a() {\n        1\n    }\n}", ["1-5 f!", "  2-4 pub {const} fn a()"], "a"],
	[
		"a.rs",
		"macro_rules! m {\n    () => {\n        fn default() -> $t {\n            1\n        }\n    };\n}",
		["1-7 macro_rules! m", "  3-5 fn default() -> $t"],
		"m.default",
	],
	[
		"A.java",
		"class A {\n  void m() {\n    class L {\n      L() {\n      }\n    }\n  }\n}",
		["1-8 class A", "  2-7 void m()", "    3-6 class L", "      4-5 L()"],
		"L.L",
	],
	["a.scala", "trait A {\n  def a = this == B ||\n    this == C\n}", ["1-4 trait A", "  2-3 def a"], "A.a"],
	[
		"a.scala",
		"object A {\n  val a =\n    b\n\n  val c = 1\n}",
		["1-6 object A", "  2-3 val a = b", "  5 val c = 1"],
		"A.a",
	],
	["a.py", "@a(1) # why\ndef f(True=True):\n    pass", ["1-3 def f(True=True) @a(1)"], "f"],
	[
		"a.cpp",
		"struct A {\n  DEVICE INLINE operator T() const;\n};",
		["1-3 struct A", "  2 DEVICE INLINE operator T() const"],
		"A::operator T",
	],
	[
		"a.cpp",
		"static pointer _S_get(T t) NOEXCEPT_IF(a) {\n}",
		["1-2 static pointer _S_get(T t) NOEXCEPT_IF(a)"],
		"_S_get",
	],
	[
		"a.scala",
		"trait A {\n  def += (e: E)\n  protected var b = 1\n}",
		["1-4 trait A", "  2 def += (e: E)", "  3 protected var b = 1"],
		"A.b",
	],
	["a.cpp", "struct POINT p{};", ["1 struct POINT p{}"], "p"],
	["a.h", "struct S : B {\n  virtual int a() = 0;\n};", ["1-3 struct S : B", "  2 virtual int a() = 0"], "S::a"],
	["a.c", "typedef struct p { int x; } P;", ["1 typedef struct p { int x; } P"], "struct p"],
	[
		"a.cs",
		"namespace A.B;\nclass C {\n  void I.Go() {}\n}",
		["1 namespace A.B", "2-4 class C", "  3 void I.Go()"],
		"A.B.C.I.Go",
	],
	[
		"a.cs",
		"class C {\n  static C operator ==(C a) {}\n}",
		["1-3 class C", "  2 static C operator ==(C a)"],
		"operator ==",
	],
	[
		"a.php",
		"<?php namespace A\\B;\nclass C {\n  function d() {}\n}",
		["1 namespace A\\B", "2-4 class C", "  3 function d()"],
		"\\A\\B\\C->d",
	],
	[
		"a.php",
		"<?php return new class extends M\n{\n  function up() {}\n};",
		["1-4 return new class extends M", "  3 function up()"],
		"up",
	],
	["a.rb", "case A\nwhen 1\n  def self.b; end\nend", ["1-4 case A", "  3 def self.b"], "self.b"],
	["a.rb", "private attr_reader :z", ["1 private attr_reader :z"], "z"],
	["a.sh", "case $a in\n  x) f() { :; } ;;\nesac\ng() { cat; } <<E\na\nE", ["1-3 case $a", "  2 f()", "4-6 g()"], "f"],
])("%s: %j", async ([name, source, entries, symbol]) => {
	const { outline, lines } = await outlineOf(name, `${source}\n`);
	expect(lines).toEqual(entries);
	expect(findSymbol(outline, symbol).matches).toHaveLength(1);
});

test("a qualifier that the file does not have finds nothing", async () => {
	const { outline } = await outlineOf("a.cs", "namespace A;\nclass C : Base {\n  Other Go() {}\n}\n");
	expect(["B.C", "Base.Go", "Other.Go"].flatMap((name) => findSymbol(outline, name).matches)).toEqual([]);
});
