import { PATIENCE_MS } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { allPages, blocksReads, impact, LONG, read, rewritesReads, start } from "./setup.ts";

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
const status = async (pi) => (await pi.command("/smart-reader status"))[0].text;

test("it shows each use's line under its symbol, then what is less sure, their dependents, and the tests", async () => {
	const pi = await start({
		files: {
			...files,
			"src/item.ts": "export const total = (item) => item.price;\n",
			"test/shop.test.ts": 'import { order } from "../src/order.ts";\ntest("shop", () => order());\n',
			"README.md": "# Shop\n\nCall price.\n",
		},
	});
	expect((await pi.call(PRICE)).text).toMatchInlineSnapshot(`
		"[impact of price · by imports and declared types, with no compiler]
		[direct: 4 files]
		src/price.ts
		 1: export function price(n) {
		  2: return n > 1 ? price(n - 1) : 1;
		 4: export const base = price(1);
		src/cart.ts
		 1: import { price as cost } from "./price";
		 3-5 Cart.total
		  4: return cost(2);
		src/order.ts
		 1: import { price } from "./price.ts";
		 2-4 order
		  3: return price(1);
		test/price.test.ts
		 1: import { price } from "../src/price.ts";
		 2-4 test("it")
		  3: price(1);
		[same name only: 2 files]
		src/item.ts
		 1: export const total = (item) => item.price;
		src/words.ts
		 2: export const text = "price(1)" + \`price\`;
		[another symbol of this name: 1 file]
		src/a-namesake.js:1,3
		[in comments and text: 2 files]
		README.md:3
		src/words.ts:1
		[their dependents: 1 file]
		src/shop.tsx
		 2 Shop · uses order at 2
		[tests reached: 2 files]
		test/price.test.ts
		test/shop.test.ts
		[not covered: 1 file with a dependent's name but no import that leads to it]"
	`);
});

test("its lines are enough for a rename", async () => {
	const pi = await start({ files });
	const direct = /\[direct.*?\n(.*?)\n\[/s.exec((await pi.call(PRICE)).text)[1];
	for (const section of direct.split(/\n(?! )/)) {
		const edits = [...section.matchAll(/^ +\d+: (.*)/gm)].map(([, oldText]) => ({
			oldText,
			newText: oldText.replace(/(?<!\/)\bprice\b/g, "tariff"),
		}));
		const changes = edits.filter(({ oldText, newText }) => oldText !== newText);
		expect(await pi.call(["edit", { path: section.split("\n")[0], edits: changes }])).toMatchObject({ isError: false });
	}
	const renamed = ["src/price.ts", "src/cart.ts", "src/order.ts", "test/price.test.ts"].map(pi.read).join("");
	expect(renamed).not.toMatch(/(?<!\/)\bprice\b/);
	expect((await pi.call(impact("src/price.ts", "tariff"))).text).toContain("[direct: 4 files]");
});

test("the path may be a folder, or a file that imports the symbol", async () => {
	const { "src/a-namesake.js": namesake, ...withOne } = files;
	const pi = await start({ files: withOne });
	const { text } = await pi.call(PRICE);
	for (const call of [impact(".", "price"), impact("src/order.ts", "price"), impact("src/cart.ts", "cost")])
		expect((await pi.call(call)).text).toBe(text);
	pi.write({ "src/a-namesake.js": namesake });
	expect((await pi.call(impact("src", "price"))).text).toMatch(
		/^\[2 definitions.*"path":"src\/price.ts","options":{"mode":"impact","symbol":"price"}/s,
	);
});

test("a file that read blocks is neither counted nor shown, and a redaction holds", async () => {
	const hides = rewritesReads((text) =>
		text.replace("function order", "function hidden").replaceAll("price(1)", "price(*)"),
	);
	const pi = await start({ files, before: [blocksReads("cart"), hides] });
	const { text } = await pi.call(PRICE);
	expect(text).toMatch(/2-4 hidden\n {2}3: return price\(\*\);/);
	expect(text).not.toMatch(/not covered|cart|2-4 order|price\(1\)/i);
});

test("many uses come in pages within the budget, each line once", async () => {
	const many = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`src/user${n}.ts`, caller(`user${n}`)]));
	const calls = Array.from({ length: 900 }, (_, n) => `price(${n + 1000});\n`).join("");
	const pi = await start({ files: { "src/price.ts": `export function price() {}\n${calls}`, ...many } });
	const pages = await allPages(pi, PRICE);
	expect(pages.length).toBeGreaterThan(1);
	expect(Math.max(...pages.map(({ length }) => length))).toBeLessThan(17_000);
	const secondByFolder = await pi.call(impact(".", "price", { page: 2 }));
	expect(secondByFolder.text).toBe(pages[1]);
	const lines = pages.join("\n");
	expect(lines.match(/^src\/user.*/gm).sort()).toEqual(Object.keys(many).sort());
	expect(lines.match(/price\(\d{4}\);/g).join("\n")).toBe(calls.trim());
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
	expect([result.isError, events]).toEqual([true, []]);
});

test("outlines come only when asked for, and such a file is still outlined when it is first read", async () => {
	const pi = await start({ files: { ...files, "src/order.ts": caller("order") + LONG } });
	expect((await pi.call(PRICE)).text).not.toContain("[outline of");
	const withOutlines = impact("src/price.ts", "price", { outlines: true });
	expect((await pi.call(withOutlines)).text).toContain("[outline of src/order.ts");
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
