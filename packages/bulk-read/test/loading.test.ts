// Encodings, cancelling, and what other extensions do to `read`.
import { createReadToolDefinition } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { bulk, functions, numbered, parse, start } from "./setup.ts";

const SOURCE = '# Café\n\ntext "é"\n';
const redacts = (pi) =>
	pi.on("tool_result", ({ toolName, content }) =>
		toolName === "read"
			? { content: [{ type: "text", text: content[0].text.replaceAll("hunter2", "[redacted]") }] }
			: undefined,
	);

test.for(["auto", "outline"])("in %s, CRLF, a BOM and UTF-16 read as a clean file does", async (mode) => {
	const wide = Buffer.from(`\uFEFF${SOURCE}`, "utf16le");
	const files = {
		"clean.md": SOURCE,
		"crlf.md": SOURCE.replaceAll("\n", "\r\n"),
		"bom.md": `\uFEFF${SOURCE}`,
		"le.md": wide,
		"be.md": Buffer.from(wide).swap16(),
	};
	const { text } = await (await start({ files })).call(bulk(Object.keys(files), { mode }));
	const rows = mode === "auto" ? ["1|# Café", "2|", '3|text "é"'] : ["1-3 # Café"];
	expect(parse(text).sections.map((section) => section.rows)).toEqual(Array(5).fill(rows));
	expect(text).not.toContain("UTF-8");
});

test("bytes that are not UTF-8 are shown with a note", async () => {
	const pi = await start({ files: { "old.txt": Buffer.from("café\n", "latin1"), "real.txt": "\uFFFD\n" } });
	expect((await pi.call(bulk(["old.txt", "real.txt"]))).text.split("\n").slice(1, 4)).toEqual([
		"[text of old.txt · 1 line · 5B · bytes that are not UTF-8 shown as \uFFFD]",
		"1|caf\uFFFD",
		"[text of real.txt · 1 line · 4B]",
	]);
});

test("a block on read holds for a file, its range and a glob, and the other files are served", async () => {
	const blocks = (pi) =>
		pi.on("tool_call", ({ toolName, input }) =>
			toolName === "read" && input.path.endsWith(".env") ? { block: true, reason: "Private" } : undefined,
		);
	const pi = await start({ after: [blocks], files: { ".env": "KEY=hunter2\n", "a.txt": "open\n" } });
	const results = await pi.run("Look.", [[bulk([".env", "a.txt"]), bulk([".env:1-1", "a.txt"]), bulk(["*"])]]);
	for (const { text } of results) expect(text).toMatch(/\n\[\.env: Private\]\n\[text of a.txt.*\n1\|open$/);
	expect(JSON.stringify(pi.requests)).not.toContain("hunter2");
});

test("a redaction holds in text and outlines, also past the first 50 KB", async () => {
	const pi = await start({ before: [redacts], files: { "a.ts": `${functions(200)}const KEY = "hunter2";\n` } });
	const results = await pi.run("Look.", [[bulk(["a.ts"]), bulk(["a.ts:2401-"]), bulk(["a.ts#KEY"])]]);
	for (const { text } of results) expect(text).toMatch(/2401.const KEY = "\[redacted\]"/);
	expect(JSON.stringify(pi.requests)).not.toContain("hunter2");
});

test("with read overridden, its text is shown and the local file never is", async () => {
	const operations = { access: async () => {}, readFile: async () => Buffer.from(numbered(3000, "remote")) };
	const remote = (pi) => pi.registerTool(createReadToolDefinition("/", { operations }));
	const pi = await start({ before: [remote], files: { "a.txt": numbered(3000, "local") } });
	const { text } = await pi.call(bulk(["a.txt:2500-2500", "only/[there].txt:1-1"]));
	expect(parse(text).sections.map(({ rows }) => rows)).toEqual([["2500|remote 2500"], ["1|remote 1"]]);
	expect((await pi.call(bulk(["*.txt:1"]))).text).toContain(
		"[*.txt: matched on this machine's disk, though an extension",
	);
});

test("with read turned off it refuses, and says why", async () => {
	const pi = await start({ tools: ["bulk_read"], files: { ".env": "KEY=hunter2\n" } });
	expect(await pi.call(bulk([".env"]))).toMatchObject({
		isError: true,
		text: expect.stringMatching(/^The read tool is turned off/),
	});
	expect(JSON.stringify(pi.requests)).not.toContain("hunter2");
});

test("a redaction holds on the 30th page", async () => {
	const pi = await start({ before: [redacts], files: { "a.log": `${numbered(60_000)}KEY=hunter2\n` } });
	const results = await pi.run("Look.", [[bulk(["a.log:60001"]), bulk(["a.log"])]]);
	for (const { text } of results) expect(text).toContain("60001|KEY=[redacted]");
});

test("ranges of a large file need only their own pages, and keep their line numbers", async () => {
	let reads = 0;
	const counts = (pi) => pi.on("tool_call", ({ toolName }) => void (toolName === "read" && reads++));
	const pi = await start({ after: [counts], files: { "a.log": numbered(420_000, "n") } });
	const { text } = await pi.call(bulk(["a.log:2000-2001,100000,410000-410001,419999-500000,600000"]));
	const { sections } = parse(text);
	expect(sections.flatMap(({ rows }) => rows)).toEqual(
		[2000, 2001, 100_000, 410_000, 410_001, 419_999, 420_000].map((line) => `${line}|n ${line}`),
	);
	expect(sections.at(-1).about).toContain("the file has 420000 lines");
	expect(reads).toBe(5);
});

test.for([
	["in the middle", "\nlast\n", ["3|last"]],
	["at the end", "\n", []],
	["at the end, with no line break", "", []],
])("a line that is too long for read, %s, is named and not shown, and its file is guarded", async ([, end, rows]) => {
	const pi = await start({ before: [redacts], files: { "a.txt": `first\nhunter2 ${"x".repeat(60_000)}${end}` } });
	const [section] = parse((await pi.call(bulk(["a.txt"], { mode: "full" }))).text).sections;
	expect(section.rows).toEqual(["1|first", "2|(long line left out)", ...rows]);
	expect(section.about).toContain("line 2 left out, over read's 50KB limit: use sed -n 2p in a shell");
	expect((await pi.call(["write", { path: "a.txt", content: "first\n" }])).isError).toBe(true);
});

test("UTF-16 of many pages is read, unless read leaves some of it out", async () => {
	const wide = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
	const files = { "a.txt": wide(numbered(5000, "é上")), "b.txt": wide(`first\nhunter2 ${"x".repeat(30_000)}\n`) };
	const { text } = await (await start({ before: [redacts], files })).call(bulk(["a.txt:5000", "b.txt"]));
	expect(text).toContain("\n5000|é上 5000\n[b.txt: is UTF-16, and read did not deliver all of it unchanged");
});

test("Esc stops it between files", async () => {
	let reads = 0;
	const pressesEsc = (pi) =>
		pi.on("tool_call", ({ toolName }, ctx) => {
			if (toolName === "read" && ++reads === 3) ctx.abort();
		});
	const files = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`f${n}.txt`, "text\n"]));
	const pi = await start({ after: [pressesEsc], files });
	await pi.run("Look.", [[bulk(["*.txt"])]]);
	expect(reads).toBe(3);
	expect(pi.session.messages.find(({ role }) => role === "toolResult")).toMatchObject({
		isError: true,
		content: [{ text: expect.stringMatching(/abort/i) }],
	});
});

test("a result records what it showed, and reports what its outlines saved", async () => {
	const savings = [];
	const listens = (pi) => void pi.events.on("pi-lean/savings/v1", (saving) => savings.push(saving));
	const pi = await start({ after: [listens], files: { "a.txt": numbered(9), "long.ts": functions(40) } });
	const { details } = await pi.call(bulk(["a.txt:2-3", "a.txt:7-", "long.ts"]));
	const [text, outline] = details.piLean.views;
	expect(text).toMatchObject({
		shown: "text",
		lines: 9,
		ranges: [
			[2, 3],
			[7, 9],
		],
	});
	expect(outline).toMatchObject({ shown: "outline", lines: 480, ranges: [] });
	const { tokensBefore, tokensAfter } = outline;
	expect(savings).toEqual([{ package: "pi-bulk-read", action: "outline", tokensBefore, tokensAfter }]);
	expect(tokensAfter).toBeLessThan(tokensBefore / 5);
});

test("a name that has no entry is said to stand in the text", async () => {
	const pi = await start({ files: { "a.sql": "DO $$\nBEGIN\n  CREATE TABLE inside (id int);\nEND $$;\n" } });
	expect((await pi.call(bulk(["a.sql#inside"]))).text).toContain('; "inside" stands on line 3]');
});

test("of a file with too many lines, the beginning is shown and the rest is named", async () => {
	const pi = await start({ files: { "a.txt": `first\n${"\n".repeat(4_000_000)}last\n` } });
	const { text } = await pi.call(bulk(["a.txt"], { mode: "full" }));
	expect(text).toMatch(/lines from (\d+) on left out: use read with offset \1\]\n1\|first\n/);
});
