import { expect, test } from "vitest";
import { allSymbols, languageNamed, OutlineError, outlineOnce } from "../../src/outline/index.ts";
import { allowedMsFor } from "../../src/outline/parse/deadline.ts";
import { outlineOf } from "./outline-of.ts";

const functions = (count) =>
	Array.from({ length: count }, (_, n) => `function f${n}() {\n  return ${n};\n}\n`).join("");

test("C saved as .py is in doubt, and says which stretch did not parse", async () => {
	const c = Array.from(
		{ length: 50 },
		(_, n) => `static int f${n}(int *a) {\n  if (a) { return *a; }\n  return 0;\n}\n`,
	);
	const { outline, lines } = await outlineOf("a.py", c.join(""));
	expect(outline.doubt).toMatch(/^\d+ of its 200 lines did not parse as Python$/);
	expect(lines.join("\n")).toContain("did not parse: ");
});

test("one typo in a body costs nothing, and a block that never closes is doubted", async () => {
	const typo = await outlineOf("a.ts", `function broken() {\n  let x = = 1;\n}\n${functions(30)}`);
	expect(typo.outline.doubt).toBeUndefined();
	expect(typo.lines).toHaveLength(31);
	const open = await outlineOf("a.ts", `function open() {\n${functions(30)}`);
	expect(open.outline.doubt).toBeDefined();
});

test("the time allowed grows with the lines of a long text, up to a limit, and a huge text is refused quickly", () => {
	const allowed = [0, 8000, 20_000, 50_000, 100_000, 100_001].map((lines) =>
		allowedMsFor("a\n".repeat(lines), languageNamed("go")),
	);
	expect(allowed).toEqual([800, 800, 2000, 5000, 5000, 800]);
	expect(allowedMsFor("a\n", languageNamed("cpp"))).toBe(1600);
});

test("a parse that passes its deadline fails, and the next one is right", async () => {
	const junk = Array.from({ length: 100_000 }, (_, n) => String.fromCharCode(1 + (((n * n) % 1_000_003) % 255))).join(
		"",
	);
	const failure = await outlineOnce(junk, languageNamed("js"), undefined, 20).catch((error) => error);
	expect(failure).toBeInstanceOf(OutlineError);
	expect(failure.message).toBe("parsing it as JavaScript took more than 20 ms");
	expect((await outlineOf("next.js", functions(2))).lines).toEqual(["1-3 function f0()", "4-6 function f1()"]);
});

test.for([
	["a.ts", `const deep = ${"[".repeat(10_000)}${"]".repeat(10_000)};`],
	["a.ts", `const deep = ${"{ a: ".repeat(5000)}() => 1${" }".repeat(5000)};`],
	["a.ts", `namespace deep { ${"namespace a { ".repeat(5000)}${"}".repeat(5001)}`],
	["a.js", `const deep = ${"wrap(".repeat(5000)}() => 1${")".repeat(5000)};`],
])("deep nesting does not overflow the stack: case %#", async ([name, text]) => {
	expect((await outlineOf(name, text)).outline.entries[0].path).toEqual(["deep"]);
});

test("a scanner that crashes costs that text, and the next ones are right in every language", async () => {
	const text = `function f(<<A{${"::#if 1\n#def f".repeat(2200)}) {\n}\n`;
	await expect(outlineOf("a.sh", text)).rejects.toThrow(new OutlineError("the Bash parser crashed on it"));
	expect((await outlineOf("a.sh", "after() {\n  :\n}\n")).lines).toEqual(["1-3 after()"]);
	expect((await outlineOf("a.js", functions(1))).lines).toEqual(["1-3 function f0()"]);
});

const TAG = "A".repeat(300);

test.for([
	[
		"3,000 comment lines in a body",
		"a.py",
		`def f():\n    x = 1\n${"    # note\n".repeat(3000)}    return x\ndef last(): pass\n`,
	],
	["a long string", "a.js", `function f() {\n  return "${"ab\\n".repeat(250_000)}";\n}\nfunction last() {}\n`],
	["a minified bundle", "a.js", `${functions(500).replace(/\n */g, "")}function last(){}`],
	["a heredoc with a 300-character tag", "a.rb", `x = <<${TAG}\ntext\n${TAG}\ndef last\nend\n`],
	["angle brackets that never close", "a.ts", `const a = "${"a<".repeat(10_000)}";\nfunction last() {}\n`],
])("what follows %s is listed", async ([, name, text]) => {
	expect((await outlineOf(name, text)).outline.entries.at(-1).path).toEqual(["last"]);
});

test("an empty text has an empty outline, and a text over 5 MB is refused", async () => {
	expect((await outlineOf("a.go", "")).outline).toEqual({ text: "", lines: 0, entries: [], doubt: undefined });
	await expect(outlineOf("a.go", " ".repeat(6 * 1024 * 1024))).rejects.toThrow("it is over 5 MB");
});

test.for(["@Foo", "@Foo(a"])("Kotlin that ends in %s keeps its class and members, with a warning", async (end) => {
	const { outline, lines } = await outlineOf("A.kt", `class A {\n  val x = 1\n  ${end}`);
	expect(lines.slice(0, 2)).toEqual(["1-3 class A", "  2 val x = 1"]);
	expect(outline.doubt).toBeDefined();
});

test("Kotlin that ends in a lone @ still lists its names, with a warning", async () => {
	const { outline } = await outlineOf("A.kt", "class A {\n  val x = 1\n  @");
	expect(allSymbols(outline.entries).map(({ path }) => path.at(-1))).toEqual(["A", "x"]);
	expect(outline.doubt).toBeDefined();
});

test("a cut-off text's spans end where it does", async () => {
	const text = 'class A {\n  val x = 1\n  fun m() {\n    n("a';
	const { outline, lines } = await outlineOf("A.kt", text);
	expect(lines).toEqual(["1-4 class A", "  2 val x = 1", "  3-4 fun m()"]);
	expect(outline.entries[0].source.to).toBe(text.length);
	expect(outline.doubt).toBe("a block in it is never closed, read as Kotlin");
});
