// Line numbers, the order in which ranges are served, where they are cut, and the imports that come with a symbol.
import { describe, expect, test, vi } from "vitest";
import { bulk, followAll, functions, linesIn, numbered, parse, shown, start } from "./setup.ts";

const numbersIn = (rows) => rows.flatMap((row) => /^[\d-]+(?=\|)/.exec(row) ?? []);
const spansIn = (text) => parse(text).sections.map(({ about }) => /^lines? ([\d-]+)/.exec(about)[1]);

describe("line numbers", () => {
	const files = { "a.ts": functions(10) };

	test("are on every line of a short part, and on every tenth of a long one", async () => {
		expect(numbersIn(await shown(files, ["a.ts:5-24"]))).toHaveLength(20);
		expect(numbersIn(await shown(files, ["a.ts:5-40"]))).toEqual(["5", "15", "25", "35"]);
	});

	test("are further apart among short lines, and follow each gap", async () => {
		const rows = await shown({ "a.txt": `${"12345\n".repeat(50)}\n\n\nend\n` }, ["a.txt"]);
		expect(numbersIn(rows)).toEqual(["1", "41", "51-53", "54"]);
	});

	test("are on each line that could pass for a numbered line or a notice", async () => {
		const mistakable = ["7|x", "  7 | x", "3-9|(blank)", "\u200B7|x", "[text of b · 1 line · 2B]", "[b: no such file]"];
		const rows = await shown({ "a.txt": `${"x\n".repeat(20)}${mistakable.join("\n")}\n[1, 2]\n` }, ["a.txt"]);
		expect(rows.slice(21)).toEqual([...mistakable.map((line, index) => `${21 + index}|${line}`), "[1, 2]"]);
	});

	test.for(["\r", "\v", "\f", "\u0085", "\u2028", "\u2029"])(
		"are repeated where text after %j inside a line could pass for another line",
		async (mark) => {
			const lines = [`a${mark}7|x${mark}b`, `a${mark}[b: no such file]${mark}b`, `a${mark}b`];
			const rows = await shown({ "a.txt": `${"x\n".repeat(20)}${lines.join("\n")}\n` }, ["a.txt"]);
			expect(rows.slice(21)).toEqual([
				`21|a${mark}21|7|x${mark}b`,
				`22|a${mark}22|[b: no such file]${mark}b`,
				lines[2],
			]);
		},
	);

	test("that are repeated cost a split line none of its text", async () => {
		const line = `start${"\r7|some words".repeat(400)}`;
		const pi = await start({ files: { "a.txt": `${line}\n` } });
		const call = async (request) => (await pi.call(["bulk_read", request])).text;
		const results = await followAll(call, { paths: ["a.txt:1-1"], max_chars: 2000 });
		expect(results.length).toBeGreaterThan(2);
		expect(results.flatMap(({ sections }) => sections[0].rows).join("\n")).not.toContain("\r7|");
		expect(linesIn(results)["a.txt"]).toEqual([[1, line]]);
	});

	test("are on every line with number_all, also in the follow-up calls", async () => {
		const pi = await start({ files });
		const call = async (request) => (await pi.call(["bulk_read", request])).text;
		const results = await followAll(call, { paths: ["a.ts:1-"], max_chars: 4000, number_all: true });
		expect(results.length).toBeGreaterThan(1);
		expect(numbersIn(results.flatMap(({ sections }) => sections.flatMap(({ rows }) => rows)))).toHaveLength(120);
	});

	test("do not keep the write guard from seeing that the whole text was shown", async () => {
		const pi = await start({ files });
		await pi.call(bulk(["a.ts"], { mode: "outline" }));
		await pi.call(bulk(["a.ts:1-60", "a.ts:61-"]));
		expect((await pi.call(["write", { path: "a.ts", content: "" }])).isError).toBe(false);
	});
});

describe("ranges that exceed the budget", () => {
	test("are served in the order given, and the last is cut between definitions", async () => {
		const pi = await start({ files: { "a.ts": functions(40) } });
		const { text } = await pi.call(bulk(["a.ts:241-336,1-120,400-402"], { max_chars: 8000 }));
		expect(spansIn(text)).toEqual(["241-336", "1-48"]);
		expect(parse(text).followUps.next.paths).toEqual(["a.ts:49-120", "a.ts:400-402"]);
	});

	test("are cut between the methods of a class, and before a method's comment", async () => {
		const method = (n) => `  /** Step ${n}. */\n  step${n}() {\n${"    this.doSomethingOfUse();\n".repeat(7)}  }\n`;
		const source = `class A {\n${Array.from({ length: 30 }, (_, n) => method(n)).join("")}}\n`;
		const pi = await start({ files: { "a.js": source } });
		for (const max_chars of [2000, 2100, 2200]) {
			const { text } = await pi.call(bulk(["a.js#A"], { max_chars }));
			expect(linesIn([parse(text)])["a.js"].at(-1)[1]).toBe("  }");
		}
	});

	test("leave a symbol that would be split to the follow-up call", async () => {
		const pi = await start({ files: { "a.ts": functions(40) } });
		const { text } = await pi.call(bulk(["a.ts:1-24", "a.ts#step30"], { max_chars: 1950 }));
		expect(spansIn(text)).toEqual(["1-24"]);
		expect(parse(text).followUps.next.paths).toEqual(["a.ts:361-372"]);
	});

	test("are cut inside a definition that the budget could never hold", async () => {
		const pi = await start({ files: { "a.js": `let a;\nfunction f() {\n${numbered(900, "//")}}\n` } });
		expect((await pi.call(bulk(["a.js:1-"], { max_chars: 2000 }))).text.length).toBeGreaterThan(1900);
	});

	test("can be foreseen, since the declaration states the budget that is set", async () => {
		vi.stubEnv("BULK_READ_MAX_CHARS", "31000");
		const pi = await start();
		await pi.run("Hello.", ["Hello."]);
		expect(JSON.stringify(pi.requests[0])).toContain("Default 31000; raise it");
	});
});

describe("a symbol's imports", () => {
	const SOURCE = `import { unused } from "./unused.js";
import {
  round,
  sum as total,
} from "./math.js";
import { member } from "./member.js";
import { Tax } from "./tax.js";

/** Not unused. */
export function price(items) {
  return round(total(items.member));
}
export function taxed(items) {
  return new Tax(round(items));
}
`;
	const files = { "a.js": SOURCE };

	test("come before it, as whole statements", async () => {
		expect(await shown(files, ["a.js#price"])).toEqual([
			expect.stringContaining("lines 9-12 of 15, after imports"),
			...[2, 3, 4, 5, 9, 10, 11, 12].map((line) => `${line}|${SOURCE.split("\n")[line - 1]}`),
		]);
	});

	test("come once for all the symbols of a file, and not beside a range that holds them", async () => {
		expect(numbersIn(await shown(files, ["a.js#taxed", "a.js#price"])).join()).toBe("2,3,4,5,7,13,14,15,9,10,11,12");
		expect(numbersIn(await shown(files, ["a.js#taxed", "a.js:1-6"])).join()).toBe("7,13,14,15,1,2,3,4,5,6");
	});

	test("are only named if they are long", async () => {
		const long = { "a.js": SOURCE.replace("  round,\n", `  round,\n${"  another,\n".repeat(100)}`) };
		const [header, ...rows] = await shown(long, ["a.js#price"]);
		expect(header).toContain("its imports are within lines 2-105");
		expect(rows).toHaveLength(4);
	});

	test.for([
		["a.py", "import os\n\nfrom a.b import c\n\ndef f():\n    return c(a)\n", "3,5,6"],
		["a.rs", "use a::B;\n\nuse a::{C, D};\n\nfn f() -> D {\n}\n", "3,5,6"],
		["a.go", 'package a\n\nimport "os"\nimport "path/filepath"\nfunc f() { filepath.Abs() }\n', "4,5"],
		["A.java", "import a.B;\nimport a.C;\nclass A {\n  C f() { return null; }\n}\n", "2,4"],
		["a.cjs", 'const b = require("b");\nconst { c } = require("c");\n\nfunction f() { c(); }\n', "2,4"],
		["a.vue", '<p>It\'s</p>\n<script>\nimport b from "b";\n\nfunction f() { b(); }\n</script>\n', "3,5"],
	])("are found in %s", async ([path, source, lines]) => {
		expect(numbersIn(await shown({ [path]: source }, [`${path}#f`])).join()).toBe(lines);
	});
});
