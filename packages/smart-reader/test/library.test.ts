import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createScratch } from "@pi-lean/tooling/testing";
import { describe, expect, test } from "vitest";
import * as library from "../src/index.ts";

const { SmartParser, SkeletonEngine, SymbolExtractor } = library;

const POP = "// Pop takes one.\nfunc (q *Q) Pop() int {\n\treturn clamp(1)\n}";
const GO = `package p\n\ntype Q struct{}\n\n${POP}\n\nfunc clamp(n int) int { return n }\n\nfunc (s Stack) Pop() {}\n`;
const OUTLINE = `[outline of a.go · 12 lines · bodies hidden]
1 package p
3 type Q struct
6-8 func (q *Q) Pop() int
10 func clamp(n int) int
12 func (s Stack) Pop()`;

async function parserFor(options) {
	const parser = new SmartParser();
	await parser.initialize(options);
	return parser;
}

describe("the library", () => {
	test("exports three classes", () => {
		expect(Object.keys(library).sort()).toEqual(["SkeletonEngine", "SmartParser", "SymbolExtractor"]);
	});

	test("outlines by file name or language, and as TypeScript by default", async () => {
		const engine = new SkeletonEngine(await parserFor());
		expect(engine.generateSkeleton(GO, "a.go")).toBe(OUTLINE);
		expect(engine.generateSkeleton(GO, "go")).toBe(OUTLINE.replace("a.go", "Go source"));
		expect(engine.generateSkeleton("interface A {}")).toBe(
			"[outline of TypeScript source · 1 line · bodies hidden]\n1 interface A",
		);
	});

	test.for([
		[
			"Python",
			"import os\n\n\nclass Basket:\n    def add(self, item):\n        self.items.append(item)\n\n\ndef empty():\n    return Basket()\n",
		],
		["Go", GO],
		["Ruby", "class Basket\n  def add(item)\n    @items << item\n  end\nend\n"],
		["Rust", "use std::io;\n\npub fn add(a: u8) -> u8 {\n    a\n}\n"],
		["Java", "package a;\n\npublic class A {\n  private int size;\n  public int size() {\n    return size;\n  }\n}\n"],
	])("asks for the language of %s source that comes without one", async ([, source]) => {
		const parser = await parserFor({ languages: ["typescript"] });
		expect(() => new SkeletonEngine(parser).generateSkeleton(source)).toThrow("Give its file name or language");
		expect(() => new SymbolExtractor(parser).extractSymbol(source, "add")).toThrow("Give its file name or language");
	});

	test("still outlines half-typed TypeScript that comes without a language", async () => {
		const engine = new SkeletonEngine(await parserFor({ languages: ["typescript"] }));
		expect(engine.generateSkeleton("function a() {}\nclass B {\n  c() {\n")).toContain("1 function a()");
	});

	test("extracts a verbatim slice, with related symbols and namesakes", async () => {
		const extractor = new SymbolExtractor(await parserFor({ languages: ["go"] }));
		expect(extractor.extractSymbol(GO, "Q.Pop", "a.go")).toEqual({ content: POP, relatedSymbols: ["Q", "clamp"] });
		expect(extractor.extractSymbol(GO, "Pop", "a.go")).toEqual({
			content: POP,
			relatedSymbols: ["Q", "clamp", "Stack.Pop"],
		});
	});

	test("overloads are one slice", async () => {
		const overloads = "function f(a: string): void;\r\nfunction f(a: number): void;\r\nfunction f(a) {}";
		const extractor = new SymbolExtractor(await parserFor({ languages: ["typescript"] }));
		expect(extractor.extractSymbol(`\uFEFF${overloads}\r\nconst x = 1;`, "f").content).toBe(overloads);
		expect(extractor.extractSymbol("const B = () => <b/>;", "B", "b.tsx").content).toBe("const B = () => <b/>;");
	});

	test("methods of one name in two impls are not overloads", async () => {
		const impl = (trait) => `impl ${trait} for T {\n    fn fmt(&self) { ${trait}() }\n}\n`;
		const extractor = new SymbolExtractor(await parserFor({ languages: ["rust"] }));
		const source = `${impl("Display")}fn between() {}\n${impl("Debug")}`;
		expect(extractor.extractSymbol(source, "T.fmt", "rust").content.trim()).toBe("fn fmt(&self) { Display() }");
		expect(extractor.extractSymbol(source, "Debug.fmt", "rust").content.trim()).toBe("fn fmt(&self) { Debug() }");
	});

	test("JavaScript with Flow types is outlined", async () => {
		const engine = new SkeletonEngine(await parserFor({ languages: ["javascript"] }));
		const source = "// @flow\ntype Id = string;\nexport function find(id: Id): Node {\n  return all[id];\n}\n";
		expect(engine.generateSkeleton(source, "a.js")).toContain("\n3-5 export function find(id: Id): Node");
	});

	test("throws for a missing symbol, an unknown language and one that is not loaded", async () => {
		const extractor = new SymbolExtractor(await parserFor({ languages: ["go"] }));
		expect(() => extractor.extractSymbol(GO, "clmp", "a.go")).toThrow('No symbol "clmp" in a.go. Nearest: clamp');
		expect(() => extractor.extractSymbol(GO, "Q", "a.txt")).toThrow('"a.txt" is not a supported file type or language');
		expect(() => extractor.extractSymbol(GO, "Q", "a.py")).toThrow("Python is not loaded");
		expect(() => new SkeletonEngine(new SmartParser()).generateSkeleton("")).toThrow("await parser.initialize(");
		await expect(parserFor({ languages: ["cobol"] })).rejects.toThrow('"cobol" is not a supported');
	});
});

describe("the command line", () => {
	const run = (...args) => {
		const { cwd } = createScratch({ "a.go": GO, "wide.go": Buffer.from(`\uFEFF${GO}`, "utf16le"), "a.txt": "" });
		return spawnSync(process.execPath, [join(import.meta.dirname, "../dist/cli.js"), ...args], {
			cwd,
			encoding: "utf8",
		});
	};

	test("prints the outline, or the symbols", () => {
		expect(run("a.go")).toMatchObject({ status: 0, stdout: `${OUTLINE}\n`, stderr: "" });
		expect(run("wide.go").stdout).toBe(`${OUTLINE.replace("a.go", "wide.go")}\n`);
		expect(run("a.go", "Q.Pop", "Q").stdout).toBe(
			`[Q.Pop · a.go · lines 5-8 (code 6-8)]\n${POP}\n[Q · a.go · line 3]\ntype Q struct{}\n[related symbols]\n10 func clamp(n int) int\n`,
		);
	});

	test.for([
		[["a.go", "clamp", "nope"], 1, 'No symbol "nope" in a.go'],
		[["gone.go"], 1, "no such file"],
		[["a.txt"], 1, "not a supported language"],
		[["--wide", "a.go"], 2, 'unknown option "wide"'],
		[[], 2, "Usage: pi-smart-reader FILE [SYMBOL...]"],
	])("%j exits with %i and says why", ([args, status, cause]) => {
		expect(run(...args)).toMatchObject({ status, stderr: expect.stringContaining(cause) });
	});
});
