// The fast path against one parse of the whole text.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { referenceOutline } from "../../src/outline/build-outline.ts";
import { findSymbol } from "../../src/outline/index.ts";
import { createSource } from "../../src/outline/model/source.ts";
import { loadGrammar } from "../../src/outline/parse/grammars.ts";
import { shortenSource } from "../../src/outline/prescan/index.ts";
import { FIXTURES, fixture, outlineOf } from "./outline-of.ts";

const ROOT = join(import.meta.dirname, "../../..");

const grammars = new Map();
const shortened = (text, language) =>
	shortenSource(createSource(text, language.definitionPattern), language, new Set());

async function expectSame(name, text) {
	const { outline, language } = await outlineOf(name, text);
	if (!grammars.has(language)) grammars.set(language, await loadGrammar(language));
	expect(outline, name).toEqual({ text, ...referenceOutline(text, grammars.get(language)) });
	return language;
}

test.for(FIXTURES.filter((name) => !/\.(c|cpp|vue|svelte|sql|ipynb)$/.test(name)))(
	"%s is the same by both paths",
	async (name) => {
		await expectSame(name, fixture(name));
	},
);

test.for([
	["this project's TypeScript", "{shared,packages/*}/src/**/*.ts"],
	["pi's JavaScript and declarations", "node_modules/@earendil-works/pi-coding-agent/dist/core/[a-m]*.{js,ts}"],
])("%s are the same by both paths", async ([, pattern]) => {
	const files = globSync(pattern, { cwd: ROOT });
	expect(files.length).toBeGreaterThan(20);
	for (const file of files) await expectSame(file, readFileSync(join(ROOT, file), "utf8"));
});

test.for([
	["a.js", "var a = 1,\nb = 2;"],
	["a.ts", "export const a = 1\n  export const b = 2"],
	["a.ts", "interface I {\n  a: string\n    b: number\n}"],
	["a.ts", "type b = A extends\nB ? 1 : 2"],
	["a.go", "package p\nconst (\n\ta = 1\n\t b = 2\n)"],
	["a.swift", "struct S {\n    let a = 1\n     let b = 2\n}"],
	["a.scala", "object O {\n  val a = 1\n   val b = 2\n}"],
	["a.c", "static int a = 1,\nb = 2;"],
	["a.c", "int a = 1, * b;"],
	["a.cpp", "int a = 1, &b = a;"],
	["a.cpp", "int a = 1, b{2};"],
	["a.py", "a = b= 1"],
	["a.py", "a = \\\n    b = 2"],
	["a.py", "a = (1,\n  2); b = 3"],
])("%s: an odd layout hides no name: %j", async ([name, text]) => {
	await expectSame(name, `${text}\n`);
	expect(findSymbol((await outlineOf(name, `${text}\n`)).outline, "b").matches).toHaveLength(1);
});

const C_LIKE = ['"}"', '"\\"{"', "'}'", "'\\''", '"//("', "1 /* } */", '"\\\\"'];
const JS = [...C_LIKE, "/[}/]\\)/", "a / b / c", "`}$" + "{`{`}\n}`", "`$" + '{"`"}`', "{ a: [1, {}] }", "(a) => {\n}"];

/** `V` is a value that holds a bracket, and `N` a new name. Every `local` is in a body. */
const GRAMMARS = {
	"a.ts": {
		values: [...JS, "a < b", "f<A<B>>(1)"],
		forms: [
			"function N<T extends { a: '>' }>(a = V, /* ( */ b?: T): Map<A, B> {\n  const local = V;\n}",
			"class N<in out T> extends B<T> {\n  a?: A | B<C>;\n  b = V;\n  m(a: A): a is B {\n    local(V);\n  }\n}",
			"interface N {\n  a: (b: B) => C\n  m(): T extends U ? A : B\n  z: A\n}",
			"type N<T> =\n  | { a: T } // }\n  | B<T>[];",
			"interface N<T = {}, U extends { a: 1 }> {\n  a: T\n  m(b: `on$" + "{T}`, c?: `(`): `$" + "{U}}`\n}",
			"type N = A & {\n  a: B;\n};",
			"const N: {\n  (a: A): B\n} = wrap(2, (a): B => {\n  local(V);\n});",
			"import { a, type B } from 'N'\nexport * from './N'\nconst N = V\nconst k = 1; // end\nlet m: A<B, C, D>, o = 1",
			"export type N = Omit<A, 'a' | 'b'> & {\n  /** Doc. */\n  c?: { d: 1 }\n  e(): void\n}",
			"const N = <T,>(a: T): B<T> => (b) =>\n  // why\n  local(V)",
			"class N {\n  /** Doc. */\n  @a(V)\n  private b = V\n  get [c](): C {\n    return local(V)\n  }\n}",
			"function N() {\n  local(V)\n  // Doc.\n  const f = () => {\n    local(V)\n  }\n  if (a) b()\n  else function g() {}\n}",
			"const N = {\n  a: V,\n  b: () => {\n    local();\n  }\n  // last\n};",
		],
	},
	"a.jsx": {
		values: [...JS, "<p>it's {a} (</p>", '<a b="}">1 / 2</a>', "<>{`}`}</>"],
		forms: [
			"function N({ a = V }) {\n  const local = V;\n}",
			"export const N = (a) => {\n  return local(V);\n};",
			"const N = {\n  a: V,\n};",
			"const N = [\n  V,\n];",
			'describe("N", () => {\n  it("b", () => {\n    local(V);\n  });\n});',
			"if (a) {\n  var N = V;\n}",
		],
	},
	"a.py": {
		values: ['")"', "'\\''", '"""\ndef no(): "\n"""', "r'\\\\'", 'f"{a[1]}#"', "(1,\n2)", "1 + \\\n2", "[  # ]\n]"],
		forms: [
			"def N(a=V) -> list[int]:\n    local = V\n# low\n    return local\n    # after",
			'@wrap(V)\nclass N(B):\n    """Doc."""\n    a = V\n    async def m(self):  # (\n        local(V)',
			"N = {\n    1: V,\n}",
			"if a:\n    def N(): return V",
			'import a.N as b  # end\nimport c, d\nclass N:\n    r"""Doc \\""" """',
			"class N:\n    # Doc.\n    a: int = V  # end\n    b: B\n    @c\n    def m(self): ...",
			"def N():\n    def f():\n        local(V)\n    for a in b:\n        local(V)\n    # Doc.\n    def g():\n        pass",
		],
	},
	"a.rs": {
		values: [...C_LIKE, 'r#"}"{"#', 'b"\n}"', "1 /* /* } */ { */", "f::<&'static A>('{')"],
		forms: [
			"fn N<'a>(a: &'a A, b: (B, C)) -> &'a [u8] {\n    let local = V;\n}",
			"/// {\n#[cfg(any(a, b))]\nimpl<'a> T for N<'a> {\n    fn m(&self)\n    where\n        A: Fn(B) -> C,\n    {\n        local(V)\n    }\n}",
			"pub(crate) struct N(pub(crate) u8);",
			"/// Doc.\n#[derive(A)]\npub enum N<T> {\n    /// }\n    A, // end\n    B(T, u8),\n    // last\n}",
			"enum N {\n    A,\n    B {\n        c: C,\n    },\n    D = V,\n}",
			"struct N<T>\nwhere\n    T: A,\n{\n    pub a: T,\n    b: B\n}\nmod m;\nstruct U;",
			"unsafe impl<F: Fn() -> A> a::T<F> for &mut b::N<F> {\n    type A = B;\n    fn m() {\n        local(V)\n    }\n}",
			"impl N {}\nimpl<F> N<F> where F: for<'a> T<'a> {\n    const A: B = V;\n}\ntrait T: A + B { fn m(); }",
			"const N: &[A] = &[\n    V,\n];",
			"wrap! {\n    fn N(a: A) {\n        local(V);\n    }\n}",
		],
	},
	"a.go": {
		values: [...C_LIKE, "`\n}\\`", "struct{ a int }{1}"],
		forms: [
			"func N(a, b int) (c []A, err error) {\n\tlocal := V\n}",
			"func (r *R[T]) N(f func()) interface{} {\n\treturn local(V)\n}",
			"func N() struct {\n\ta int\n} {\n\treturn local(V)\n}",
			"type N interface {\n\t// {\n\tM(a int) error\n}",
			"var N = []A{\n\tV,\n}",
			'type N struct {\n\t// Doc.\n\ta, b map[A]B `c:"d"` // end\n\tE\n\tf struct {\n\t\tg int\n\t}\n}',
			"type N struct {\n\t*a.B // end\n\tC\n\td int\n}\ntype E []N\ntype F func(a A) B\ntype G = N\ntype H struct{}",
			"const (\n\tN A = iota // end\n\tb\n)",
			"func N() {\n\t// Doc.\n\tf := func() {\n\t\tlocal(V)\n\t}\n\tlocal(V)\n}",
		],
	},
	"a.rb": {
		values: ['"end"', "<<~A\nend\n  end\nA", "[1,\n2]", "a do\n    end", "'#'", "<<~A\n    end\n    A", "a ? b : c"],
		forms: [
			"# Doc.\ndef N(a, b = 1) # note\n  local = V\nrescue A\n  1\nend",
			"class CN < B\n  attr_reader :a\n  def self.m?\n    local = V\n  end\n\n  private\n\n  def o=(a)\n  end\nend",
			'describe "N" do\n  it "b" do\n    local = V\n  end\nend',
			"class_eval <<~B\n  def N\n    1\n  end\nB",
			"# One.\n# Two's.\n#\nmodule MN\n  # a\n  # b\n  # c\n\n  A = V\nend",
			'AN = "\n# a\n# b\n#{c}"\nBN = "\n# a\n# b\n# c"\ndef N\nend',
			"def N\n  def inner\n    local = V\n  end\nend",
		],
	},
	"a.cpp": {
		values: C_LIKE,
		forms: [
			"// Doc.\ntemplate <class T>\nclass N<T*> final : public a::B<T>, C {\n  int m() {\n    return local(V);\n  }\n};",
			'struct N {\n  using R = T&;\n  using B::c;\n  friend class F;\n  static_assert(A < 1, "}");\n  int a = f(V);\n};',
			"struct N {\n  struct Inner {\n    int a;\n  };\n} first, second;",
			"enum class N : int {\n  A = f(V),\n  B  // last\n};\ntemplate <class T> class Later;",
			"template <>\nvoid C::N<int>(int a) {\n  local(V);\n}",
		],
	},
	"A.java": {
		values: [...C_LIKE, '"""\n}\\"""\n"""', "new A() {\n}"],
		forms: [
			"class N {\n  @B(V)\n  <T> void m(@C(V) T a) throws E {\n    local(V);\n  }\n  A a = V;\n}",
			"record N(int a) {\n  N {\n    m(V);\n  }\n}",
			"enum N {\n  A(V) {\n    void m() {\n      local();\n    }\n  };\n}",
		],
	},
};

test.for(Object.keys(GRAMMARS))("generated %s is the same by both paths, and its bodies are cut", async (name) => {
	const { values, forms } = GRAMMARS[name];
	const piece = fc.tuple(fc.constantFrom(...forms), fc.constantFrom(...values));
	const cut = [];
	const property = fc.property(
		fc.array(piece, { minLength: 1, maxLength: 5 }),
		fc.boolean(),
		async (pieces, isWindows) => {
			const lines = pieces.map(
				([form, value], at) => `${form.replace(/\bN\b/g, `n${at}`).replace(/\bV\b/g, () => value)}\n`,
			);
			const text = lines.join("").replaceAll("\n", isWindows ? "\r\n" : "\n");
			const language = await expectSame(name, text);
			if (text.includes("local")) cut.push(shortened(text, language)?.text.includes("local") === false);
		},
	);
	await fc.assert(property, { seed: 8, numRuns: 200 });
	expect(cut.filter(Boolean).length).toBeGreaterThan(cut.length / 3);
});

test("the scan gives up where brackets do not balance, and the whole text is parsed", async () => {
	const text = "function a() {\n  return <p>:-{'}'}) `</p>;\n}\nfunction b() {}\n";
	const { language, lines } = await outlineOf("a.jsx", text);
	expect([shortened(text, language), lines]).toEqual([undefined, ["1-3 function a()", "4 function b()"]]);
});
