// How impact mode follows a symbol through each language's imports.
import { expect, test } from "vitest";
import { impact, start } from "./setup.ts";

/** The impact of `hit`, or `name`, in the first file, as the lines under each heading. */
async function sectionsFor(files, name = "hit") {
	const { text } = await (await start({ files })).call(impact(Object.keys(files)[0], name));
	return Object.fromEntries(
		[...text.matchAll(/^\[([a-z ]+): .*\n?((?:[^[].*\n?)*)/gm)].map(([, title, body]) => [title, body]),
	);
}

const TS = { "a.ts": "export function hit() {}\n" };
const PY = { "pkg/a.py": "def hit():\n    pass\n" };

const DIRECT = {
	Python: [
		{ ...PY, "b.py": "from pkg.a import hit\n# hit\ndef use():\n    hit()\n" },
		"b.py\n 1: from pkg.a import hit\n 3-4 use\n  4: hit()",
	],
	"Python, inside a function": [
		{ ...PY, "pkg/b.py": 'def use():\n    from .a import (\n        hit as h,  # (x)\n    )\n    return f"{h()}"\n' },
		'1-5 use\n  3: hit as h,  # (x)\n  5: return f"{h()}"',
	],
	"Python, by its module": [
		{ ...PY, "b.py": "import pkg.a\nfrom pkg import a as m\n\nm.hit()\n" },
		"b.py\n 4: m.hit()",
	],
	"Python's __all__": [{ "a.py": '__all__ = [\n  "hit",\n]\ndef hit(): pass\n' }, '2: "hit",'],
	Go: [
		{ "p/a.go": "package p\nfunc hit() {}\n", "p/b.go": "package p\n// hit\nfunc use() {\n\thit()\n}\n" },
		"p/b.go\n 3-5 use\n  4: hit()",
	],
	"Go, from another package": [
		{
			"p/a.go": "package p\nfunc hit() {}\n",
			"go.mod": "module x.org/m\n",
			"b.go": 'package m\nimport (\n\tq "x.org/m/p"\n)\nvar v = q.hit\n',
		},
		"b.go\n 5: var v = q.hit",
	],
	Rust: [
		{
			"a.rs": "pub fn hit() {}\n",
			"b.rs": 'use crate::a::{self, hit as h};\nfn go() {\n    println!("{}", h());\n    a::hit();\n}\n',
		},
		'b.rs\n 1: use crate::a::{self, hit as h};\n 2-5 go\n  3: println!("{}", h());\n  4: a::hit();',
	],
	"Rust, from another crate": [
		{
			"c/src/a.rs": "pub fn hit() {}\n",
			"c/src/lib.rs": "mod a;\npub use a::*;\n",
			"c/Cargo.toml": 'name = "my-c"\n',
			"b.rs": "fn go() { my_c::hit() }\n",
		},
		"b.rs\n 1: fn go() { my_c::hit() }",
	],
	Java: [
		{ "p/A.java": "class A { static void hit() {} }\n", "q/B.java": "class B {\n  void use() { A.hit(); }\n}\n" },
		"q/B.java\n 2: void use() { A.hit(); }",
	],
	"C and C++": [
		{ "a.h": "void hit(void);\n", "b.c++": '#include "a.h"\n#define GO hit()\nvoid use() {\n  hit();\n}\n' },
		"b.c++\n 2: #define GO hit()\n 3-5 use\n  4: hit();",
	],
	"C#": [
		{ "A.cs": "class A { static void hit() {} }\n", "B.cs": 'class B {\n  string Use() => $"{A.hit()}";\n}\n' },
		"B.cs\n 2: string Use()",
	],
	Ruby: [
		{ "a.rb": "def hit\nend\n", "b.rb": 'require_relative "a"\ndef use\n  "#{hit}" # hit\nend\n' },
		'b.rb\n 2-4 use\n  3: "#{hit}"',
	],
	PHP: [
		{ "a.php": "<?php\nfunction hit() {}\n", "b.php": '<?php\nrequire "./a.php";\nfunction go() { hit(); }\n' },
		"b.php\n 3: function go() { hit(); }",
	],
	Kotlin: [
		{ "p/A.kt": "fun hit() {}\n", "B.kt": "import p.hit as h\nfun use() {\n  h()\n}\n" },
		"B.kt\n 1: import p.hit as h\n 2-4 use\n  3: h()",
	],
	Bash: [
		{ "a.sh": "hit() { :; }\n", "b.sh": '. ./a.sh\nuse() {\n  echo "$(hit)"\n}\n' },
		'b.sh\n 2-4 use\n  3: echo "$(hit)"',
	],
	"a default import": [
		{
			"a.tsx": "export default function hit() {}\n",
			"b.tsx": 'import Other from "./a";\nconst use = () => <Other />;\n',
		},
		'b.tsx\n 1: import Other from "./a";\n 2: const use = () => <Other />;',
	],
	"a package's default export": [
		{
			"p/src/index.ts": "export default function hit() {}\n",
			"p/package.json": '{"name":"@x/lib"}',
			"b.ts": 'import go from "@x/lib";\ngo();\n',
		},
		'b.ts\n 1: import go from "@x/lib";\n 2: go();',
	],
	"a require": [
		{
			"a.js": "function hit() {}\nmodule.exports = hit;\n",
			"b.js": 'const other = require("./a");\nfunction use() { other(); }\n',
		},
		"2: function use() { other(); }",
	],
	"a require of a renamed member": [
		{
			"a.js": "function hit() {}\nmodule.exports = { go: hit };\n",
			"b.js": 'const { go: run } = require("./a.js");\nrun();\n',
		},
		"2: run();",
	],
	"a namespace import": [
		{ ...TS, "b.ts": 'import * as all from "./a.js";\nconst use = () => all.hit();\n' },
		"b.ts\n 2: const use",
	],
	"a name that is taken out of a module": [
		{ ...TS, "b.js": 'const m = require("./a");\nconst { hit: run } = m;\nconst go = m.hit;\nrun();\ngo();\n' },
		"4: run();\n 5: go();",
	],
	"code after JSX text that looks like a comment or a string": [
		{
			...TS,
			"b.tsx":
				'import { hit } from "./a";\nconst a = <p>image/* files</p>;\nhit(1);\nconst b = <p>Press ` now</p>;\nhit(2); /* c */\nconst d = <a>http://x {hit(3)}</a>;\nconst e = `hit me`;\n',
		},
		"3: hit(1);\n 5: hit(2); /* c */\n 6: const d = <a>http://x {hit(3)}</a>;\n",
	],
	"a dependency, and the project that uses it": [
		{
			"node_modules/dep/lib/a.js": "exports.hit = function hit() {};\n",
			"node_modules/dep/package.json": '{"name":"dep"}',
			"node_modules/dep/b.js": 'require("./lib/a").hit();\n',
			".gitignore": "lib/\n",
			"c.js": 'import { hit } from "dep/lib/a";\n',
		},
		'c.js\n 1: import { hit } from "dep/lib/a";\nnode_modules/dep/b.js\n 1: require',
	],
	"an ignored folder": [
		{ "gen/x/a.ts": TS["a.ts"], "gen/b.ts": 'import { hit } from "./x/a";\n', ".gitignore": "gen/\n" },
		"gen/b.ts\n 1: import",
	],
	"a package outside the working folder": [
		{ "../lib/pkg/a.py": PY["pkg/a.py"], "../lib/pkg/__init__.py": "", "../lib/b.py": "from pkg.a import hit\n" },
		"/lib/b.py\n 1: from pkg.a import hit",
	],
	"a dynamic import": [
		{ ...TS, "b.ts": 'const use = async () => (await import("./a")).hit();\n' },
		"b.ts\n 1: const use",
	],
	"a bundler's alias": [
		{ "src/lib/a.ts": TS["a.ts"], "src/b.ts": 'import { hit } from "@/lib/a";\nhit();\n' },
		"2: hit();",
	],
	"a component file with no grammar": [
		{ ...TS, "b.vue": '<script>\nimport { hit } from "./a";\n</script>\n<b @click="hit" />\n' },
		'4: <b @click="hit" />',
	],
	"a default export that a barrel renames": [
		{
			"money.ts": "export default function hit() {}\n",
			"index.ts": 'export { default as asMoney } from "./money";\n',
			"receipt.ts": 'import { asMoney } from "./index";\n\nexport function line() {\n  return asMoney(1);\n}\n',
		},
		'index.ts\n 1: export { default as asMoney } from "./money";\nreceipt.ts\n 1: import { asMoney } from "./index";\n 3-5 line\n  4: return asMoney(1);',
	],
	"re-exports in a circle": [
		{
			...TS,
			"b.ts": 'export * from "./c";\nexport { hit as strike } from "./a";\n',
			"c.ts": 'export * from "./b";\nexport * as inner from "./b";\n',
			"d.ts": 'import { inner, strike as blow } from "./c";\nblow();\ninner.strike();\n',
		},
		"2: blow();\n 3: inner.strike();",
	],
	"Windows line ends and a byte order mark": [
		{ ...TS, "b.ts": '\uFEFFimport { hit } from "./a";\r\n\r\nhit();\r\n' },
		'b.ts\n 1: import { hit } from "./a";\n 3: hit();\n',
	],
	"UTF-16": [{ ...TS, "b.ts": Buffer.from('\uFEFFimport { hit } from "./a";\nhit();\n', "utf16le") }, "2: hit();"],
	"a file of over 1 MB": [
		{ ...TS, "b.ts": `import { hit } from "./a";\n${`// ${"x".repeat(997)}\n`.repeat(1100)}hit();\n` },
		"1102: hit();",
	],
};

test.for(Object.entries(DIRECT))("a use is found in %s", async ([, [files, expected]]) => {
	expect((await sectionsFor(files)).direct).toContain(expected);
});

test("access through a package's name is followed at both levels", async () => {
	const sections = await sectionsFor({
		"nx/algo/paths.py": "def hit():\n    pass\n",
		"nx/__init__.py": "from nx.algo import *\n",
		"nx/algo/__init__.py": "from .paths import *\nfrom .trees import *\n",
		"nx/algo/trees.py": "import nx\n\ndef tree():\n    return nx.hit()\n",
		"nx/draw.py": "import nx as n\n\ndef draw():\n    return n.tree(), n.algo.trees.tree()\n",
		"nx/tests/test_trees.py": "import nx\n\ndef test_it():\n    nx.tree()\n",
	});
	expect(sections.direct).toContain("nx/algo/trees.py\n 3-4 tree\n  4: return nx.hit()");
	expect(sections["their dependents"]).toBe("nx/draw.py\n 3-4 draw · uses tree at 4\n");
	expect(sections["tests reached"]).toBe("nx/tests/test_trees.py");
});

test("what no import explains is shown apart, and what another explains only by its lines", async () => {
	const sections = await sectionsFor({
		...TS,
		"b.ts": 'import { miss } from "./a";\nconst use = (x) => x.hit;\nconst hit$ = 1;\n',
		"c.ts": "export const hit = 1;\n",
		"d.ts": 'import { hit } from "./c";\nconsole.log(hit);\n',
		"e.py": "hit()\n",
	});
	expect(sections).toMatchObject({
		direct: "a.ts\n 1: export function hit() {}\n",
		"same name only": "b.ts\n 2: const use = (x) => x.hit;\n",
		"another symbol of this name": "c.ts:1\nd.ts:1-2\n",
		"in comments and text": "e.py:1\n",
	});
});

test("a method is sure where its class is in reach, and a dependent's unsure users are counted", async () => {
	const files = {
		"a.ts": "export class Bat {\n  hit() {}\n  swing() {\n    this.hit();\n  }\n}\n",
		"b.ts": 'import { Bat } from "./a";\nnew Bat().hit();\n',
		"c.ts": "export const go = (thing) => thing.hit();\n",
		"d.ts": "export const play = (thing) => thing.swing();\n",
	};
	const { text } = await (await start({ files })).call(impact("a.ts", "Bat.hit"));
	expect(text).toMatch(/\[direct: 2 files\].* 3-5 Bat.swing\n.*b.ts\n 2: new Bat.*\[same name only: 1 file\]\nc.ts/s);
	expect(text).toContain("[not covered: 1 file with a dependent's name but no import that leads to it]");
});

test.for([
	[
		"Bat.constructor",
		{
			"a.ts": "export class Bat {\n  constructor(n) {}\n}\n",
			"b.ts": 'import { Bat } from "./a";\nnew Bat(1);\nclass C {\n  constructor() {}\n}\n',
		},
		"2: new Bat(1);\n",
	],
	[
		"name=",
		{ "a.rb": "class A\n  def name=(n)\n  end\nend\n", "b.rb": "a = A.new\na.name = 3\na.name!\n" },
		"2: a.name = 3\n",
	],
	["greet", { "a.sh": "greet() { :; }\n", "b.sh": "greet x\ngreet-all\n" }, "1: greet x\n"],
	[
		"Config.init",
		{
			"p/a.go": "package p\nfunc (c Config) init() {}\nvar v = c.init\ntype Config struct{}\nvar c Config\n",
			"q/b.go": "package q\nvar c Config\nvar w = c.init\n",
		},
		"3: var v = c.init\n",
	],
])("the uses of %s are found by the way that it is written, and no others", async ([name, files, last]) => {
	expect((await sectionsFor(files, name)).direct.slice(-last.length)).toBe(last);
});

test("a name in large text or in a workflow is listed", async () => {
	const sections = await sectionsFor({
		...TS,
		"api.yaml": `handler: hit\n${"# x\n".repeat(80_000)}`,
		".github/ci.yml": "run: hit\n",
		".env": "hit",
	});
	expect(sections["in comments and text"]).toBe(".github/ci.yml:1\napi.yaml:1\n");
});

test("a long line is cut around the use, and control characters are escaped", async () => {
	const long = `${"a(), ".repeat(400)}hit("\u001B[2J"), ${"b(), ".repeat(400)}hit();\n`;
	const { direct } = await sectionsFor({ "a.ts": TS["a.ts"] + long });
	expect(direct).toMatch(/^ 2: ….{70,80}hit\("\\u001b\[2J"\).{90,120}… \(the line has more uses\)$/m);
});

test("a dot in a module's name is no file ending", async () => {
	const sections = await sectionsFor({
		"src/lib/user.service.ts": TS["a.ts"],
		"src/lib/user.ts": TS["a.ts"],
		"src/b.ts": 'import { hit } from "@/lib/user.service";\nhit();\n',
		"src/c.ts": 'import { hit } from "@/lib/user.service.js";\n',
		"src/d.ts": 'import { hit } from "@/lib/user";\n',
	});
	expect(sections.direct.match(/^\S+/gm)).toEqual(["src/lib/user.service.ts", "src/b.ts", "src/c.ts"]);
});

test("a style sheet, a picture or a package with a module's name is not that module", async () => {
	const sections = await sectionsFor({
		"ui/chart.tsx": "export default function hit() {}\n",
		"ui/a.tsx": 'import styles from "./chart.css";\nimport icon from "@/ui/chart.svg";\nuse(styles, icon);\n',
		"ui/b.tsx": 'import Chart from "chart.js";\nnew Chart();\n',
		"ui/c.tsx": 'import Own from "./chart.js";\n',
	});
	expect(sections.direct.match(/^\S+/gm)).toEqual(["ui/chart.tsx", "ui/c.tsx"]);
});

test.for([
	["заказ", "заказчик"],
	["café", "cafés"],
	["tat", "état"],
	["订单", "订单总价"],
])("the name %s is not found inside %s", async ([name, longer]) => {
	const { direct } = await sectionsFor({ "a.py": `def ${name}(): pass\n${longer} = 1\n${name}()\n` }, name);
	expect(direct).toBe(`a.py\n 1: def ${name}(): pass\n 3: ${name}()\n`);
});

// Linux tells the two spellings apart.
test.skipIf(process.platform === "linux")("a file that is named in another case is the same file", async () => {
	const pi = await start({ files: { ...TS, "b.ts": 'import { hit } from "./a";\n' } });
	expect((await pi.call(impact("A.ts", "hit"))).text).toContain("[direct: 2 files]\na.ts\n");
});
