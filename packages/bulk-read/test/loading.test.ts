// Encodings, cancelling, and what other extensions do to `read`.
import { createReadToolDefinition } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { bulk, functions, numbered, parse, start } from "./setup.ts";

const SOURCE = '# Café\n\ntext "é"\n';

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
	const redacts = (pi) =>
		pi.on("tool_result", ({ toolName, content }) =>
			toolName === "read"
				? { content: [{ type: "text", text: content[0].text.replaceAll("hunter2", "[redacted]") }] }
				: undefined,
		);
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
});

test("it works when read is not among the tools", async () => {
	const pi = await start({ tools: ["bulk_read"], files: { "a.txt": "one\n" } });
	expect((await pi.call(bulk(["a.txt"]))).text).toMatch(/\n1\|one$/);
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
