// Each later language in pi: reads, symbols, the map and impact.
import { expect, test } from "vitest";
import { SkeletonEngine, SmartParser, SymbolExtractor } from "../src/index.ts";
import { find, impact, isOutline, map, read, skeleton, start, symbol } from "./setup.ts";

const STEP = 'step(value, "a step of the body that takes up room")';
const many = (make) =>
	Array.from({ length: 40 }, (_, n) => make(`scale${n}`, (line) => `${line}\n`.repeat(10))).join("");
const SCRIPT = `<script>\n${many((name, body) => `function ${name}(value) {\n${body(`  ${STEP};`)}}\n`)}</script>\n`;

const CODE = {
	"a.swift": many((name, body) => `func ${name}(value: Int) {\n${body(`  ${STEP}`)}}\n`),
	"a.scala": many((name, body) => `def ${name}(value: Int) =\n${body(`  ${STEP}`)}`),
	"a.dart": many((name, body) => `void ${name}(int value) {\n${body(`  ${STEP};`)}}\n`),
	"a.lua": many((name, body) => `function ${name}(value)\n${body(`  ${STEP}`)}end\n`),
	"a.ex": `defmodule A do\n${many((name, body) => `  def ${name}(value) do\n${body(`    ${STEP}`)}  end\n`)}end\n`,
	"a.zig": many((name, body) => `fn ${name}(value: u8) void {\n${body(`    ${STEP};`)}}\n`),
	"a.vue": SCRIPT,
	"a.svelte": SCRIPT,
};
const DATA = {
	"a.css": many((name, body) => `.${name} {\n${body(`  content: ${STEP};`)}}\n`),
	"a.sql": many((name, body) => `CREATE VIEW ${name} AS SELECT\n${body(`  ${STEP},`)}  1;\n`),
};

test.for(Object.entries({ ...CODE, ...DATA }))(
	"%s has an outline, symbols and a place in the map",
	async ([path, text]) => {
		const pi = await start({ files: { [path]: text } });
		expect(isOutline(await pi.call(read(path)))).toBe(path in CODE);
		expect((await pi.call(skeleton(path))).text).toMatch(/\n *\d+-\d+ .*scale39/);
		for (const call of [symbol(path, "scale7"), find(".", "scale8")])
			expect((await pi.call(call)).text.split(STEP)).toHaveLength(11);
		expect((await pi.call(map(".", "scale9"))).text).toMatch(new RegExp(`\n${path} .*\n *\\d+-\\d+ .*scale9`, "s"));

		const parser = new SmartParser();
		await parser.initialize({ languages: [path] });
		expect(new SkeletonEngine(parser).generateSkeleton(text, path)).toContain("scale39");
		expect(new SymbolExtractor(parser).extractSymbol(text, "scale7", path).content).toContain("scale7");
	},
);

test("a component that is mostly markup is read as it is", async () => {
	const text = `${SCRIPT}<template>\n${"  <p>Some text.</p>\n".repeat(600)}</template>\n`;
	expect((await (await start({ files: { "a.vue": text } })).call(read("a.vue"))).text).toBe(text);
});

// The first file defines `hit`, and the second uses it. The third has a namesake, so a tie by import or folder is needed.
test.for([
	[
		"Swift",
		{
			"p/a.swift": "func hit() {}\n",
			"p/b.swift": '// hit\nfunc use() {\n  print("\\(hit())")\n}\n',
			"q/c.swift": "func hit() {}\n",
		},
		'p/b.swift\n 2-4 use\n  3: print("\\(hit())")',
	],
	[
		"Scala",
		{
			"p/A.scala": "def hit() = 1\n",
			"q/B.scala": "import p.{hit => h, other}\ndef use() =\n  h()\n",
			"r/C.scala": "def hit() = 2\n",
		},
		"q/B.scala\n 1: import p.{hit => h, other}\n 2-3 use\n  3: h()",
	],
	[
		"Dart",
		{
			"lib/src/a.dart": "void hit() {}\n",
			"test/b.dart": "import 'package:x/src/a.dart';\nvoid use() {\n  print('$hit');\n}\n",
			"c.dart": "void hit() {}\n",
		},
		"test/b.dart\n 2-4 use\n  3: print(",
	],
	[
		"Lua",
		{
			"lua/p/init.lua": "local M = {}\nfunction M:hit() end\nreturn M\n",
			"b.lua": 'local p = require("p")\n-- hit\nfunction use()\n  p:hit()\nend\n',
			"c.lua": "function hit() end\n",
		},
		"b.lua\n 3-5 use\n  4: p:hit()",
	],
	[
		"Elixir",
		{
			"lib/my_app/bat.ex": "defmodule MyApp.Bat do\n  def hit, do: 1\nend\n",
			"lib/b.ex": "defmodule B do\n  alias MyApp.Bat\n  def use do\n    Bat.hit!()\n    Bat.hit()\n  end\nend\n",
			"c.ex": "def hit, do: 2\n",
		},
		"lib/b.ex\n 3-6 B.use\n  5: Bat.hit()",
	],
	[
		"Zig",
		{
			"p/a.zig": "pub fn hit() void {}\n",
			"b.zig": 'const a = @import("p/a.zig");\nfn use() void {\n    a.hit();\n}\n',
			"c.zig": "fn hit() void {}\n",
		},
		"b.zig\n 2-4 use\n  3: a.hit();",
	],
	[
		"a Vue script",
		{
			"a.vue": "<script>\nexport function hit() {}\n</script>\n",
			"b.svelte":
				'<script>\nimport { hit } from "./a.vue";\n// hit\nfunction use() {\n  hit();\n}\n</script>\n<b on:click="{hit}">It\'s</b>\n',
			"c.ts": "function hit() {}\n",
		},
		'b.svelte\n 2: import { hit } from "./a.vue";\n 4-6 use\n  5: hit();\n 1-8 B\n  8: <b on:click',
	],
	[
		"CSS",
		{
			"a.css": "@keyframes hit {\n}\n",
			"b.css": '@import "a.css";\n.use {\n  color: var(--hit-color);\n  animation: hit 1s;\n}\n',
			"c.css": "@keyframes hit {\n}\n",
		},
		"b.css\n 2-5 use\n  4: animation: hit 1s;",
	],
	[
		"SQL, where it has no namesake",
		{ "a.sql": "CREATE TABLE hit (id int);\n", "b.sql": "-- hit\nCREATE VIEW used AS\nSELECT * FROM hit;\n" },
		"b.sql\n 2-3 used\n  3: SELECT * FROM hit;",
	],
])("impact follows a symbol of %s", async ([, files, use]) => {
	const { text } = await (await start({ files })).call(impact(Object.keys(files)[0], "hit"));
	expect(/^\[direct: .*\n((?:[^[].*\n?)*)/m.exec(text)[1]).toContain(use);
});
