// Functions inside functions, and what is listed of a long body.
import { expect, test } from "vitest";
import { allSymbols, findSymbol, qualifiedName, relatedSymbols } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

const spansOf = (outline) =>
	allSymbols(outline.entries)
		.filter(({ isLocal }) => isLocal)
		.map((entry) => `${qualifiedName(entry)} ${entry.startLine}-${entry.endLine}`);

test.for([
	[
		"a.ts",
		"function make() {\n  const n = 1;\n  function add() {\n  }\n  const drain = () => {\n  };\n  return {\n    add,\n    size() {\n    },\n  };\n}",
		["make.add 3-4", "make.drain 5-6", "make.size 9-10"],
	],
	["a.js", "function a() { function b() { const c = function () {}; } }", ["a.b 1-1", "a.b.c 1-1"]],
	[
		"a.js",
		"module.exports = function (app) {\n  return async function handle(req) {\n  };\n};",
		["module.exports.handle 2-3"],
	],
	["a.js", "function Queue() {\n  this.push = function (x) {\n  };\n}", ["Queue.push 2-3"]],
	["a.js", "function f() {\n  class Node {\n    visit() {\n    }\n  }\n}", ["f.Node 2-5", "f.Node.visit 3-4"]],
	["a.js", "function f() {\n  const api = {\n    n: 1,\n    get: () => 1,\n  };\n}", ["f.api 2-5", "f.api.get 4-4"]],
	["a.js", "function f(k) {\n  switch (k) {\n    case 1:\n      g();\n      function h() {}\n  }\n}", ["f.h 5-5"]],
	["a.js", "function f() {\n  if (a) g();\n  else h(function k() {});\n}", ["f.k 3-3"]],
	["a.js", "app.use(function logger(req) {\n});\nfor (;;) {\n  const step = () => {};\n}", ["logger 1-2", "step 4-4"]],
	["a.js", "const routes = [\n  { path: '/', load() {} },\n];", ["routes.load 2-2"]],
	[
		"a.js",
		'describe("a", () => {\n  function setUp() {\n  }\n  it("b", () => {\n    const spy = () => {};\n  });\n});',
		["setUp 2-3", "spy 5-5"],
	],
	[
		"a.tsx",
		"const Form = memo((props: P) => {\n  const [a, setA] = useState(1);\n  const save = useCallback(\n    async <T,>(e: T): Promise<void> => {\n    },\n    [a],\n  );\n  useEffect(() => {\n    const onKey = (e) => e;\n  }, []);\n  return <a onClick={() => 1}>it's</a>;\n});",
		["Form.save 3-7", "Form.onKey 9-9"],
	],
	[
		"a.ts",
		"const useCart = create((set) => {\n  const n = 1;\n  return {\n    add: (item) => set(item),\n  };\n});",
		["useCart.add 4-4"],
	],
	[
		"a.ts",
		"function f() {\n  const ids = all.map((x) => {\n    return x.id;\n  });\n  const t = setTimeout(() => {});\n  type A = { on: () => void };\n}",
		[],
	],
	[
		"a.py",
		"def deco(f):\n    def first():\n        pass\n    x = 1\n    @wraps(f)\n    def wrapper(*a):\n        key = lambda k: k\n    if x:\n        class Local:\n            def m(self): pass\n    def last():\n        pass",
		[
			"deco.first 2-3",
			"deco.wrapper 5-7",
			"deco.wrapper.key 7-7",
			"deco.Local 9-10",
			"deco.Local.m 10-10",
			"deco.last 11-12",
		],
	],
	["a.js", "function f(o) {\n  const { a, b = make({ get() {} }) } = o;\n}", ["f.get 2-2"]],
	["a.py", "for a in b:\n    def step():\n        pass", ["step 2-3"]],
	[
		"a.go",
		"package a\nfunc f() {\n\tvar walk func()\n\twalk = func() {\n\t}\n\tdone := func() {\n\t}\n\tg(Cmd{Run: func() {}})\n}",
		["f.walk 4-5", "f.done 6-7", "f.Run 8-8"],
	],
	[
		"a.rs",
		"fn f() {\n    fn g() {\n    }\n    let h = |a| a;\n    impl A for B {\n        fn m(&self) {}\n    }\n}",
		["f.g 2-3", "f.h 4-4", "f.B 5-7", "f.B.m 6-6"],
	],
	[
		"A.java",
		"class A {\n  void f() {\n    Runnable r = () -> {};\n    g(new B() {\n      @Override\n      public void run() {\n      }\n    });\n  }\n}",
		["A.f.r 3-3", "A.f.run 5-7"],
	],
	[
		"A.cs",
		"class A\n{\n  void F()\n  {\n    int Twice(int n) => 2 * n;\n    Action g = () => { };\n    void H()\n    {\n    }\n  }\n}",
		["A.F.Twice 5-5", "A.F.g 6-6", "A.F.H 7-9"],
	],
	[
		"a.cpp",
		"void f() {\n  auto less = [](int a) {\n  };\n  struct V {\n    void visit() {}\n  };\n}",
		["f.less 2-3", "f.V 4-6", "f.V.visit 5-5"],
	],
	["a.kt", "fun f() {\n  val n = 1\n  fun g() {\n  }\n  val h = { a: Int -> a }\n}", ["f.g 3-4", "f.h 5-5"]],
	["a.php", "<?php\nfunction f() {\n  function g() {\n  }\n  $h = fn($a) => $a;\n}", ["f.g 3-4", "f.h 5-5"]],
	["a.rb", "def f\n  def g\n    1\n  end\n  h = ->(a) { a }\nend", ["f.g 2-4", "f.h 5-5"]],
	["a.sh", "f() {\n  local a=1\n  g() {\n    :\n  }\n}", ["f.g 3-5"]],
])("%s: %j", async ([name, source, spans]) => {
	const { outline } = await outlineOf(name, `${source}\n`);
	expect(spansOf(outline)).toEqual(spans);
	expect(outline.doubt).toBeUndefined();
});

test.for([
	["a.ts", "function f() {\n  const g = <T extends (a: A) => B>(a: T) => a;\n}"],
	["a.ts", "function f() {\n  const g = (a): { b: { c: C } } => a;\n}"],
	["a.js", "function f() {\n  const g = useCallback(\n    // Why.\n    (a) => {\n    },\n  );\n}"],
	["a.js", "function f() {\n  g ??= () => {};\n}"],
	["a.js", "function f() {\n  const g    = () => {};\n}"],
	["a.py", "def f():\n    g: Key = lambda a: a"],
	["a.py", "def f():\n    g=lambda a: a"],
	["a.go", "package a\nfunc f() {\n\tg:=func () {}\n}"],
	["a.rs", "fn f() {\n    let g = Box::new(|a| a);\n}"],
	["A.java", "class A {\n  void f() {\n    Runnable g =\n        () -> {};\n  }\n}"],
	["A.cs", "class A {\n  void f() {\n    (int, int) g() // Why.\n    { return a; }\n  }\n}"],
	["a.cpp", "void f() {\n  auto g =\n      [&](int a) {};\n}"],
	["a.cpp", "void f() {\n  struct L {\n    int *g() { return 0; }\n  };\n}"],
	["a.kt", "fun f() {\n    val g =\n        { a: Int -> a }\n}"],
	["a.swift", "func f() {\n    let g = {\n        print(1)\n    }\n}"],
	["a.scala", "object A {\n  def f = {\n    val g: P = { case a => a }\n    g\n  }\n}"],
	["a.php", "<?php\nfunction f() {\n  $this->g   = function () {};\n}"],
	["a.rb", "def f\n  g   = Proc.new { 1 }\nend"],
	["a.rb", "def f\n  define_singleton_method(:g) { 1 }\nend"],
	["a.ex", "defmodule A do\n  def f do\n    g = &(&1 + 1)\n  end\nend"],
	["a.sh", "f() {\n  g ( ) { :; }\n}"],
	["a.sh", "f() {\n  g() {\n    :\n  }\n  echo $" + "{ a; }\n}"],
])("%s: g is found however it is written: %j", async ([name, source]) => {
	const { outline } = await outlineOf(name, `${source}\n`);
	expect(findSymbol(outline, "g").matches.map(qualifiedName)).toEqual([expect.stringMatching(/\bf\.(L\.)?g$/)]);
});

test("a keyword argument that is a lambda names no function", async () => {
	const text = "def f():\n    return sorted(\n        a,\n        key=lambda b: b\n    )\n";
	expect(spansOf((await outlineOf("a.py", text)).outline)).toEqual([]);
});

test("a name means what is outside a body first, and lists the inner one as a namesake", async () => {
	const { outline } = await outlineOf("a.js", "class A {\n  size() {}\n}\nfunction f() {\n  function size() {}\n}\n");
	const found = (name) => Object.values(findSymbol(outline, name)).map((entries) => entries.map(qualifiedName));
	expect(found("size")).toEqual([["A.size"], ["f.size"]]);
	expect(found("f.size")).toEqual([["f.size"], []]);
});

test("an inner function is related to those beside it, to the methods around it and to the top level", async () => {
	const text =
		"const LIMIT = 1;\nclass A {\n  save() {}\n  run() {\n    const unused = () => {};\n    const check = () => {};\n    const step = () => {\n      check(LIMIT);\n      this.save();\n    };\n  }\n}\n";
	const { outline, language } = await outlineOf("a.js", text);
	const related = async (name) =>
		(await relatedSymbols(outline, findSymbol(outline, name).matches, language)).map(qualifiedName);
	expect(await related("step")).toEqual(["LIMIT", "A.save", "A.run.check"]);
	expect(await related("run")).toEqual(["LIMIT", "A.save"]);
});

const statements = (count, indent = "  ") => Array.from({ length: count }, (_, n) => `${indent}step(${n});\n`).join("");

test("inner functions are listed in a body that is long or most of its file, and without long parameter lists", async () => {
	const inner = `  function short(a) {}\n  function wordy(${"parameter, ".repeat(9)}) {}\n`;
	const outlineWith = async (count, after) =>
		(await outlineOf("a.js", `function make() {\n${inner}${statements(count)}}\n${"\n".repeat(after)}`)).lines;
	expect(await outlineWith(20, 300)).toEqual(["1-24 function make()"]);
	const listed = ["  2 function short(a)", "  3 function wordy(…)"];
	expect(await outlineWith(100, 300)).toEqual(["1-104 function make()", ...listed]);
	expect(await outlineWith(20, 0)).toEqual(["1-24 function make()", ...listed]);
});

test("a very long body is divided into its long statements and runs of short ones", async () => {
	const branch = (head) => `  ${head} {\n${statements(40, "    ")}`;
	const text = `function main(\n  a,\n) {\n${statements(30)}${branch("if (a)")}${branch("} else if (b)")}  }\n${branch("for (;;)")}  }\n}\n`;
	expect((await outlineOf("a.js", text)).lines).toEqual([
		"1-159 function main(a)",
		"  4-33 step(0); (+29 more)",
		"  34-74 if (a) {",
		"  75-116 } else if (b) {",
		"  117-158 for (;;) {",
	]);
});

test("a long part is divided in turn, and keeps the functions that stand in it", async () => {
	const cases = Array.from({ length: 5 }, (_, n) => `        if k == ${n}:\n${statements(30, " ".repeat(12))}`).join(
		"",
	);
	const { lines } = await outlineOf("a.py", `def main():\n    while True:\n        def poll(): pass\n${cases}`);
	expect(lines.slice(0, 5)).toEqual([
		"1-158 def main()",
		"  2-158 while True:",
		"    3 def poll()",
		"    4-34 if k == 0:",
		"    35-65 if k == 1:",
	]);
});

test("neither a long docstring nor long data counts as structure", async () => {
	const prose = "    Remark.\n".repeat(200);
	const text = `def f():\n    """\n${prose}    """\n    return 1\nTABLE = [\n${"    1,\n".repeat(200)}]\n`;
	expect((await outlineOf("a.py", text)).lines).toEqual(["1-204 def f()", "205-406 TABLE = […"]);
});

test.for([
	["a.go", 'var _ = Describe("a", func() {', 'It("b", func() {', "})", "})"],
	["a.kt", "class A : FunSpec({", 'test("b") {', "}", "})"],
	["a.cpp", "auto f = [](int a) {", "if (a) {", "}", "};"],
])("%s: a long value that is code is divided too", async ([name, head, partHead, partEnd, end]) => {
	const part = `  ${partHead}\n${statements(38, "    ")}  ${partEnd}\n`;
	const { lines } = await outlineOf(name, `${head}\n${part.repeat(4)}${end}\n`);
	expect(lines.slice(1)).toEqual(["2-41", "42-81", "82-121", "122-161"].map((span) => `  ${span} ${partHead}`));
});
