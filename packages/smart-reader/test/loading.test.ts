// Paths, encodings, and what other extensions do to `read`.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createReadToolDefinition } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { fn, functions, HUGE, isOutline, LONG, read, rewritesReads, skeleton, start, symbol, write } from "./setup.ts";

const redacts = rewritesReads((text) => text.replaceAll("hunter2", "[redacted]"));
const SECRET = 'export const KEY = "hunter2";\n';

/** A `read` that serves `text` for every path, as one over SSH would. */
const servesRemotely = (text) => (pi) =>
	pi.registerTool(
		createReadToolDefinition("/", { operations: { access: async () => {}, readFile: async () => Buffer.from(text) } }),
	);

test("paths follow pi's rules and the session's folder", async () => {
	const pi = await start({ files: { "my file.ts": fn("spaced"), "it\u2019s.ts": fn("spaced") } });
	pi.write({ [join(pi.home, "home.ts")]: fn("spaced") });
	const absolute = join(pi.cwd, "my file.ts");
	const paths = ["./my file.ts", "my\u00A0file.ts", "~/home.ts", "it's.ts", absolute, pathToFileURL(absolute).href];
	// Without `read`, it is our own resolving that finds them.
	for (const tools of [["read", "smart_read"], ["smart_read"]]) {
		pi.session.setActiveToolsByName(tools);
		const results = await pi.run("Look.", [paths.map((path) => symbol(path, "spaced"))]);
		expect(results.map(({ text }) => text.split("\n").slice(1).join("\n"))).toEqual(
			paths.map(() => fn("spaced").trimEnd()),
		);
	}
});

test("UTF-16 reads as a clean file does, and other bytes that are not UTF-8 get a note", async () => {
	const source = 'const NAME = "é";\n';
	const pi = await start({
		files: { "wide.ts": Buffer.from(`\uFEFF${source}`, "utf16le"), "old.ts": Buffer.from(source, "latin1") },
	});
	const [wide, old] = await pi.run("Look.", [[symbol("wide.ts", "NAME"), symbol("old.ts", "NAME")]]);
	expect(wide.text).toBe('[NAME · wide.ts · line 1]\nconst NAME = "é";');
	expect(old.text).toBe(
		'[bytes that are not UTF-8 are shown as \uFFFD]\n[NAME · old.ts · line 1]\nconst NAME = "\uFFFD";',
	);
});

test("another extension's block on read holds", async () => {
	const blocks = (pi) =>
		pi.on("tool_call", ({ toolName }) => (toolName === "read" ? { block: true, reason: "Private folder" } : undefined));
	const pi = await start({ after: [blocks] });
	const results = await pi.run("Look.", [[skeleton("long.ts"), symbol("long.ts", "step1")]]);
	expect(results).toMatchObject(Array(2).fill({ isError: true, text: "long.ts: Private folder" }));
});

test.for(["before", "after"])("a redaction loaded %s us holds, also past the first 50 KB", async (order) => {
	const pi = await start({
		[order]: [redacts],
		files: { "early.ts": SECRET + HUGE, "late.ts": HUGE + SECRET, "long.ts": SECRET + LONG },
	});
	const paths = ["early.ts", "late.ts", "long.ts"];
	const results = await pi.run("Look.", [
		paths.map((path) => read(path)),
		paths.map(skeleton),
		paths.map((path) => symbol(path, "KEY, step39")),
	]);
	expect(results.map(({ text }) => text).join()).not.toContain("hunter2");
	for (const { text } of results.slice(3)) expect(text).toContain('KEY = "[redacted]"');
	expect(results[6].text).toContain(`[step39 · early.ts · lines 470-481]\n${fn("step39")}`.trimEnd());
	expect(results[7].text).toContain("[KEY · late.ts · line 3601]");
});

test("a cut read that another extension altered is left as it is", async () => {
	const pi = await start({ before: [redacts], files: { "huge.ts": SECRET + HUGE } });
	expect((await pi.call(read("huge.ts"))).text).toMatch(
		/^export const KEY = "\[redacted\]".*Use offset=\d+ to continue\.\]$/s,
	);
});

test("with read overridden, its text is the file and the local one is never shown", async () => {
	const pi = await start({ before: [servesRemotely(functions(40).replaceAll("step", "remote"))] });
	const results = await pi.run("Look.", [[read("long.ts")], [skeleton("long.ts"), symbol("only/there.ts", "remote3")]]);
	expect(results.map(isOutline)).toEqual([true, true, false]);
	for (const { text } of results) expect(text).toMatch(/remote3\(/);
	expect(JSON.stringify(results)).not.toContain("step3");
	await pi.call(read("only/there.ts"));
	expect((await pi.call(write("only/there.ts", ""))).isError).toBe(true);
});

test("an overriding read that cuts is paged by smart_read, and left alone by passive mode", async () => {
	const pi = await start({
		before: [servesRemotely(HUGE + fn("remoteOnly"))],
		files: { "huge.ts": HUGE + fn("localOnly") },
	});
	const [passive, outline] = await pi.run("Look.", [[read("huge.ts")], [skeleton("huge.ts")]]);
	expect(isOutline(passive)).toBe(false);
	expect(outline.text).toContain("3601-3612 export function remoteOnly(");
});

test("a file that ends in words like read's own notice is read whole", async () => {
	const text = "const a = `\n\n[Showing lines 1-2 of 9. Use offset=3 to continue.]`;\n";
	const pi = await start({ files: { "a.ts": text } });
	expect((await pi.call(symbol("a.ts", "a"))).text).toBe(`[a · a.ts · lines 1-3]\n${text.trimEnd()}`);
});

test.skipIf(process.platform === "win32")("a pipe and a file over 5 MB are refused without being read", async () => {
	const pi = await start({ files: { "vast.ts": "// filler\n".repeat(600_000) } });
	execFileSync("mkfifo", [join(pi.cwd, "pipe.ts")]);
	const results = await pi.run("Look.", [[skeleton("pipe.ts"), skeleton("vast.ts")]]);
	expect(results.map(({ text }) => text)).toEqual(["pipe.ts: is a pipe, socket or device", "vast.ts: is over 5 MB"]);
});

test.for([
	["by name at the start of a line", 'const DB_PASSWORD = "hunter2";', /^(const \w*PASSWORD = ).*$/gm],
	["by the whole of a long key", `const client = "sk-hunter2${"x".repeat(90)}";`, /sk-\w{97}/g],
	["by its quotes", `const greeting = "${"hello ".repeat(20)}hunter2";`, /greeting = "[^"]*"/g],
])("a redactor loaded after us that finds a secret %s loses nothing to the outline", async ([, line, pattern]) => {
	const after = [rewritesReads((text) => text.replace(pattern, "[redacted]"))];
	const { text } = await (await start({ after, files: { "long.ts": `${line}\n${LONG}` } })).call(read("long.ts"));
	expect(text).not.toContain("hunter2");
	expect(text).toContain("470-481 export function step39(");
});

test("past the cut, where an earlier redactor saw nothing, a passive outline shows no string", async () => {
	const late =
		'db.connect("hunter2");\nfunction f(pw = "hunter2") {}\nif (pw === "hunter2") {\n  var a;\n}\nenum E { A = "hunter2" }\n';
	const { text } = await (await start({ before: [redacts], files: { "a.ts": HUGE + late } })).call(read("a.ts"));
	expect(text).toContain('3601 db.connect("…");\n3602 function f(pw = "…")');
	expect(text).not.toContain("hunter2");
});

test("words that an earlier extension adds after the text stay, and lines that it adds before leave the read alone", async () => {
	const pi = await start({
		before: [rewritesReads((text) => `${text}\n\n<rule>\nBe brief.\n</rule>`)],
		files: { "huge.ts": HUGE },
	});
	const [long, huge] = await pi.run("Look.", [[read("long.ts"), read("huge.ts")]]);
	expect(long.text).toMatch(/^\[outline of long.ts · 480 lines.*\]\n\n<rule>\nBe brief.\n<\/rule>$/s);
	expect(huge.text).toMatch(/^\[outline of huge.ts · 3600 lines.*\]\n\n<rule>\nBe brief.\n<\/rule>$/s);
	const shifted = await start({ before: [rewritesReads((text) => `// untrusted\n${text}`)] });
	expect((await shifted.call(read("long.ts"))).text).toBe(`// untrusted\n${LONG}`);
});

test("with an overriding read that is not active, the local file is not shown in its place", async () => {
	const pi = await start({ before: [servesRemotely("const remote = 1;")] });
	pi.session.setActiveToolsByName(["smart_read"]);
	expect((await pi.call(skeleton("long.ts"))).text).toBe(
		"long.ts: it is served by an extension's read, which is not active",
	);
});
