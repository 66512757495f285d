import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createCodemodeExtension } from "@earendil-works/pi-coding-agent";
import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { functions, HUGE, isOutline, LONG, read, skeleton, start, symbol, write } from "./setup.ts";

/** Runs the calls in turn, then a write, and says whether it went through. */
async function writesAfter(pi, calls, path = "long.ts") {
	const content = `// written ${pi.requests.length}\n`;
	const results = await pi.run(
		"Work.",
		[...calls, write(path, content)].map((call) => [call]),
	);
	expect(pi.read(path) === content).toBe(!results.at(-1).isError);
	return !results.at(-1).isError;
}

test("a write over an outlined file is refused with the call that shows it, and passes after that call", async () => {
	const pi = await start();
	const [, refusal] = await pi.run("Rewrite it.", [[read("long.ts")], [write("long.ts", "short")]]);
	expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining("only the outline of long.ts") });
	expect(pi.read("long.ts")).toBe(LONG);
	expect((await pi.call(printedCalls(refusal.text)[0])).text).toBe(LONG);
	expect(await writesAfter(pi, [])).toBe(true);
});

test("a repeat of the same write passes, another write does not, and a written file is free", async () => {
	const pi = await start();
	const calls = [
		read("long.ts"),
		write("long.ts", "a"),
		write("long.ts", "b"),
		write("./long.ts", "a"),
		write("long.ts", "c"),
	];
	const results = await pi.run(
		"Rewrite it.",
		calls.map((call) => [call]),
	);
	expect(results.map(({ isError }) => isError)).toEqual([false, true, true, false, false]);
	expect(pi.read("long.ts")).toBe("c");
});

test("a repeat passes also when an earlier extension changes the content, and twins in one reply are no repeat", async () => {
	const formats = (pi) =>
		pi.on("tool_call", ({ toolName, input }) => {
			if (toolName === "write") input.content += "\n";
		});
	const pi = await start({ before: [formats] });
	const call = write("long.ts", "a");
	const results = await pi.run("Rewrite it.", [[read("long.ts")], [call, call], [call]]);
	expect(results.map(({ isError }) => isError)).toEqual([false, true, true, false]);
});

const edit = ["edit", { path: "long.ts", edits: [{ oldText: "function step0(", newText: "function first(" }] }];
const shorten = ["edit", { path: "long.ts", edits: [{ oldText: functions(15), newText: "" }] }];

test.for([
	["it was never read", [], true],
	["only a range was read", [read("long.ts", { limit: 5 })], true],
	["only a symbol was read", [symbol("long.ts", "step1")], false],
	["it was read a second time", [read("long.ts"), read("long.ts")], true],
	[
		"ranges have covered it",
		[read("long.ts"), read("long.ts", { offset: 201 }), read("long.ts", { limit: 200 })],
		true,
	],
	["ranges have covered exactly its lines", [read("long.ts"), read("long.ts", { offset: 1, limit: 480 })], true],
	["its map was asked for after its text", [read("long.ts", { offset: 1 }), skeleton("long.ts")], true],
	[
		"ranges have left a line out",
		[read("long.ts"), read("long.ts", { limit: 200 }), read("long.ts", { offset: 202 })],
		false,
	],
	["one symbol followed the outline", [read("long.ts"), symbol("long.ts", "step1")], false],
	["an edit followed the outline", [read("long.ts"), edit], false],
	[
		"an edit moved unread lines between two ranges",
		[read("long.ts"), read("long.ts", { limit: 240 }), shorten, read("long.ts", { offset: 241 })],
		false,
	],
	[
		"its map was asked for after its text and an edit",
		[read("long.ts", { offset: 1 }), shorten, skeleton("long.ts")],
		true,
	],
	["smart_read outlined it", [skeleton("long.ts")], false],
	["it changed and was outlined again", [read("long.ts"), read("long.ts"), edit, read("long.ts")], false],
])("when %s", async ([, calls, passes]) => {
	expect(await writesAfter(await start(), calls)).toBe(passes);
});

test("a file that read cuts is guarded until its last page was read", async () => {
	const pi = await start({
		files: { "huge.ts": HUGE },
		agentFiles: { "pi-smart-reader/config.json": '{"foldEarly": false}' },
	});
	let [, { text }] = await pi.run("Look.", [[read("huge.ts")], [read("huge.ts")]]);
	while (text.includes("Use offset=")) {
		expect(await writesAfter(pi, [], "huge.ts")).toBe(false);
		({ text } = await pi.call(read("huge.ts", { offset: Number(/offset=(\d+)/.exec(text)[1]) })));
	}
	expect(await writesAfter(pi, [], "huge.ts")).toBe(true);
});

test("it holds through a symlink, after off, a reload and a resume, but not for a file that is gone", async () => {
	const pi = await start();
	symlinkSync("long.ts", join(pi.cwd, "link.ts"));
	await pi.call(read("long.ts"));
	await pi.command("/smart-reader off");
	await pi.session.reload();
	await pi.restart("resume");
	expect(await writesAfter(pi, [], "link.ts")).toBe(false);
	rmSync(join(pi.cwd, "long.ts"));
	expect(await writesAfter(pi, [])).toBe(true);
});

test("a file that was read and has since grown is guarded by its outline", async () => {
	const pi = await start({ files: { "long.ts": functions(1) } });
	await pi.call(read("long.ts"));
	pi.write({ "long.ts": LONG });
	expect(await writesAfter(pi, [skeleton("long.ts")])).toBe(false);
});

test("text that a compaction took away no longer counts as seen", async () => {
	const pi = await start({ agentFiles: { "settings.json": '{"compaction":{"keepRecentTokens":1}}' } });
	await pi.run("Look.", [[read("long.ts")], [read("long.ts")]]);
	await pi.run("Thanks.", ["You are welcome."]);
	await pi.compact();
	expect(await writesAfter(pi, [skeleton("long.ts")])).toBe(false);
	await pi.run("Thanks.", ["You are welcome."]);
	await pi.compact();
	expect(isOutline(await pi.call(read("long.ts")))).toBe(true);
});

test("text that another extension's context_edit took away no longer counts as seen", async () => {
	const pi = await start();
	await pi.run("Look.", [[read("long.ts")], [read("long.ts")]]);
	const { sessionManager } = pi.session;
	const whole = sessionManager.getBranch().findLast(({ message }) => message?.role === "toolResult");
	sessionManager.appendContextEdit(whole.id, { content: "[pruned]" });
	expect(await writesAfter(pi, [])).toBe(false);
});

test("it holds, and a second read is still text, when a later extension wraps the result and its details", async () => {
	const wrap = ({ toolName, content: [{ text }] }) =>
		toolName === "read" ? { content: [{ type: "text", text: `<data>${text}</data>` }], details: {} } : undefined;
	const pi = await start({ after: [(api) => api.on("tool_result", wrap)] });
	expect(await writesAfter(pi, [read("long.ts")])).toBe(false);
	expect(await writesAfter(pi, [read("long.ts")])).toBe(true);
});

test("content that holds the file's outline header is always refused, also for another file", async () => {
	const pi = await start({ before: [createCodemodeExtension()], tools: ["read", "write", "codemode"] });
	const content = `// tidied\n${(await pi.call(read("long.ts"))).text}`;
	const nested = ["codemode", { code: `await tools.write(${JSON.stringify({ path: "long.ts", content })});` }];
	const calls = [
		write("long.ts", content),
		write("long.ts", content),
		read("long.ts"),
		write("./long.ts", content),
		nested,
		write("map.txt", content),
	];
	const results = await pi.run(
		"Save it.",
		calls.map((call) => [call]),
	);
	expect(results.map(({ isError }) => isError)).toEqual([true, true, false, true, true, true]);
	expect(results[4].text).toContain('this holds "[outline of long.ts');
	expect(pi.read("long.ts")).toBe(LONG);
});
