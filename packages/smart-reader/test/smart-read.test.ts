import { getCurrentTools } from "@earendil-works/pi-ai";
import { printedCalls } from "@pi-lean/tooling/testing";
import { describe, expect, test } from "vitest";
import { fn, functions, LONG, read, skeleton, start, symbol } from "./setup.ts";

const AUTH = `import { createHash } from "node:crypto";

export const TOKEN_TTL = 3600;

function log(message: string) {}

export class AuthService extends Base {
  private readonly store: Store;

  /** Checks a token. */
  @timed
  async verifyToken(token: string): Promise<Claims> {
    console.log("verifying");
    return this.decode(token, TOKEN_TTL);
  }

  decode(token: string, ttl: number) {
    return this.store.get(token);
  }
}
`;

/** Follows "next" calls from a first result, and returns every page. */
async function pagesFrom(pi, first) {
	const pages = [first];
	while (pages.at(-1).text.includes(" · next: ")) pages.push(await pi.call(printedCalls(pages.at(-1).text).at(-1)));
	for (const { text, isError } of pages) {
		expect(isError).toBe(false);
		expect(Buffer.byteLength(text)).toBeLessThanOrEqual(50 * 1024);
		expect(text.split("\n").length).toBeLessThanOrEqual(2000);
	}
	return pages.map(({ text }) => text);
}

describe("skeleton", () => {
	test("is the outline, with a call that gets a body", async () => {
		const pi = await start({ files: { "src/auth.ts": AUTH } });
		expect((await pi.call(skeleton("src/auth.ts"))).text).toBe(`[outline of src/auth.ts · 20 lines · bodies hidden]
1 imports: node:crypto
3 export const TOKEN_TTL = 3600
5 function log(message: string)
7-20 export class AuthService extends Base
  8 private readonly store: Store
  11-15 async verifyToken(token: string): Promise<Claims> @timed
  17-19 decode(token: string, ttl: number)
[body: smart_read {"path":"src/auth.ts","options":{"mode":"symbol","symbol":"AuthService.verifyToken"}} · lines: read with offset and limit]`);
	});

	test("accounts for 400 lines that declare nothing", async () => {
		const pi = await start({ files: { "run.py": "print(1)\n".repeat(400) } });
		const { text } = await pi.call(skeleton("run.py"));
		expect(text).toContain("\n1-40 print(1) (+39 more)\n");
		expect(text).toContain("\n361-400 print(1) (+39 more)\n");
	});

	test("of C saved as .py says that it cannot be trusted", async () => {
		const pi = await start({ files: { "c.py": "int main(void) {\n  return *p++;\n}\n".repeat(20) } });
		expect((await pi.call(skeleton("c.py"))).text).toMatch(
			/^.*\n\[entries may be missing or wrong: .* did not parse as Python\]/,
		);
	});

	test("loses parameters, then members, to fit, and its pages give every entry once", async () => {
		const method = (n) =>
			`  method${n}(first: Parameter, second: AnotherParameter, third: YetAnotherParameter): void {}\n`;
		const classOf = (count) => `class Big {\n${Array.from({ length: count }, (_, n) => method(n)).join("")}}\n`;
		const pi = await start({ files: { "a.ts": classOf(900), "b.ts": classOf(2500), "c.ts": functions(2500, 2) } });
		const [a, b, c] = await pi.run("Map them.", [[skeleton("a.ts"), skeleton("b.ts"), skeleton("c.ts")]]);
		expect(a.text).toMatch(/^\[outline of a.ts .* parameters hidden\]\n1-902 class Big\n {2}2 method0\(…\)\n/);
		expect(b.text).toMatch(/^\[outline of b.ts .* members hidden\]\n1-2502 class Big \(2500 members\)\n/);
		const pages = await pagesFrom(pi, await pi.call(printedCalls(b.text).at(-1)));
		expect(pages.join("\n").match(/(?<=^ {2}\d+ )method\d+(?=\(first)/gm)).toEqual(
			Array.from({ length: 2500 }, (_, n) => `method${n}`),
		);
		expect((await pagesFrom(pi, c)).join("\n").match(/^\d+-\d+ export function step/gm)).toHaveLength(2500);
	});
});

describe("symbol", () => {
	test("is the exact source under its span, then what it uses in the file", async () => {
		const pi = await start({ files: { "auth.ts": AUTH } });
		expect(
			(await pi.call(symbol("auth.ts", "AuthService.verifyToken"))).text,
		).toBe(`[AuthService.verifyToken · auth.ts · lines 10-15 (code 11-15)]
${AUTH.split("\n").slice(9, 15).join("\n")}
[related symbols]
3 export const TOKEN_TTL = 3600
17-19 decode(token: string, ttl: number) · in AuthService`);
	});

	test.for([
		[
			"after non-ASCII and astral text",
			"a.ts",
			'// héllo 語 😀𝒳\nconst s = "😀😀";\n',
			"function après() {\n  return '𝒳';\n}",
			"après",
			"lines 3-5",
		],
		["with CRLF and a BOM", "a.ts", "\uFEFFconst a = 1;\r\n", "function b() {\r\n  return 2;\r\n}", "b", "lines 2-4"],
		["first after a BOM", "a.ts", "\uFEFF", "function b() {}", "b", "line 1"],
		["an arrow component", "a.tsx", "", "export const B = () => <b/>", "B", "line 1"],
		[
			"a decorated Python method",
			"a.py",
			"class A:\n",
			"    @staticmethod\n    @cache(1)\n    def f():\n        pass",
			"A.f",
			"lines 2-5",
		],
		["a Rust function with #[inline]", "a.rs", "use a::b;\n", "#[inline]\npub fn f() {}", "f", "lines 2-3"],
	])("%s", async ([, path, before, source, name, span]) => {
		const pi = await start({ files: { [path]: `${before}${source}\n` } });
		expect((await pi.call(symbol(path, name))).text).toBe(`[${name} · ${path} · ${span}]\n${source}`);
	});

	test("takes a Go method's bare name, and returns both Java overloads", async () => {
		const go = "package p\nfunc (q *Q) Pop() int { return 1 }\n";
		const java = "class A {\n  void add(int a) {}\n  void other() {}\n  void add(String a) {}\n}\n";
		const pi = await start({ files: { "q.go": go, "A.java": java } });
		const [pop, add] = await pi.run("Look.", [[symbol("q.go", "Pop"), symbol("A.java", "add")]]);
		expect(pop.text).toBe("[Q.Pop · q.go · line 2]\nfunc (q *Q) Pop() int { return 1 }");
		expect(add.text).toBe(
			"[A.add · A.java · line 2]\n  void add(int a) {}\n[A.add · A.java · line 4]\n  void add(String a) {}",
		);
	});

	test("of many namesakes, each is returned or listed", async () => {
		const methods = Array.from({ length: 8 }, (_, n) => `func (t T${n}) Pos() int { return ${n} }\n`);
		const pi = await start({ files: { "a.go": `package p\n${methods.join("")}` } });
		const [shown, listed] = (await pi.call(symbol("a.go", "Pos"))).text.split("[same name, not shown]\n");
		expect(shown.match(/return \d/g)).toHaveLength(5);
		expect(listed).toBe("7 func (t T5) Pos() int\n8 func (t T6) Pos() int\n9 func (t T7) Pos() int");
	});

	test("takes several names, as a list or with commas, flat or not, and shows each once", async () => {
		const pi = await start({ files: { "auth.ts": AUTH } });
		const results = await pi.run("Look.", [
			[
				symbol("auth.ts", "log, AuthService, decode"),
				symbol("auth.ts", ["log", "AuthService", "log"]),
				["smart_read", { path: "auth.ts", mode: "symbol", symbol: "log,AuthService" }],
				["smart_read", { path: "auth.ts", symbol: ["log", "AuthService"], options: null }],
				["smart_read", { path: "auth.ts", symbols: ["log", "AuthService"] }],
				["smart_read", { path: "auth.ts", options: '{"mode":"symbol","symbol":"log, AuthService"}' }],
			],
		]);
		expect(results[0].text.match(/^\[\S+ · auth/gm)).toEqual(["[log · auth", "[AuthService · auth"]);
		expect(new Set(results.map(({ text }) => text)).size).toBe(1);
	});

	test("the header names everything that one declaration declares", async () => {
		const pi = await start({ files: { "a.go": "package p\n\nvar width, height int\n" } });
		const { text } = await pi.call(symbol("a.go", "height"));
		expect(text).toBe("[width, height · a.go · line 3]\nvar width, height int");
	});

	test("a miss suggests the nearest names, and does not cost the names that were found", async () => {
		const pi = await start({ files: { "auth.ts": AUTH } });
		const [miss, partial] = await pi.run("Look.", [[symbol("auth.ts", "verifyTokn"), symbol("auth.ts", "log, decod")]]);
		expect(miss).toMatchObject({
			isError: true,
			text: expect.stringMatching(/^No symbol "verifyTokn" in auth.ts. Nearest: AuthService.verifyToken,/),
		});
		expect(partial.isError).toBe(false);
		expect(partial.text).toMatch(/function log.*\n\[No symbol "decod" in auth.ts. Nearest: AuthService.decode,/);
	});

	test("follows lines that were inserted between two calls", async () => {
		const pi = await start();
		expect((await pi.call(symbol("long.ts", "step1"))).text).toBe(
			`[step1 · long.ts · lines 13-24]\n${fn("step1").trimEnd()}`,
		);
		pi.write({ "long.ts": `// new\n\n\n${LONG}` });
		expect((await pi.call(symbol("long.ts", "step1"))).text).toBe(
			`[step1 · long.ts · lines 16-27]\n${fn("step1").trimEnd()}`,
		);
	});

	test("over 50 KB comes whole, in pages", async () => {
		const source = fn("big", 3000).trimEnd();
		const pi = await start({ files: { "big.ts": `${source}\n` } });
		const pages = await pagesFrom(pi, await pi.call(symbol("big.ts", "big")));
		expect(pages.length).toBeGreaterThan(2);
		expect(pages.map((page) => page.split("\n").slice(1, -1).join("\n")).join("\n")).toBe(source);
	});
});

test.for([
	[{ path: "long.ts", mode: "outline" }, 'mode must be "skeleton", "symbol", "impact" or "map"'],
	[{ path: "long.ts", options: { mode: "symbol" } }, 'mode "symbol" needs a symbol'],
	[{ path: "long.ts", symbol: 5 }, "symbol must be a name or a list of names"],
	[{ path: "long.ts", page: 0 }, "page must be a whole number, 1 or more"],
	[{ path: "long.ts", page: 2 }, "there is no page 2, only 1 page"],
	[{ mode: "skeleton" }, "path must name a file"],
	[{ path: "gone.ts" }, "gone.ts: no such file"],
	[{ path: ".", mode: "symbol" }, 'mode "symbol" needs a symbol'],
	[{ path: "long.ts", mode: "map" }, "needs a folder, and long.ts is a file"],
	[{ path: "gone", mode: "map" }, "needs a folder, and gone was not found"],
	[{ query: 7 }, "query must be words or names"],
	[{ query: "?!" }, "The query has no word"],
	[{ mode: "map", wait: "soon" }, "wait must be true or false"],
	[{ mode: "map", page: 9 }, "There is no page 9"],
	[{ path: "junk.js" }, "junk.js: is a binary file"],
	[
		{ path: "notes.md" },
		"notes.md has no outline: smart_read knows TypeScript, TSX, JavaScript, Python, Rust, Go, Java",
	],
])("%j is an error that names its cause", async ([args, cause]) => {
	const pi = await start({ files: { "notes.md": "# Notes\n", "junk.js": Buffer.from([1, 0, 2, 255]) } });
	expect(await pi.call(["smart_read", args])).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
});

test.for([[undefined], [["read", "smart_read"]], [["read", "write"]]])(
	"with tools %j, every printed call runs as printed",
	async ([tools]) => {
		// Windows allows no double quote in a name.
		const odd = process.platform === "win32" ? "dir/a 'b' {c} é.ts" : 'dir/a "b" {c} é.ts';
		const pi = await start({ tools, files: { [odd]: LONG, "notes.md": "# Notes\n" } });
		const calls = [
			read(odd),
			skeleton(odd),
			["write", { path: odd, content: "" }],
			symbol(odd, "nope"),
			skeleton("notes.md"),
		];
		const active = calls.filter(([tool]) => tools?.includes(tool) ?? true);
		const results = await pi.run(
			"Look.",
			active.map((call) => [call]),
		);
		const printed = results.flatMap(({ text }) => printedCalls(text));
		expect(printed.length).toBeGreaterThan(1);
		for (const call of printed) expect(await pi.call(call)).toMatchObject({ isError: false });
		if (tools && !tools.includes("smart_read"))
			expect(results.map(({ text }) => text).join()).not.toContain("smart_read");
	},
);

test("the model is offered the tool with plain JSON Schema types", async () => {
	const pi = await start();
	await pi.run("Hello.", []);
	const { parameters } = getCurrentTools(pi.requests[0]).find(({ name }) => name === "smart_read");
	expect(parameters.properties.options.properties.mode).toEqual({
		type: "string",
		enum: ["skeleton", "symbol", "impact", "map"],
	});
	expect(JSON.stringify(parameters)).not.toContain("anyOf");
});

test("a symbol comes with the imports that it uses, or with their place if they are long", async () => {
	const source = (names) => `import { a } from "a";\n\nimport { ${names} } from "b";\nfunction f() {\n  b();\n}\n`;
	const pi = await start({ files: { "short.ts": source("b"), "long.ts": source(`${"other, ".repeat(200)}b`) } });
	expect((await pi.call(symbol("short.ts", "f"))).text).toMatch(/\n}\n\[imports used\]\n3\|import { b } from "b";$/);
	expect((await pi.call(symbol("long.ts", "f"))).text).toMatch(/\n}\n\[its imports are within lines 3-3\]$/);
});
