// Finding code in the layouts, file types and human languages that real projects have.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksReads, find, impact, map, read, skeleton, start, symbol } from "./setup.ts";

const textOf = async (files, call) => (await (await start({ files })).call(call)).text;
const directIn = (text) => /\[direct.*?\n(.*?)\n\[/s.exec(text)?.[1];
const listed = (text) => text.split("\n").flatMap((line) => /^([^ [].*?) · /.exec(line)?.[1] ?? []);
const git = (cwd, ...args) =>
	execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.invalid", ...args], { cwd, stdio: "pipe" });

const PRICE = "export function price(n) {\n  return n;\n}\n";

test("a linked worktree is searched only when it is named, and another repository inside always", async () => {
	const pi = await start({ files: { "src/price.js": PRICE, "lib/tax.js": "export function tax() {}\n" } });
	for (const folder of [join(pi.cwd, "lib"), pi.cwd])
		for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(folder, ...args);
	git(pi.cwd, "worktree", "add", ".worktrees/fix");
	for (const call of [find(".", "price"), impact(".", "price"), map(".", "price")]) {
		const { text } = await pi.call(call);
		expect([text.includes("src/price.js"), text.includes(".worktrees")]).toEqual([true, false]);
	}
	expect((await pi.call(find(".", "tax"))).text).toContain("lib/tax.js");
	for (const folder of [".worktrees", ".worktrees/fix"])
		expect((await pi.call(find(folder, "price"))).text).toContain(".worktrees/fix/src/price.js");
	expect(directIn((await pi.call(impact(".worktrees/fix/src/price.js", "price"))).text)).toBe(
		".worktrees/fix/src/price.js\n 1: export function price(n) {",
	);
});

test("a link to code that is not searched otherwise is named, and can be searched", async () => {
	const pi = await start({
		files: { "src/price.js": PRICE, "../common/freight.js": "export function freight() {}\n" },
	});
	symlinkSync(join(pi.cwd, "../common"), join(pi.cwd, "src/common"), "junction");
	symlinkSync(join(pi.cwd, "src"), join(pi.cwd, "again"), "junction");
	for (const call of [find(".", "freight"), map(".", "freight"), impact("src/price.js", "price")])
		expect((await pi.call(call)).text).toContain("[not covered: src/common, a link that is searched only as the path]");
	expect((await pi.call(find("src/common", "freight"))).text).toContain("export function freight");
});

const ALIASED = {
	"libs/cash/round.ts": "export function round(n) {}\n",
	"libs/cash/index.ts": 'export * from "./round";\n',
	"server/database.ts": "export default function connect() {}\n",
	"configs/base.json":
		'{ "compilerOptions": { "paths": { "@acme/money": ["../libs/cash"], "~x/*": ["../libs/*"], } } }',
	"till/tsconfig.json": '\uFEFF{ "extends": "../configs/base.json" } // Comment',
	"tsconfig.broken.json": '{ "extends": "./gone.json" }',
	"package.json": '{ "imports": { "#db": { "node": "./server/database.ts" } } }',
	"libs/package.json": '{ "name": "libs", "exports": { "./coins": "./cash/index.ts" } }',
	"till/pay.ts": `import { round as a } from "@acme/money";
import { round as b } from "~x/cash/round";
import { round as c } from "libs/coins";
a();
b();
c();
`,
	"till/open.ts": 'import open from "#db";\nopen();\n',
};

test("imports are followed through tsconfig's paths and package.json's imports and exports", async () => {
	const pi = await start({ files: ALIASED });
	expect(directIn((await pi.call(impact("libs/cash/round.ts", "round"))).text)).toContain(
		"4: a();\n 5: b();\n 6: c();",
	);
	expect(directIn((await pi.call(impact("server/database.ts", "connect"))).text)).toContain("2: open();");
});

const VUE = {
	"parts.ts": "export const PriceTag = defineComponent({});\n",
	"user-card.vue": "<script setup>\nconst name = 1;\n</script>\n<template><b /></template>\n",
	"Shelf.vue": `<script setup>
import { PriceTag } from "./parts";
import Card from "./user-card.vue";
</script>
<template>
  <price-tag />
  <price-tag-list class="price-tag" />
  <Card />
</template>
`,
	"Page.vue":
		'<script setup>\nimport Shelf from "./Shelf.vue";\n</script>\n<template>\n  <Shelf />\n  <user-card />\n</template>\n',
};

test("a component goes by its file's name, and by its tag", async () => {
	const pi = await start({ files: VUE });
	const tag = (await pi.call(impact("parts.ts", "PriceTag"))).text;
	expect(directIn(tag)).toMatch(/\n {2}6: <price-tag \/>$/);
	expect(tag).toContain("Page.vue\n 1-7 Page · uses Shelf at 5");
	for (const path of ["user-card.vue", "."]) {
		const { text } = await pi.call(impact(path, "UserCard"));
		expect(text).toMatch(/3: import Card.* 8: <Card \/>\n\[same name only: 1 file\]\nPage.vue.*6: <user-card \/>/s);
	}
	for (const call of [find(".", "UserCard"), find("Shelf.vue", "Card")])
		expect((await pi.call(call)).text).toContain(VUE["user-card.vue"].trim());
});

test("a Svelte store is used with a dollar sign", async () => {
	const script = 'import { basket } from "./stores.js";\n$basket = [];\nmy$basket = 1;\n';
	const files = {
		"stores.js": "export const basket = writable([]);\n",
		"a.js": script,
		"B.svelte": `<script>\n${script}</script>\n<p>{$basket.length}</p>\n`,
	};
	const direct = directIn(await textOf(files, impact("stores.js", "basket")));
	expect(direct.match(/\d: .*\$.*/g)).toEqual(["3: $basket = [];", "6: <p>{$basket.length}</p>"]);
});

const NOTEBOOK = readFileSync(join(import.meta.dirname, "../../../shared/test/fixtures/sample.ipynb"), "utf8");

test("a notebook is outlined, read and searched by its cells, without its pictures", async () => {
	const large = NOTEBOOK.replace("iVBOR", `iVBOR${"A".repeat(60_000)}`);
	const pi = await start({
		files: { "a.ipynb": NOTEBOOK, "large.ipynb": large, "clean.py": "def drop_blanks(rows): pass\n" },
	});
	const calls = [
		skeleton("a.ipynb"),
		skeleton("large.ipynb"),
		symbol("a.ipynb", "cell4, growth"),
		impact("clean.py", "drop_blanks"),
		map(".", "sales growth"),
	];
	const texts = [];
	for (const call of calls) texts.push((await pi.call(call)).text);
	const [outline, outlineOfLarge, source, uses, ranked] = texts;
	expect(texts.join()).not.toContain("iVBOR");
	for (const each of [outline, outlineOfLarge]) expect(each).toMatch(/cell3 code.*\n {2}34-35 def growth\(rows\)/s);
	expect(source).toMatch(/"plot\(\)".*"def growth\(rows\):\\n"/s);
	expect(directIn(uses)).toContain("a.ipynb\n 19: from clean import drop_blanks\n 34-35 growth\n  35: return len(");
	expect(ranked).toContain("34-35 def growth(rows)");
});

test("a long notebook that is read gives its outline", async () => {
	const notebook = JSON.parse(NOTEBOOK);
	const text = JSON.stringify({ ...notebook, cells: Array(40).fill(notebook.cells[3]) }, undefined, 1);
	expect(await textOf({ "a.ipynb": text }, read("a.ipynb"))).toMatch(/^\[outline of a.ipynb.*cell40 code/s);
});

test("a notebook on one line says that its code was not parsed", async () => {
	const pi = await start({ files: { "a.ipynb": JSON.stringify(JSON.parse(NOTEBOOK)), "b.ipynb": "[" } });
	expect((await pi.call(skeleton("a.ipynb"))).text).toContain("cell 2, 3, 4 is not stored line by line");
	expect((await pi.call(find(".", "growth"))).text).toContain("1 file with the name that did not parse");
	expect((await pi.call(skeleton("b.ipynb"))).text).toContain("no cells of a Jupyter notebook");
});

test("words are found in other languages, with another ending or without their accents", async () => {
	const comments = {
		"배송비 환불": "주문을 취소하면 배송비를 환불한다",
		ภาษี: "คำนวณภาษีมูลค่าเพิ่ม".repeat(8),
		скидка: "Рассчитывает скидку",
		εκπτωση: "Εκπτώσεις",
		كتاب: "الكتاب",
		depot: "la clé du dépôt",
		créneau: "un créneau".normalize("NFD"),
		strasse: "Straße",
		Rechnung: "alle Rechnungen",
		facturado: "facturar",
	};
	const files = Object.fromEntries(
		Object.values(comments).map((text, n) => [`f${n}.py`, `def f():\n    # ${text}\n    pass\n`]),
	);
	const pi = await start({ files });
	for (const [n, query] of Object.keys(comments).entries())
		expect((await pi.call(map(".", query))).text).toMatch(
			new RegExp(`1 of 11 files match\\]\nf${n}.py · 3 lines\n  1-3 def f`),
		);
});

test("no other form of a word is taken from a file that read blocks", async () => {
	const pi = await start({
		files: { "secret.md": "Rechnungen\n", "a.md": "Kunde\n" },
		before: [blocksReads("secret")],
	});
	const { text } = await pi.call(map(".", "Rechnung Kunde"));
	expect([listed(text), text.includes("not found: Rechnung")]).toEqual([["a.md"], true]);
});

test("a name in SQL is the same in any case", async () => {
	const files = {
		"tables.sql": "CREATE TABLE Invoices (id int);\n",
		"reports.sql":
			"SELECT 1 FROM INVOICES;\nSELECT q'[it's invoices]' FROM dual;\n{# invoices #}\nSELECT 2 FROM invoices;\n",
	};
	const pi = await start({ files });
	for (const call of [impact("tables.sql", "Invoices"), impact(".", "INVOICES")])
		expect(directIn((await pi.call(call)).text)).toMatch(
			/reports.sql\n 1: SELECT 1 FROM INVOICES;\n 4: SELECT 2 FROM invoices;$/,
		);
});
