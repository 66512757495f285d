// What each mode and each kind of address shows.
import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { bulk, followAll, functions, linesIn, numbered, parse, shown, start } from "./setup.ts";

const GUIDE = "# Guide\n\nIntro.\n\n## Set up\n\nRun it.\n\n## Use\n\nLike so.\n";

test("auto gives small files as text and long ones as outlines, in the order asked for", async () => {
	const pi = await start({ files: { "z.txt": "one\ntwo\n", "long.ts": functions(40), "a.txt": "three" } });
	const { text } = await pi.call(bulk(["z.txt", "long.ts", "a.txt"]));
	const lines = text.split("\n");
	expect(lines.slice(0, 6)).toEqual([
		"[3 files · mode auto · budget 24000 chars]",
		"[text of z.txt · 2 lines · 8B]",
		"1|one",
		"2|two",
		expect.stringMatching(/^\[outline of long.ts · 480 lines · bodies hidden · 24\.\dKB\]$/),
		"1-12 export function step0(input: string): string",
	]);
	expect(lines.slice(-3)).toEqual([
		"[text of a.txt · 1 line · 5B]",
		"1|three",
		'[whole text: bulk_read {"paths":["long.ts"],"mode":"full"}]',
	]);
	expect(text).not.toContain("BODY");
});

test("outline gives only maps, however small the file", async () => {
	expect(await shown({ "a.ts": functions(1), "g.md": GUIDE }, ["a.ts", "g.md"], { mode: "outline" })).toEqual([
		expect.stringMatching(/^\[outline of a.ts · 12 lines/),
		"1-12 export function step0(input: string): string",
		expect.stringMatching(/^\[outline of g.md · 11 lines/),
		"1-11 # Guide",
		"  5-8 ## Set up",
		"  9-11 ## Use",
	]);
});

test("full goes past read's limits, and its follow-ups give every line once", async () => {
	const pi = await start({ files: { "log.txt": numbered(9000) } });
	const call = async (request) => (await pi.call(["bulk_read", request])).text;
	const results = await followAll(call, { paths: ["log.txt"], mode: "full", max_chars: 60_000 });
	expect(results[0].sections[0].about).toMatch(/^lines 1-5\d\d\d of 9000, cut/);
	expect(results).toHaveLength(2);
	expect(linesIn(results)["log.txt"]).toEqual(Array.from({ length: 9000 }, (_, n) => [n + 1, `line ${n + 1}`]));
});

test("a range is text with its real line numbers, even of a long file, and overlapping ranges merge", async () => {
	const paths = ["log.txt:4-5", "./log.txt:3-4", "log.txt:2999-", "log.txt:70"];
	expect(await shown({ "log.txt": numbered(3000) }, paths)).toEqual([
		"[text of log.txt · lines 3-5 of 3000 · 28.2KB]",
		"3|line 3",
		"4|line 4",
		"5|line 5",
		"[text of log.txt · lines 2999-3000 of 3000 · 28.2KB]",
		"2999|line 2999",
		"3000|line 3000",
		"[text of log.txt · line 70 of 3000 · 28.2KB]",
		"70|line 70",
	]);
});

test("file#Name gives a symbol, a heading or a key", async () => {
	const files = {
		"a.py": "class A:\n    @cached\n    def run(self):\n        return 1\n\n    def stop(self): pass\n",
		"g.md": GUIDE,
		"c.yaml": "jobs:\n  test:\n    os: linux\n  lint: {}\n",
		"c.toml": 'x = 1\n[tool.ruff]\nfix = true\n[other]\ny = "z"\n',
		"c.json": '{\n"a": 1,\n"scripts": {\n"b": 2\n}\n}\n',
	};
	const paths = ["a.py#A.run", "g.md#Set up", "c.yaml#jobs.test", "c.toml#tool.ruff", "c.json#scripts"];
	const { sections } = parse(["", ...(await shown(files, paths))].join("\n"));
	expect(sections.map(({ rows }) => rows)).toEqual([
		["2|    @cached", "3|    def run(self):", "4|        return 1"],
		["5|## Set up", "6|", "7|Run it.", "8|"],
		["2|  test:", "3|    os: linux"],
		["2|[tool.ruff]", "3|fix = true"],
		['3|"scripts": {', '4|"b": 2', "5|}"],
	]);
});

test("a name that is not there suggests the nearest", async () => {
	expect(await shown({ "g.md": GUIDE, "n.txt": "x" }, ["g.md#Setup up", "n.txt#x"])).toEqual([
		expect.stringMatching(/^\[g.md: no symbol, heading or key "Setup up"; nearest: .*Set up/),
		'[n.txt: cannot look up "x": this kind of file has no outline]',
	]);
});

test("trailing space goes and three blank lines collapse, and edit matches what stays", async () => {
	const pi = await start({ files: { "a.txt": "a  \n\n\nb\t\n\n \n\nc\n" } });
	const { text } = await pi.call(bulk(["a.txt"]));
	expect(text.split("\n").slice(2)).toEqual(["1|a", "2|", "3|", "4|b", "5-7|(blank)", "8|c"]);
	const edit = await pi.call(["edit", { path: "a.txt", edits: [{ oldText: "a\n\n\nb", newText: "ab" }] }]);
	expect(edit.isError).toBe(false);
	expect(pi.read("a.txt")).toMatch(/^ab/);
});

test("code without a grammar gets a rough map, in which no name can be looked up", async () => {
	const files = { "a.pl": "sub one {\n  1;\n}\n\nsub two {\n  2;\n}\n" };
	expect((await shown(files, ["a.pl"], { mode: "outline" })).slice(0, 3)).toEqual([
		expect.stringContaining("[outline of a.pl · 7 lines · bodies hidden · a rough map, by indentation alone"),
		"1-3 sub one {",
		"5-7 sub two {",
	]);
	expect((await shown(files, ["a.pl#one", "a.pl:1-1"]))[0]).toContain('has only a rough map, in mode "outline"');
});

test("a long file with no structure gets its head and tail, and a call for a range", async () => {
	const pi = await start({ files: { "log.txt": numbered(3000), "bad.json": `{"a": [\n${"1,\n".repeat(4000)}` } });
	const { text } = await pi.call(bulk(["log.txt", "bad.json"]));
	expect(text).toMatch(/\[head and tail of log.txt · 3000 lines.*\n10\|line 10\n\[lines 11-2995 not shown.*\n2996\|/s);
	expect(text).toMatch(/\[head and tail of bad.json .*no outline: it did not parse as JSON/);
	const [range] = printedCalls(text);
	expect((await pi.call(range)).text).toMatch(/\n11\|line 11\n.*\nline 110$/s);
});

test.for([
	[{}, "paths must list at least one file, glob or range"],
	[{ paths: [] }, "paths must list at least one file, glob or range"],
	[{ paths: ["a"], mode: "all" }, 'mode must be "auto", "full" or "outline"'],
	[{ paths: ["a"], max_chars: -5 }, "max_chars must be a whole number, 200 or more"],
	[{ paths: ["a"], max_chars: "lots" }, "max_chars must be a whole number, 200 or more"],
])("%j is an error that names the cause", async ([args, cause]) => {
	expect(await (await start()).call(["bulk_read", args])).toMatchObject({ isError: true, text: `bulk_read: ${cause}` });
});

test("one path, a list written as JSON, and nulls are taken as meant", async () => {
	const pi = await start({ files: { "a.txt": "one" } });
	const results = await pi.run("Look.", [
		[bulk("a.txt"), bulk('["a.txt"]'), bulk(["a.txt"], { mode: null, max_chars: null })],
	]);
	for (const { text } of results) expect(text).toMatch(/budget 24000.*\n1\|one$/s);
});

test("a name is found as the outline prints it, with its sub-tables, or in the key that holds it", async () => {
	const files = {
		"g.md": GUIDE,
		"c.toml": "[tool.ruff]\na = 1\n[other]\n[tool.ruff.lint]\nb = 2\n",
		"p.json": '{\n"scripts": {"build": "x"}\n}',
	};
	const { sections } = parse(
		["", ...(await shown(files, ["g.md### Use", "c.toml#[tool.ruff]", "p.json#scripts.build"]))].join("\n"),
	);
	expect(sections.map(({ rows }) => rows[0])).toEqual([
		"9|## Use",
		"1|[tool.ruff]",
		"4|[tool.ruff.lint]",
		'2|"scripts": {"build": "x"}',
	]);
	expect(sections[3].about).toContain('all of "scripts", whose keys are not outlined');
});

test("a symbol in a minified file comes without the rest of its line", async () => {
	const min = Array.from({ length: 1600 }, (_, n) => `function f${n}(){return ${n}}`).join("");
	expect(await shown({ "min.js": min }, ["min.js#f0", "min.js#f1200"])).toEqual([
		expect.stringMatching(/^\[text of min.js · line 1 of 1, to character 23 ·/),
		"1|function f0(){return 0}",
		expect.stringMatching(/line 1 of 1, from character \d+, to character \d+ ·/),
		"1|function f1200(){return 1200}",
	]);
});

test("an outline that does not fit loses one level at a time", async () => {
	const releases = Array.from({ length: 300 }, (_, n) => `## v${n}\n${"### A kind of change\n".repeat(5)}`);
	const lines = await shown({ "log.md": `# Log\n${releases.join("")}` }, ["log.md"]);
	expect(lines[0]).toContain("members below level 2 hidden");
	expect(lines[301]).toBe("  1796-1801 ## v299 (5 members)");
});

test("when not all of them fit, the files asked for first keep their text", async () => {
	const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [name, numbered(1000)]));
	const { sections } = parse(["", ...(await shown(files, Object.keys(files)))].join("\n"));
	expect(sections.map(({ kind }) => kind)).toEqual(["text", "text", "head and tail", "head and tail"]);
});

test("a first line that nearly fills the budget does not keep the other files out", async () => {
	const lines = await shown({ long: "x".repeat(23_700), b: numbered(50), c: "hi" }, ["long", "b", "c"], {
		mode: "full",
	});
	expect(lines).toEqual(expect.arrayContaining(["line 50", "1|hi"]));
});
