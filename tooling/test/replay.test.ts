import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { findLost, needsOf } from "@pi-lean/core/cost/simulation";
import { expect, test } from "vitest";
import { createScratch, REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { coldCostOf, costOf, createBill } from "../src/replay/bill.ts";
import { everyFunction } from "../src/replay/every-function.ts";
import { readRecording } from "../src/replay/recording.ts";
import { replay } from "../src/replay/replay.ts";
import { countTokens } from "../src/tokens.ts";
import { FILES } from "./packages.ts";

const packages = [join(REPO_ROOT, "packages/smart-reader")];
const user = (content) => ({ role: "user", content, timestamp: 0 });
const calling = (call) => fauxAssistantMessage([call], { stopReason: "toolUse" });
const result = ({ id, name }, text) => ({
	role: "toolResult",
	toolCallId: id,
	toolName: name,
	content: [{ type: "text", text }],
});
/** pi's first format, whose entries have no ids. */
const oldFile = (messages) =>
	[{ type: "session", id: "s", cwd: "/" }, ...messages.map((message) => ({ type: "message", message }))]
		.map((line) => `${JSON.stringify(line)}\n`)
		.join("");

test("the bill charges the unchanged leading blocks as cached, the rest as written, and the larger output", () => {
	const bill = createBill();
	const [one, two, reply] = [user("one two three"), user("four five"), fauxAssistantMessage("six")];
	// Each block counts 8 more than its text. The tools and the system prompt are a block each.
	const standing = countTokens("[]") + 16;
	expect(bill.charge([one], reply)).toMatchObject({ cacheRead: 0, cacheWrite: standing + 11, output: 9 });
	expect(bill.charge([one, reply, two], reply)).toMatchObject({ cacheRead: standing + 11, cacheWrite: 19 });
	const reasoned = { ...reply, usage: { output: 500 } };
	expect(bill.charge([one, two], reasoned)).toMatchObject({ cacheRead: standing + 11, cacheWrite: 10, output: 500 });
	expect(costOf(bill.totals, 0.05)).toBeCloseTo(0.05 * (2 * standing + 22) + 1.25 * (standing + 40) + 5 * 518);
	expect(coldCostOf(bill.totals, 0.05) - costOf(bill.totals, 0.05)).toBeCloseTo(11 * 1.2);
});

test("a reply needs the long lines that its edits and patches must match, and its telling words", () => {
	const needs = (tool, args) => needsOf(calling(fauxToolCall(tool, args)));
	const change = { oldText: "  return a + b;\n}", newText: "return a - b;" };
	expect([needs("edit", change), needs("edit", { edits: [change] })]).toEqual([["return a + b;"], ["return a + b;"]]);
	const patch = '*** Begin Patch\n@@\n a kept line\n-a "gone" line\n+an added line\n*** End Patch';
	for (const input of [patch, `apply(${JSON.stringify(patch)})`])
		expect(needs("patch", { input }).slice(0, 2)).toEqual(["a kept line", 'a "gone" line']);
	expect(needs("bash", { command: "rg parseFile parse_all 3fa9c0de Anything short_1" })).toEqual([
		"parseFile",
		"parse_all",
		"3fa9c0de",
	]);
});

test("only a need that an earlier result held and the request lacks is lost, from at most three places", () => {
	const reply = calling(fauxToolCall("bash", { command: "run name_one name_two name_three name_four never_seen" }));
	const sources = ["name_one", "name_two", "name_three", "name_four"].map((name) => `${"x\n".repeat(99)}${name}`);
	expect(findLost(reply, [user(sources.join())], sources)).toEqual([]);
	expect(findLost(reply, [user("name_one name_three name_four")], sources)).toEqual([`${"x\n".repeat(29)}name_two`]);
	expect(findLost(reply, [], sources)).toHaveLength(3);
});

test("edits of lines that an outline hid are recoveries, and cost more than plain pi", async () => {
	const [plain, ours] = [await replay(everyFunction()), await replay(everyFunction(), { packages })];
	expect([plain.replies, ours.replies, plain.recoveries]).toEqual([18, 18, 0]);
	expect(ours.recoveries).toBeGreaterThan(4);
	expect(costOf(ours, 0.1)).toBeGreaterThan(costOf(plain, 0.1));
	expect(ours.claimed).toBeLessThan(0);
});

test("a write that the guard refuses is sent, and paid for, again", async () => {
	const read = fauxToolCall("read", { path: "long.py" });
	const write = fauxToolCall("write", { path: "long.py", content: "word ".repeat(1000) });
	const turns = [calling(read), result(read, FILES["long.py"]), calling(write), result(write, "Done.")];
	const recording = [user("Go."), ...turns, fauxAssistantMessage("End.")];
	const [plain, ours] = [await replay(recording), await replay(recording, { packages })];
	expect([ours.replies, ours.recoveries, Math.round((ours.output - plain.output) / 1000)]).toEqual([3, 1, 1]);
});

test("an old file is replayed as it is: no command runs, no file is written, and the recording is unchanged", async () => {
	const scratch = createScratch({ "kept.txt": "Mine." });
	const [ran, kept] = ["ran", "kept.txt"].map((name) => join(scratch.cwd, name));
	const calls = [
		fauxToolCall("bash", { command: `touch "${ran}"` }),
		fauxToolCall("write", { path: kept, content: "Lost." }),
	];
	const text = oldFile([
		user("Go."),
		...calls.flatMap((call) => [calling(call), result(call, "Done.")]),
		fauxAssistantMessage("End."),
	]);
	scratch.write({ "old.jsonl": text });
	const { replies } = await replay(readRecording(join(scratch.cwd, "old.jsonl")).messages, { packages });
	expect([replies, existsSync(ran), scratch.read("kept.txt"), scratch.read("old.jsonl")]).toEqual([
		3,
		false,
		"Mine.",
		text,
	]);
});

test("a file that this pi wrote is replayed up to its first compaction", async () => {
	const pi = await startPi({
		files: FILES,
		agentFiles: { "settings.json": '{"compaction": {"keepRecentTokens": 1}}' },
	});
	await pi.call(["read", { path: "long.py" }]);
	await pi.run("More.", ["No."]);
	await pi.compact();
	await pi.run("After.", ["No."]);
	const { messages: recording, repliesInFile } = readRecording(pi.session.sessionFile);
	const [plain, ours] = [await replay(recording), await replay(recording, { packages })];
	expect([plain.replies, ours.replies, repliesInFile]).toEqual([3, 3, 4]);
	expect(plain.peak - ours.peak).toBeGreaterThan(3000);
});

test("a call that today's tool would refuse keeps its recorded result, and a prompt's image is paid for", async () => {
	const call = fauxToolCall("read", { file_path: "a.txt" });
	const end = fauxAssistantMessage("End.");
	const { peak } = await replay([user("Go."), end]);
	const old = await replay([user("Go."), calling(call), result(call, "word ".repeat(3000)), end]);
	const data = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
	const pictured = await replay([user([{ type: "image", mimeType: "image/png", data }]), end]);
	expect(old.peak - peak).toBeGreaterThan(3000);
	expect(pictured.peak - peak).toBeGreaterThan(1000);
});

test("a damaged line costs that line, and not the history before it", async () => {
	const pi = await startPi();
	for (const prompt of ["One.", "Two.", "Three."]) await pi.run(prompt, ["Yes."]);
	pi.write({ "cut.jsonl": pi.read(pi.session.sessionFile).replace(/"Two\..*/, "") });
	expect(readRecording(join(pi.cwd, "cut.jsonl")).messages).toHaveLength(5);
});

test("the command names a file that is no session, and exits with 1", () => {
	const { cwd } = createScratch({ "a.jsonl": "{}\n" });
	const run = spawnSync(process.execPath, [join(REPO_ROOT, "tooling/src/bench/replay.ts"), join(cwd, "a.jsonl")], {
		encoding: "utf8",
	});
	expect([run.status, run.stderr]).toEqual([1, expect.stringContaining("a.jsonl: it is not a pi session file")]);
});
