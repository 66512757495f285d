// A symbol without its file.
import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { allPages, blocksReads, find, fn, start, symbol } from "./setup.ts";

const files = {
	"src/money.ts":
		"/** In cents. */\nexport default function formatMoney(cents) {\n  return cents / RATE;\n}\nconst RATE = 100;\n",
	"src/index.ts": 'export { default as asMoney } from "./money";\nexport * from "./store";\n',
	"src/store.ts": "export class Store {\n  open() {}\n}\nexport function open(path) {\n  return new Store();\n}\n",
	"src/receipt.ts":
		'import { z } from "zod";\nimport { asMoney, Store } from "./index";\nimport * as lib from "./index";\nexport const line = () => lib.open(asMoney(1));\n',
	"test/store.test.ts": "function open() {}\n",
};
const MONEY =
	"[formatMoney · src/money.ts · lines 1-4 (code 2-4)]\n/** In cents. */\nexport default function formatMoney(cents) {";

test("one match returns its code, as asking its file does", async () => {
	const pi = await start({ files });
	const { text } = await pi.call(find("src/money.ts", "formatMoney"));
	expect(text).toContain(MONEY);
	for (const call of [
		find(".", "formatMoney"),
		find("src", "asMoney"),
		["smart_read", { symbol: "formatMoney", wait: true }],
	])
		expect((await pi.call(call)).text).toBe(text);
	expect((await pi.call(find(".", "Store.open"))).text).toMatch(/^\[Store.open · src\/store.ts · line 2\]/);
});

test("several are listed with tests last, and each call runs as printed", async () => {
	const pi = await start({ files: { ...files, "src/door.py": "class Door:\n    def open(self): pass\n" } });
	const { text } = await pi.call(find(".", "open"));
	expect(text).toMatchInlineSnapshot(`
		"[3 definitions of "open", the likeliest first]
		src/store.ts · 4-6 export function open(path)
		  smart_read {"path":"src/store.ts","options":{"mode":"symbol","symbol":"open"}}
		src/door.py · 2 def Door.open(self)
		  smart_read {"path":"src/door.py","options":{"mode":"symbol","symbol":"Door.open"}}
		test/store.test.ts · 1 function open() · test
		  smart_read {"path":"test/store.test.ts","options":{"mode":"symbol","symbol":"open"}}"
	`);
	for (const call of printedCalls(text)) expect((await pi.call(call)).text).toMatch(/^\[(Door\.)?open · /);
});

test("a name may start with its module, a prototype is no second definition, and a list may come as a string", async () => {
	const loads = "def loads(): pass\nclass A:\n    def loads(self): pass\n";
	const pi = await start({
		files: { "json/__init__.py": loads, "x/pickle.py": loads, "a.h": "int add(void);\n", "a.c": "int add(void) {}\n" },
	});
	expect((await pi.call(find(".", '["json.loads","x.pickle.A.loads","add"]'))).text.match(/^\[\S+ · \S+/gm)).toEqual([
		"[loads · json/__init__.py",
		"[A.loads · x/pickle.py",
		"[add · a.c",
	]);
	expect((await pi.call(find("json/__init__.py", "json.loads"))).text).toMatch(/^\[loads · json/);
});

test("a long list comes in pages", async () => {
	const many = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`f${n}.ts`, fn("run")]));
	const pages = await allPages(await start({ files: many }), find(".", "run"));
	expect(pages.flatMap((page) => page.match(/^f\d+\.ts/gm)).sort()).toEqual(Object.keys(many).sort());
});

test("several names are served together, and what has no room gets its call", async () => {
	const pi = await start({ files: { ...files, "a.ts": fn("first", 700), "b.ts": fn("second", 700) } });
	const { text } = await pi.call(find(".", "formatMoney, first, second, nowhere"));
	expect(text).toMatch(
		/^\[formatMoney.*\[first · a.ts.*\[no room here: .*"b.ts".*\[No symbol "nowhere" in the project/s,
	);
	expect(Buffer.byteLength(text)).toBeLessThan(50 * 1024);
});

test("a miss suggests the nearest names and a search by words", async () => {
	const pi = await start({ files });
	const { text, isError } = await pi.call(find("src", "formatmoney"));
	expect([isError, text]).toEqual([
		true,
		expect.stringContaining('No symbol "formatmoney" in src. Nearest: formatMoney.'),
	]);
	expect((await pi.call(find(".", "formtMoney"))).text).toContain("Nearest: formatMoney.");
	expect((await pi.call(printedCalls(text)[0])).text).toContain("\nsrc/money.ts · ");
});

test.for([
	["src/receipt.ts", "asMoney", MONEY],
	["src/receipt.ts", "Store.open", "[Store.open · src/store.ts · line 2]"],
	["src/receipt.ts", "lib.open", "[open · src/store.ts · lines 4-6]"],
	["src/receipt.ts", "open", "[open · src/store.ts · lines 4-6]"],
	["src/index.ts", "Store", "[Store · src/store.ts · lines 1-3]"],
	["app.py", "area", "[area · geo/shapes.py · line 1]"],
	["src/main.rs", "Point", "[Point · src/geo.rs · line 1]"],
	["cmd/main.go", "geo.Area", "[Area · geo/area.go · line 2]"],
	["geo/twice.go", "Area", "[Area · geo/area.go · line 2]"],
	["app/Main.java", "Point", "[Point · org/geo/Point.java · line 2]"],
	["main.c", "area", "[area · inc/geo.h · line 1]"],
])("in %s, the imported %s is followed to its definition", async ([path, name, expected]) => {
	const others = {
		"app.py": "from geo import area\n",
		"geo/__init__.py": "from .shapes import *\n",
		"geo/shapes.py": "def area(): pass\n",
		"src/main.rs": "mod geo;\nuse crate::geo::Point;\n",
		"src/geo.rs": "pub struct Point;\n",
		"cmd/main.go": 'package main\nimport "x.org/m/geo"\nvar a = geo.Area()\n',
		"geo/area.go": "package geo\nfunc Area() {}\n",
		"geo/twice.go": "package geo\nvar a = 2 * Area()\n",
		"app/Main.java": "import org.geo.Point;\nclass Main {}\n",
		"org/geo/Point.java": "package org.geo;\nclass Point {}\n",
		"main.c": '#include "geo.h"\nint main() { return area(); }\n',
		"inc/geo.h": "int area(void);\n",
	};
	const { text } = await (await start({ files: { ...files, ...others } })).call(find(path, name));
	expect(text).toContain(expected);
	expect(text).toContain(`[${path} takes "${name}" from a module]`);
});

test("a file's own symbols come with the imported ones, and an outside module is named", async () => {
	const pi = await start({ files });
	const { text } = await pi.call(find("src/receipt.ts", "line, asMoney, z"));
	expect(text).toMatch(/^\[line · src\/receipt.ts.*\[formatMoney · .*"z" is imported from "zod", which was not found/s);
});

test("a symbol that was found counts for the write guard", async () => {
	const pi = await start();
	await pi.call(find(".", "step3"));
	expect(await pi.call(["write", { path: "long.ts", content: "x" }])).toMatchObject({ isError: true });
});

test("a definition in a file that read blocks is neither counted nor named", async () => {
	const pi = await start({ files, before: [blocksReads("money")] });
	for (const call of [find(".", "formatMoney"), find("src/receipt.ts", "asMoney")]) {
		const { text } = await pi.call(call);
		expect(text).toMatch(/^No symbol/);
		expect(text).not.toMatch(/money\.ts|cents|not covered/);
	}
});

test.for([
	["a.js", "b", "const A = styled(a, {\n  b() {},\n})(() => {});\n"],
	["a.js", "arrow", 'function f() {\n  const arrow = (end = ")") => {};\n}\n'],
	["a.ts", "Local", "function f() {\n  interface Local {}\n}\n"],
	["a.c", "second", "#if A\nint first(int a) {\n#else\nint second(long a) {\n#endif\n}\n"],
])("in %s, %s is declared with no entry, and the miss says where the name stands", async ([path, name, source]) => {
	const pi = await start({ files: { [path]: source } });
	const line = source.split("\n").findIndex((text) => text.includes(name)) + 1;
	expect((await pi.call(find(path, name))).text).toContain(`"${name}" stands on line ${line}.`);
	expect((await pi.call(find(".", name))).text).toContain(`The name stands in the code of ${path}.`);
});

test("without wait, definitions are counted to the end of the page, and none that read blocks", async () => {
	const many = (folder, count) =>
		Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/f${n}.py`, "def get(): pass\n"]));
	const files = { ...many("open", 20), ...many("private", 100) };
	const pi = await start({ files, before: [blocksReads("private")] });
	await pi.call(find(".", "step1"));
	const pages = await allPages(pi, symbol(".", "get"));
	expect(pages.map((page) => page.split(" definitions", 1)[0])).toEqual(["[over 15", "[20"]);
	expect(pages.join()).not.toContain("private");
});
