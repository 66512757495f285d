import { join } from "node:path";
import { createCodemodeExtension } from "@earendil-works/pi-coding-agent";
import { printedCalls, startPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { fn, functions, HUGE, isOutline, LONG, read, skeleton, start } from "./setup.ts";

const PNG = Buffer.from(
	"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
	"base64",
);

test("a whole read of a long file becomes an outline that says so first", async () => {
	const pi = await start();
	const { text, details } = await pi.call(read("long.ts"));
	expect(text.split("\n").slice(0, 3)).toEqual([
		"[outline of long.ts · 480 lines · bodies hidden]",
		"[Not the file's text: get a body with smart_read, or all of it by the same read again.]",
		"1-12 export function step0(input: string): string",
	]);
	expect(text).not.toContain("BODY");
	expect((await pi.call(printedCalls(text)[0])).text).toContain(fn("step0").trimEnd());
	const [view] = details.piLean.views;
	expect(view).toMatchObject({ path: join(pi.cwd, "long.ts"), lines: 480, shown: "outline", ranges: [] });
	expect(view.tokensAfter).toBeLessThan(view.tokensBefore / 5);
});

test("300 lines stay, and 301 do not", async () => {
	const pi = await start({ files: { "a.ts": functions(25), "b.ts": `${functions(25)}// end\n` } });
	expect((await pi.run("Look.", [[read("a.ts"), read("b.ts")]])).map(isOutline)).toEqual([false, true]);
});

test("offset and limit given as null still mean a whole read", async () => {
	const pi = await start();
	expect(isOutline(await pi.call(read("long.ts", { offset: null, limit: null })))).toBe(true);
});

test.for([
	["a read with an offset", read("long.ts", { offset: 1 })],
	["a read with a limit", read("long.ts", { limit: 2000 })],
	["an error", read("gone.ts")],
	["an image", read("image.ts"), { "image.ts": PNG }],
	["prose", read("notes.md"), { "notes.md": "A line of prose.\n".repeat(500) }],
	[
		"C saved as .py",
		read("c.py"),
		{ "c.py": "static int f(int *p) {\n  if (p) { return *p++; }\n  return 0;\n}\n".repeat(100) },
	],
	["a block that never closes", read("open.ts"), { "open.ts": `function open() {\n${LONG}` }],
	["a file that would not shrink by half", read("flat.ts"), { "flat.ts": functions(200, 2) }],
	["400 lines that declare nothing", read("run.js"), { "run.js": 'console.log("one more step");\n'.repeat(400) }],
	["a read under “in full”", read("long.ts"), {}, "Read long.ts in full, please."],
	["a read under “entire file”", read("long.ts"), {}, "Review the ENTIRE\nfile."],
	["a cut read under “whole file”", read("huge.ts"), { "huge.ts": HUGE }, "I need the whole file."],
])("%s is left exactly as plain pi gives it", async ([, call, files, prompt]) => {
	const sent = async (pi) =>
		JSON.stringify(await pi.call(call, prompt)).replaceAll(JSON.stringify(pi.cwd).slice(1, -1), "");
	expect(await sent(await start({ files }))).toBe(await sent(await startPi({ files: { "long.ts": LONG, ...files } })));
});

test.for([
	["an error", () => ({ isError: true })],
	[
		"pictured",
		({ content }) => ({
			content: [...content, { type: "image", data: PNG.toString("base64"), mimeType: "image/png" }],
		}),
	],
])("a long read that another extension made %s stays text", async ([, change]) => {
	const pi = await start({ before: [(api) => api.on("tool_result", change)] });
	expect((await pi.call(read("long.ts"))).text).toContain(LONG.trimEnd());
});

test("only the latest prompt counts", async () => {
	const pi = await start();
	await pi.run("Always read files in full. Start with step3.", []);
	const result = await pi.call(read("long.ts"), "Now make it work in full-screen mode.");
	expect(isOutline(result) && !result.text.includes("BODY")).toBe(true);
});

test("symbols that the prompt names keep their bodies", async () => {
	const pi = await start();
	const { text, details } = await pi.call(read("long.ts"), "Why does `step3` differ from step21()?");
	expect(text).toContain(
		`[step3 · long.ts · lines 37-48]\n${fn("step3")}[step21 · long.ts · lines 253-264]\n${fn("step21")}`,
	);
	expect(new Set(text.match(/BODY of \w+/g))).toEqual(new Set(["BODY of step3", "BODY of step21"]));
	expect(details.piLean.views[0].ranges).toEqual([
		[37, 48],
		[253, 264],
	]);
});

test("a skill's own text names no symbols, but the words after it do", async () => {
	const skill = "---\nname: review\ndescription: Reviews code\n---\nDo step1, then step2.\n";
	const pi = await start({ agentFiles: { "skills/review/SKILL.md": skill } });
	const { text } = await pi.call(read("long.ts"), "/skill:review step7");
	expect(new Set(text.match(/BODY of \w+/g))).toEqual(new Set(["BODY of step7"]));
});

test("a file that read cut gets the outline of what read delivered, with the call for the whole one", async () => {
	const pi = await start({ files: { "huge.ts": HUGE } });
	const { text, details } = await pi.call(read("huge.ts"), "Fix step9 and step299.");
	expect(text).toMatch(/^\[outline of huge.ts · 3600 lines/);
	expect(text).toContain("[read stopped at line 1140, so lines 1141-3600 are not outlined here. ");
	expect(text).toContain(fn("step9"));
	expect(text).not.toMatch(/step299|Use offset=/);
	expect(details.truncation).toBeUndefined();
	expect(details.piLean.views[0].lines).toBe(3600);
	expect((await pi.call(printedCalls(text)[0])).text).toContain("\n3589-3600 export function step299(");
});

test.for([
	["a.java", "class Big {\n", "  int NAME(int a) {\nBODY  }\n", "}\n"],
	["a.rb", "class Big\n", "  def NAME(a)\nBODY  end\n", "end\n"],
	["a.py", "class Big:\n", "  def NAME(a):\nBODY", ""],
])("in %s, a class that read cut keeps its true span and its delivered members", async ([path, head, member, end]) => {
	const body = "    call(a);\n".repeat(20);
	const members = Array.from({ length: 150 }, (_, n) => member.replace("NAME", `m${n}x`).replace("BODY", body));
	const source = head + members.join("") + end;
	const pi = await start({ files: { [path]: source }, tools: ["read"] });
	const { text } = await pi.call(read(path));
	expect(text).toContain(`\n1-${source.split("\n").length - 1} class Big\n`);
	const delivered = source.split("\n").slice(0, 2000).join("\n");
	expect([...new Set(text.match(/m\d+x/g))]).toEqual(delivered.match(/m\d+x/g));
	expect(printedCalls(text)[0]).toEqual(read(path, { offset: 2001 }));
});

test("the same unchanged file read again is its text, however it is spelt; a changed one is outlined anew", async () => {
	const pi = await start({ agentFiles: { "pi-smart-reader/config.json": '{"foldEarly": false}' } });
	const results = await pi.run("Look.", [[read("long.ts")], [read("./long.ts")], [read(join(pi.cwd, "long.ts"))]]);
	expect(results.slice(1).map(({ text }) => text)).toEqual([LONG, LONG]);
	pi.write({ "long.ts": `// new\n\n${LONG}` });
	expect((await pi.call(read("long.ts"))).text).toContain("\n3-14 export function step0(");
});

test("a whole read after smart_read's outline, or after a whole read that was left alone, is text", async () => {
	const pi = await start({ files: { "other.ts": `${LONG}\n` } });
	await pi.run("Read other.ts in full.", [[skeleton("long.ts"), read("other.ts")]]);
	expect((await pi.run("Again.", [[read("long.ts"), read("other.ts")]])).map(isOutline)).toEqual([false, false]);
});

test("the second read is known after a reload and a resume, but not in a new session or on another branch", async () => {
	const pi = await start();
	await pi.run("Hello.", []);
	const beforeTheRead = pi.session.sessionManager.getLeafId();
	await pi.call(read("long.ts"));
	await pi.session.reload();
	await pi.restart("resume");
	expect((await pi.call(read("long.ts"))).text).toBe(LONG);
	await pi.session.navigateTree(beforeTheRead);
	expect(isOutline(await pi.call(read("long.ts")))).toBe(true);
	await pi.restart("new");
	expect(isOutline(await pi.call(read("long.ts")))).toBe(true);
});

test("a codemode script that reads, replaces and writes a large file loses nothing", async () => {
	const pi = await start({ before: [createCodemodeExtension()], tools: ["read", "write", "codemode", "smart_read"] });
	await pi.call(read("long.ts"));
	pi.write({ "long.ts": `${LONG}// changed\n` });
	const code =
		'const text = await tools.read({ path: "long.ts" }); await tools.write({ path: "long.ts", content: text.replaceAll("step7", "seventh") });';
	expect(await pi.call(["codemode", { code }])).toMatchObject({ isError: false });
	expect(pi.read("long.ts")).toBe(`${LONG.replaceAll("step7", "seventh")}// changed\n`);
});

test("a failed parse leaves the read alone and shows in the status, and the next file comes out right", async () => {
	let state = 1;
	const noise = () => {
		state = (state * 48_271) % 2_147_483_647;
		return state % 70 === 0 ? "\n" : String.fromCharCode(33 + (state % 94));
	};
	const pi = await start({ files: { "junk.ts": Array.from({ length: 1_000_000 }, noise).join("") } });
	const [junk, asked, good] = await pi.run("Look.", [[read("junk.ts")], [skeleton("junk.ts")], [read("long.ts")]]);
	expect(junk.text).toMatch(/Use offset=\d+ to continue\.\]$/);
	expect(asked).toMatchObject({
		isError: true,
		text: expect.stringMatching(/^junk.ts has no outline: parsing it as TypeScript took more than/),
	});
	expect(good.text.match(/^\d+-\d+ export function step\d+\(input: string\): string$/gm)).toHaveLength(40);
	expect((await pi.command("/smart-reader status"))[0].text).toMatch(
		/Last failure: junk.ts: parsing it as TypeScript took more than/,
	);
});

test("what other extensions add to the result stays, and they hear of the saving", async () => {
	const heard = [];
	const adds = (pi) => {
		pi.events.on("pi-lean/savings/v1", (saving) => heard.push(saving));
		pi.on("tool_result", ({ content }) => ({
			content: [...content, { type: "text", text: "2 lint warnings" }],
			details: { lint: 2 },
		}));
	};
	const pi = await start({ before: [adds] });
	const { text, details } = await pi.call(read("long.ts"));
	expect(text).toMatch(/^\[outline of .*\n2 lint warnings$/s);
	const { tokensBefore, tokensAfter } = details.piLean.views[0];
	expect(details.lint).toBe(2);
	expect(heard).toEqual([{ package: "pi-smart-reader", action: "passive", tokensBefore, tokensAfter }]);
});
