import { expect, test } from "vitest";
import { formatOfFile, outlineDocument } from "../../src/outline/documents/index.ts";
import { entryLines } from "../../src/outline/index.ts";

const linesOf = async (file, text) => entryLines((await outlineDocument(text, formatOfFile(file))).entries);

test("Markdown headings nest, may be underlined, and never come from a fence or front matter", async () => {
	const text = [
		...["---", "title: x", "---", "Top", "===", "```sh", "# comment", "```", "### Deep ##", "~~~~", "~~~", "# no"],
		...["~~~~", "Second", "------", "    # code", "", "> # quoted", "", "<!--", "# hidden", "-->", "# End"],
	].join("\n");
	expect(await linesOf("a.md", text)).toEqual([
		"1-3 front matter",
		"4-22 # Top",
		"  9-13 ### Deep",
		"  14-22 ## Second",
		"23 # End",
	]);
});

test("YAML keys end with their values, in each document", async () => {
	const text =
		"name: ci\njobs:\n  test:\n    run: |\n      not: a key\n\n# note\nlist:\n  - a\n  - b\n---\nkind: Pod\n";
	expect(await linesOf("a.yml", text)).toEqual([
		"1-10 document 1",
		"  1 name: ci",
		"  2-5 jobs:",
		"    3-5 test:",
		"      4-5 run: | not: a key",
		"  8-10 list: [2 items]",
		"12 document 2",
		"  12 kind: Pod",
	]);
});

test("TOML tables hold their keys, and a string holds no table", async () => {
	const text = 'doc = """\n[not]\n"""\n\n[a."b c"]\nlist = [\n  1,\n]\n\n[[bin]]\nname = "x"\n';
	expect(await linesOf("a.toml", text)).toEqual([
		'1-3 doc = """ [not] """',
		'5-8 [a."b c"]',
		"  6-8 list = [1 item]",
		"10-11 [[bin]]",
		'  11 name = "x"',
	]);
});

test("JSON gives its top-level keys, also with comments and trailing commas", async () => {
	const text = '{\n  // "no": 1\n  "a": {\n    "b": 1\n  },\n  "url": "http://x", /* c */\n  "list": [1, 2,],\n}\n';
	expect(await linesOf("tsconfig.json", text)).toEqual([
		'3-5 "a": {1 key}',
		'6 "url": "http://x"',
		'7 "list": [2 items]',
	]);
});

test.for([
	["a.json", '{\n"a": }', /JSON: ValueExpected on line 2/],
	["a.json", "[".repeat(100_000), /JSON: it is nested too deeply/],
	["a.json", `{${'"a": 1,'.repeat(50_001)}}`, /^its outline has over 50,000 entries$/],
	["a.md", "# a\n".repeat(50_001), /^its outline has over 50,000 entries$/],
	["a.yaml", `a: >${"&".repeat(9000)}\n  b`, /^.{100,300}line 1, column \d+$/],
	["a.toml", "a = 1\nb = = 2", /TOML: .* on line 2/],
	["a.yaml", "a: [1\nb: 2", /YAML: .*line 2/],
	["a.yaml", "a: 1\n".repeat(300_000), /YAML over 1 MB is not parsed/],
])("a bad %s names the cause (%#)", async ([file, text, cause]) => {
	await expect(linesOf(file, text)).rejects.toThrow(cause);
});

test("JSON counts only what stands directly in a key's value, and an array at the top has no keys", async () => {
	const text = '{"a": [[1, 2], {"b": [3]}, 4], "c": {}, "d": {"e": {"f": 1, "g": 2}, "h": []}, "i": null}';
	expect(await linesOf("a.json", text)).toEqual([
		'1 "a": [3 items]',
		'1 "c": {0 keys}',
		'1 "d": {2 keys}',
		'1 "i": null',
	]);
	expect(await linesOf("a.json", '[{"a": 1}, 2]')).toEqual([]);
});

test("a document with too many entries loses its deepest level, and says what is left out", async () => {
	const lines = await linesOf("a.md", `# One\n${`## Two\n${"### Three\n".repeat(30_000)}`.repeat(2)}`);
	expect(lines).toEqual(["1-60003 # One", "  2-30002 ## Two (30000 members)", "  30003-60003 ## Two (30000 members)"]);
});

test("an empty YAML key at the end has an empty source", async () => {
	const { entries } = await outlineDocument("a:\n  b: 1\n  ? ", formatOfFile("a.yaml"));
	expect(entries[0].members[1].source).toEqual({ from: 14, to: 14, startLine: 3 });
});

test.for(["# comment\ntitle: x", "\n$schema: x", "a: 1\n标题: x"])(
	"%j between dashes is front matter",
	async (front) => {
		expect(await linesOf("a.md", `---\n${front}\n---\n# H`)).toEqual(["1-4 front matter", "5 # H"]);
	},
);

test("a line of three dots closes front matter, so a later rule does not", async () => {
	const text = "---\ntitle: Notes\n# draft\n...\n\n# Birds\n\nSeen.\n\n---\n\n# Trees\n";
	expect(await linesOf("a.md", text)).toEqual(["1-5 front matter", "6-11 # Birds", "12 # Trees"]);
});
