import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { cacheRulesFor } from "@pi-lean/core/cost";
import { costOfTotals, createMeter, findLost, needsOf } from "@pi-lean/core/cost/simulation";
import { expect, test } from "vitest";
import { createScratch, REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { everyFunction } from "../src/replay/every-function.ts";
import { pricesAt } from "../src/replay/providers.ts";
import { readRecording } from "../src/replay/recording.ts";
import { measure, replay as replayMeasured } from "../src/replay/replay.ts";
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
const replay = async (recording, options) => replayMeasured(await measure(recording), options);
const costOf = (totals, cachedPrice) => costOfTotals(totals, pricesAt(cachedPrice));
/** pi's first format, whose entries have no ids. */
const oldFile = (messages) =>
	[{ type: "session", id: "s", cwd: "/" }, ...messages.map((message) => ({ type: "message", message }))]
		.map((line) => `${JSON.stringify(line)}\n`)
		.join("");

const MINUTE = 60_000;
const block = (text, more) => ({ text, tokens: 100, ...more });
const blocks = (count) => Array.from({ length: count }, (_, n) => block(`block ${n}`));
const marked = (list, ...at) => list.map((each, index) => ({ ...each, isMarked: at.includes(index) }));
const chargeOn = (model) => {
	const meter = createMeter(cacheRulesFor(model));
	const charge = (messages, minutes, more) =>
		meter.charge({
			standing: [block("prompt", { isMarked: true })],
			messages,
			reply: [],
			time: minutes * MINUTE,
			...more,
		});
	return { charge, totals: meter.totals };
};

test("a prefix cache keeps the shared start for 30 minutes, unless the provider lost it", () => {
	const { charge } = chargeOn("gpt-6.2");
	const changed = blocks(9).with(4, block("other"));
	const usages = [
		charge(blocks(9), 0),
		charge(changed, 29),
		charge(changed, 30, { lost: "messages" }),
		charge(changed, 31, { lost: "all" }),
		charge(changed, 62),
	];
	expect(usages.map(({ cacheRead }) => cacheRead)).toEqual([0, 500, 100, 0, 0]);
});

test("a marked cache has entries only at markers, finds them within 20 blocks, and is warmed for half an hour", () => {
	const { charge, totals } = chargeOn("claude-opus-5-6");
	const usages = [
		charge(marked(blocks(9), 8), 0),
		charge(marked(blocks(9).with(4, block("other")), 8), 1),
		charge(marked(blocks(20), 19), 2),
		charge(marked(blocks(50), 49), 3),
		charge(marked(blocks(51), 50), 34),
		charge(marked(blocks(52), 51), 70),
	];
	expect(usages.map(({ cacheRead }) => cacheRead)).toEqual([0, 100, 1000, 100, 5100, 0]);
	expect(totals.warmed).toBe(6 * 5100 + 6 * 5200);
});

test("reasoning of the last three replies is paid again, once, when a request drops it", () => {
	const { charge } = chargeOn("gpt-6.2");
	const thoughts = blocks(4).map((each) => ({ ...each, isReasoning: true }));
	for (const [count, thought] of thoughts.entries()) charge(thoughts.slice(0, count), 0, { reply: [thought] });
	expect([charge([], 0).output, charge([], 0).output]).toEqual([300, 0]);
});

test("the replay has the recorded sizes: the first request, the provider's count of results, and hidden reasoning", async () => {
	const call = fauxToolCall("bash", { command: "ls" });
	const counted = countTokens("word ".repeat(1000)) + 8;
	const withUsage = (reply, input, output) => ({ ...reply, usage: { input, output, cacheRead: 0, cacheWrite: 0 } });
	const recording = [
		user("Go."),
		withUsage(calling(call), 20_000, 700),
		result(call, "word ".repeat(1000)),
		withUsage(fauxAssistantMessage("End."), 20_700 + 1.5 * counted, 50),
	];
	for (const cache of ["marked", "prefix"]) {
		const { first, peak, output } = await replay(recording, { cache });
		expect([first / 20_000, (peak - first) / (700 + 1.5 * counted), output / 750]).toEqual(
			Array(3).fill(expect.closeTo(1, 2)),
		);
	}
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
