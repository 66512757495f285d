// Paths, encodings, and what other extensions do to `read`.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createReadToolDefinition } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import {
	fn,
	functions,
	HUGE,
	impact,
	isOutline,
	LONG,
	map,
	read,
	rewritesReads,
	skeleton,
	start,
	symbol,
	write,
} from "./setup.ts";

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
	const results = await pi.run("Look.", [paths.map((path) => symbol(path, "spaced"))]);
	expect(results.map(({ text }) => text.split("\n").slice(1).join("\n"))).toEqual(
		paths.map(() => fn("spaced").trimEnd()),
	);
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

test("a redactor's key stays hidden in a UTF-16 file, in a symbol, an outline and impact", async () => {
	const source = `export const KEY = "sk-secret";\n${Array.from({ length: 30 }, (_, n) => fn(`step${n}`)).join("")}`;
	const pi = await start({
		before: [rewritesReads((text) => text.replaceAll("sk-secret", "***"))],
		files: { "wide.ts": Buffer.from(`\uFEFF${source}`, "utf16le") },
	});
	const impact = ["smart_read", { path: "wide.ts", options: { mode: "impact", symbol: "KEY", wait: true } }];
	const results = await pi.run("Look.", [[symbol("wide.ts", "KEY")], [read("wide.ts")], [impact]]);
	for (const { text } of results) expect(text).toContain('KEY = "***"');
	expect(JSON.stringify(pi.requests)).not.toContain("sk-secret");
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

test("a line that is too long for read is named in a symbol, and not shown", async () => {
	const source = `function f() {\n  use("hunter2 ${"x".repeat(60_000)}");\n}\n`;
	const pi = await start({ before: [redacts], files: { "a.ts": source } });
	expect((await pi.call(symbol("a.ts", "f"))).text.split("\n")).toEqual([
		"[line 2 left out, over read's 50KB limit: use sed -n 2p in a shell]",
		"[f · a.ts · lines 1-3]",
		"function f() {",
		"(long line left out)",
		"}",
	]);
	expect((await pi.call(write("a.ts", "function f() {\n}\n"))).isError).toBe(true);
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

test.for(["before", "after"])(
	"with a redactor loaded %s us, a passive outline has only what it let through",
	async (order) => {
		const open = `const open = {\n${"  a: 1,\n".repeat(900)}  hunter2() {},\n};\n`;
		const files = {
			"early.ts": `function hunter2(pin = hunter2) {}\n// hunter2\n${LONG}`,
			"late.ts": `${HUGE}function hunter2() {}\nfunction named() {\n  return "hunter2";\n}\n`,
			"across.ts": functions(93) + open,
		};
		const hides = rewritesReads((text) => text.replaceAll("hunter2", "hidden"));
		const pi = await start({ [order]: [hides], files });
		const results = await pi.run("Fix named and open.", [Object.keys(files).map((path) => read(path))]);
		expect(results.map(isOutline)).toEqual([true, true, true]);
		expect(results[0].text).toContain("\n1 function hidden(pin = hidden)\n");
		expect(results[2].text).toContain("\n1117-2019 const open =");
		expect(JSON.stringify(pi.requests)).not.toContain("hunter2");
	},
);

test("words that an earlier extension adds around the text stay, and lines that it adds inside leave the read alone", async () => {
	const pi = await start({
		before: [rewritesReads((text) => `${text}\n\n<rule>\nBe brief.\n</rule>`)],
		files: { "huge.ts": HUGE },
	});
	const [long, huge] = await pi.run("Look.", [[read("long.ts"), read("huge.ts")]]);
	expect(long.text).toMatch(/^\[outline of long.ts · 480 lines.*\]\n\n<rule>\nBe brief.\n<\/rule>$/s);
	expect(huge.text).toMatch(/^\[outline of huge.ts · 3600 lines.*\]\n\n<rule>\nBe brief.\n<\/rule>$/s);
	const wrapped = await start({ before: [rewritesReads((text) => `// untrusted\n${text}`)] });
	expect((await wrapped.call(read("long.ts"))).text).toMatch(/^\/\/ untrusted\n\n\[outline of .*\n1-12 export/s);
	const spaced = (text) => text.replace("\n", "\n\n");
	const shifted = await start({ before: [rewritesReads(spaced)] });
	expect((await shifted.call(read("long.ts"))).text).toBe(spaced(LONG));
});

test("with read turned off, every mode refuses and says why", async () => {
	const pi = await start({ tools: ["smart_read"] });
	const calls = [
		skeleton("long.ts"),
		symbol("long.ts", "step1"),
		symbol(".", "step1"),
		impact("long.ts", "step1"),
		map("."),
	];
	expect(await pi.run("Look.", [calls])).toMatchObject(
		calls.map(() => ({ isError: true, text: expect.stringMatching(/^The read tool is turned off/) })),
	);
});
