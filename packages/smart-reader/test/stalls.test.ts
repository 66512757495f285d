// Texts that a parser cannot finish, and outlines too large to lay out.
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { SkeletonEngine, SmartParser, SymbolExtractor } from "../src/index.ts";
import { functions, impact, read, skeleton, start, symbol } from "./setup.ts";

const HALF_TYPED = "class A {\n  val x = 1\n  @Foo";

/** No parser gets through this in time. Each seed gives another text, since a time-out is remembered. */
function junk(seed) {
	const characters = Array.from({ length: 900_000 }, (_, n) => String.fromCharCode(1 + (((n * n) % 1_000_003) % 126)));
	return `// ${seed}\n${characters.join("")}`;
}

test("half-typed Kotlin is answered in every mode", async () => {
	const long = `${"fun f() {\n  g()\n}\n".repeat(200)}${HALF_TYPED}`;
	const pi = await start({
		files: { "A.kt": HALF_TYPED, "Long.kt": long, "B.kt": "class B {\n  val a = A()\n  @Foo" },
	});
	const [whole, outline, source, affected] = await pi.run("Look.", [
		[read("Long.kt"), skeleton("A.kt"), symbol("A.kt", "A"), impact("A.kt", "A")],
	]);
	expect(whole.text).toBe(long);
	expect(outline.text).toContain("\n1-3 class A\n  2 val x = 1\n");
	expect(source.text).toMatch(/\[A · A.kt · lines 1-3\]\nclass A \{\n {2}val x = 1\n {2}@Foo$/);
	expect(affected.text).toContain("B.kt\n 2: val a");
});

test("a text that times out is refused with the cause, impact counts it, and other files still work", async () => {
	const pi = await start({ files: { "junk.js": junk("step1") } });
	const [refused, affected] = await pi.run("Look.", [[skeleton("junk.js")], [impact("long.ts", "step1")]]);
	expect(refused.text).toMatch(/^junk.js has no outline: parsing it as JavaScript took more than 800 ms/);
	expect(affected.text).toContain("[not covered: 1 file that did not parse, shown without symbols]");
});

test("Esc ends a parse, and that is no failure of the file", async () => {
	const pressesEsc = (pi) =>
		pi.on("tool_execution_start", ({ toolName }, ctx) => {
			if (toolName === "smart_read") void setTimeout(500).then(() => ctx.abort());
		});
	const pi = await start({ after: [pressesEsc], files: { "junk.js": junk("Esc") } });
	await pi.run("Look.", [[skeleton("junk.js")]]);
	expect(pi.session.messages.find(({ role }) => role === "toolResult").content[0].text).toMatch(/abort/i);
	expect((await pi.command("/smart-reader status"))[0].text).toContain("Last failure: none");
});

test("the library's synchronous calls throw on such a text, and the very next call works", async () => {
	const parser = new SmartParser();
	await parser.initialize({ languages: ["javascript", "kotlin", "bash"] });
	const [engine, extractor] = [new SkeletonEngine(parser), new SymbolExtractor(parser)];
	expect(() => engine.generateSkeleton(junk("library"), "a.js")).toThrow("took more than 800 ms");
	expect(engine.generateSkeleton(HALF_TYPED, "A.kt")).toContain("1-3 class A");
	const crashing = `function f(<<A{${"::#if 1\n#def f".repeat(2200)}) {\n}\n`;
	expect(() => engine.generateSkeleton(crashing, "a.sh")).toThrow("the Bash parser crashed on it");
	expect(extractor.extractSymbol("function a() { b() }\nfunction b() {}", "a", "a.js").relatedSymbols).toEqual(["b"]);
});

test("a symbol of a hundred pages is refused, with what to do instead", async () => {
	const pi = await start({ files: { "a.js": `function f() {\n${"\n".repeat(200_000)}}\n` } });
	expect((await pi.call(symbol("a.js", "f"))).text).toMatch(
		/^The source asked for is over 200,000 lines. Read a range/,
	);
});

test("in a file with many symbols every miss is named, and only the first ones get suggestions", async () => {
	const source = Array.from({ length: 500 }, (_, n) => `function f${n}() {}\n`).join("");
	const pi = await start({ files: { "a.js": source } });
	const { text } = await pi.call(symbol("a.js", Array.from({ length: 100 }, (_, n) => `g${n}`).join()));
	expect([text.match(/No symbol/g).length, text.match(/Nearest/g).length]).toEqual([100, 40]);
});

test("impact says when a name has more definitions than it searches for", async () => {
	const source = Array.from({ length: 60 }, (_, n) => `class C${n} {\n  run() {}\n}\n`).join("");
	const { text } = await (await start({ files: { "a.js": source } })).call(impact("a.js", "run"));
	expect(text).toContain("only the first 50 of 60 symbols with this name were searched for");
});

test("a file of 50,000 lines is outlined, and its last symbol is found", async () => {
	const pi = await start({ files: { "big.ts": functions(2500, 20) } });
	const [outline, last] = await pi.run("Look.", [[skeleton("big.ts"), symbol("big.ts", "step2499")]]);
	expect(outline.text).toMatch(/^1-20 .*step0\b/m);
	expect(last.text).toContain("[step2499 · big.ts · lines 49981-50000]");
});
