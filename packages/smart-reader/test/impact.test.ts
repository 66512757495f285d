import { PATIENCE_MS, printedCalls } from "@pi-lean/tooling/testing";
import { expect, test, vi } from "vitest";
import { LONG, read, rewritesReads, start } from "./setup.ts";

const impact = (path, symbol) => ["smart_read", { path, options: { mode: "impact", symbol } }];
const PRICE = impact("src/price.ts", "price");
const caller = (name, from = "./price.ts") =>
	`import { price } from "${from}";\nexport function ${name}() {\n  return price(1);\n}\n`;
const files = {
	".gitignore": "built/\n",
	"src/price.ts": "export function price(n) {\n  return n > 1 ? price(n - 1) : 1;\n}\nexport const base = price(1);\n",
	"src/cart.ts":
		'import { price as cost } from "./price";\nexport class Cart {\n  total() {\n    return cost(2);\n  }\n}\n',
	"src/order.ts": caller("order"),
	"src/shop.tsx": 'import { order } from "./order.ts";\nexport const Shop = () => <b>{order()}</b>;\n',
	"src/a-namesake.js": "function price() {}\nfunction other() {\n  price();\n}\n",
	"src/words.ts": '// price(1)\nexport const text = "price(1)" + `price`;\n',
	"test/price.test.ts": 'import { price } from "../src/price.ts";\ntest("it", () => {\n  price(1);\n});\n',
	"built/out.js": caller("built", "../src/price.ts"),
	"node_modules/x/index.js": caller("vendored"),
};
const listed = ({ text }) => text.split("\n").filter((line) => /^[^ []\S* · /.test(line));
const status = async (pi) => (await pi.command("/smart-reader status"))[0].text;

test("it lists direct dependents, importers before namesakes, then theirs, then outlines", async () => {
	const pi = await start({ files });
	expect((await pi.call(PRICE)).text).toMatchInlineSnapshot(`
		"[impact of price · src/price.ts · 1-3 · syntactic: by name and imports, not by type]
		[direct: 5 files]
		src/price.ts · same file
		  4 base · at 4
		src/cart.ts · imports it
		  3-5 Cart.total · at 4
		src/order.ts · imports it
		  2-4 order · at 3
		test/price.test.ts · test · imports it
		  2-4 test("it") · at 3
		src/a-namesake.js · same name only
		  2-4 other · at 3
		[their dependents: 1 file]
		src/shop.tsx · imports it
		  2 Shop · uses order at 2
		[outline of src/cart.ts · 6 lines · bodies hidden]
		1 imports: ./price
		2-6 export class Cart
		  3-5 total()
		[outline of src/order.ts · 4 lines · bodies hidden]
		1 imports: ./price.ts
		2-4 export function order()"
	`);
});

test.for([
	[
		"Python",
		{ "pkg/a.py": "def hit():\n    pass\n", "b.py": "from pkg.a import hit\n# hit\ndef use():\n    hit()\n" },
		"b.py · imports it\n  3-4 use · at 4",
	],
	[
		"Go",
		{ "p/a.go": "package p\nfunc hit() {}\n", "p/b.go": "package p\n// hit\nfunc use() {\n\thit()\n}\n" },
		"p/b.go · same package\n  3-5 use · at 4",
	],
	[
		"Rust",
		{ "a.rs": "pub fn hit() {}\n", "b.rs": 'use crate::a::hit;\nfn go() {\n    println!("hit {}", hit());\n}\n' },
		"b.rs · imports it\n  2-4 go · at 3",
	],
	[
		"Java",
		{ "A.java": "class A { static void hit() {} }\n", "B.java": "class B {\n  void use() { A.hit(); }\n}\n" },
		"B.java · same package\n  2 B.use · at 2",
	],
	[
		"C and C++",
		{ "a.h": "void hit(void);\n", "b.c++": '#include "a.h"\nvoid use() {\n  hit();\n}\n' },
		"b.c++ · imports it\n  2-4 use · at 3",
	],
	[
		"C#",
		{ "A.cs": "class A { static void hit() {} }\n", "B.cs": "class B {\n  void Use() { A.hit(); }\n}\n" },
		"B.cs · same package\n  2 B.Use · at 2",
	],
	[
		"Ruby",
		{ "a.rb": "def hit\nend\n", "b.rb": 'require_relative "a"\ndef use\n  hit\nend\n' },
		"b.rb · imports it\n  2-4 use · at 3",
	],
	[
		"PHP",
		{ "a.php": "<?php\nfunction hit() {}\n", "b.php": '<?php\nrequire "./a.php";\nfunction go() { hit(); }\n' },
		"b.php · imports it\n  3 go · at 3",
	],
	[
		"Kotlin",
		{ "A.kt": "fun hit() {}\n", "B.kt": "fun use() {\n  hit()\n}\n" },
		"B.kt · same package\n  1-3 use · at 2",
	],
	[
		"Bash",
		{ "a.sh": "hit() { :; }\n", "b.sh": ". ./a.sh\nuse() {\n  hit\n}\n" },
		"b.sh · imports it\n  2-4 use · at 3",
	],
	[
		"a default import",
		{
			"a.tsx": "export default function hit() {}\n",
			"b.tsx": 'import Other from "./a";\nconst use = () => <Other />;\n',
		},
		"b.tsx · imports it\n  2 use · at 2",
	],
	[
		"a require",
		{
			"a.js": "function hit() {}\nexports = 1;\nmodule.exports = hit;\n",
			"b.js": 'const other = require("./a");\nfunction use() { other(); }\n',
		},
		"b.js · imports it\n  2 use · at 2",
	],
	[
		"a namespace import",
		{ "a.ts": "export function hit() {}\n", "b.ts": 'import * as all from "./a";\nconst use = () => all.hit();\n' },
		"b.ts · imports it\n  2 use · at 2",
	],
	[
		"a file that imports something else from it",
		{ "a.ts": "export function hit() {}\n", "b.ts": 'import { miss } from "./a";\nconst use = (x) => x.hit;\n' },
		"b.ts · same name only",
	],
	[
		"a renaming export",
		{
			"a.ts": "export function hit() {}\n",
			"b.ts": 'export { hit as strike } from "./a";\n',
			"c.ts": 'import { strike } from "./b";\nconst use = () => strike();\n',
		},
		"[their dependents: 1 file]\nc.ts · imports it\n  2 use · uses strike at 2",
	],
])("it works in %s", async ([, own, expected]) => {
	const pi = await start({ files: own });
	expect((await pi.call(impact(Object.keys(own)[0], "hit"))).text).toContain(`\n${expected}`);
});

test("a file that read blocks is counted and not shown, and a redaction holds", async () => {
	const blocks = (api) =>
		api.on("tool_call", ({ toolName, input }) =>
			toolName === "read" && input.path.includes("cart") ? { block: true } : undefined,
		);
	const pi = await start({
		files,
		before: [blocks, rewritesReads((text) => text.replaceAll("function order", "function hidden"))],
	});
	const { text } = await pi.call(PRICE);
	expect(text).toMatch(/2-4 hidden · at 3.*\[not covered: 1 file that read does not allow\]/s);
	expect(text).not.toMatch(/cart|2-4 order/i);
});

test("many dependents come in pages within the budget, each file once", async () => {
	const many = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`src/user${n}.ts`, caller(`user${n}`)]));
	const pi = await start({ files: { "src/price.ts": "export function price() {}", ...many } });
	// The search's own deadline must not depend on how busy this machine is.
	vi.spyOn(performance, "now").mockReturnValue(0);
	const pages = [await pi.call(PRICE)];
	const next = () => printedCalls(/^\[page .*/m.exec(pages.at(-1).text)[0])[0];
	while (next()) pages.push(await pi.call(next()));
	vi.restoreAllMocks();
	expect(pages.length).toBeGreaterThan(1);
	expect(Math.max(...pages.map(({ text }) => text.length))).toBeLessThan(15_000);
	expect(pages.flatMap(listed).sort()).toEqual(
		Object.keys(many)
			.map((file) => `${file} · imports it`)
			.sort(),
	);
	expect(pages[0].text).toContain("only the first 30 of 150 direct dependents were followed");
});

test.for([
	[impact("src/price.ts"), 'mode "impact" needs a symbol'],
	[impact("src/price.ts", "prise"), "Nearest: price"],
	[impact("gone.ts", "price"), "gone.ts"],
])("%j is an error that names its cause", async ([call, cause]) => {
	expect(await (await start({ files })).call(call)).toMatchObject({
		isError: true,
		text: expect.stringContaining(cause),
	});
});

test("Esc stops it, and no event is sent", async () => {
	const [reads, events] = [[], []];
	const aborts = (api) => {
		api.events.on("impact_detected", (event) => events.push(event));
		api.on("tool_call", ({ toolName }, ctx) => {
			if (toolName === "read" && reads.push(toolName) === 2) ctx.abort();
		});
	};
	const pi = await start({ files, before: [aborts] });
	await pi.run("Look.", [[PRICE]]);
	const result = pi.session.messages.find(({ role }) => role === "toolResult");
	expect([result.isError, reads.length, events]).toEqual([true, 2, []]);
});

test("a file that it outlined unasked is still outlined when it is first read", async () => {
	const pi = await start({ files: { ...files, "src/order.ts": caller("order") + LONG } });
	expect((await pi.call(PRICE)).text).toContain("[outline of src/order.ts");
	expect((await pi.call(read("src/order.ts"))).text).toMatch(/^\[outline of /);
});

test("it emits impact_detected", async () => {
	const events = [];
	const pi = await start({ files, before: [(api) => api.events.on("impact_detected", (event) => events.push(event))] });
	await pi.call(PRICE);
	expect(events.map(({ symbol }) => symbol)).toEqual(["price"]);
	expect(events[0].impact.affected).toEqual(
		expect.arrayContaining([
			{ file: "src/cart.ts", symbol: "Cart.total", line: 4, depth: 1 },
			{ file: "src/shop.tsx", symbol: "Shop", line: 2, depth: 2 },
		]),
	);
});

test("another extension's event makes a bounded number of outlines, adds nothing, and the next read is a hit", async () => {
	const buses = [];
	const many = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`f${n}.ts`, `${LONG}// ${n}\n`]));
	const pi = await start({ files: many, after: [(api) => void buses.push(api.events)] });
	await pi.command("/smart-reader clear");
	const affected = ["notes.txt", ...Object.keys(many)].map((file) => ({ file, extra: true }));
	buses[0].emit("impact_detected", { symbol: "x", impact: { affected }, more: 1 });
	await expect.poll(() => status(pi), { timeout: PATIENCE_MS }).toMatch(/Cache: 20 entries.*pre-generated: 20\n/);
	const hits = async () => Number(/\((\d+) of/.exec(await status(pi))?.[1] ?? 0);
	const before = await hits();
	await pi.call(read("f0.ts"));
	expect([(await hits()) - before, pi.requests[0].map(({ role }) => role)]).toEqual([1, ["system", "user"]]);
	expect(await status(pi)).toContain("Cache: 20 entries");
});
