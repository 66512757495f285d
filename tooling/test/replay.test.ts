import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { createScratch, REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { createBill } from "../src/replay/bill.ts";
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

test("the bill charges the unchanged start as cached, the rest as written, and the output", () => {
	const bill = createBill(() => undefined);
	const [one, two, reply] = [user("one two three"), user("four five"), fauxAssistantMessage("six")];
	const tools = countTokens("[]");
	expect(bill.charge([one], reply)).toMatchObject({ cacheRead: 0, cacheWrite: tools + 3, output: 1 });
	expect(bill.charge([one, reply, two], reply)).toMatchObject({ cacheRead: tools + 3, cacheWrite: 3 });
	expect(bill.charge([two, reply, two], reply)).toMatchObject({ cacheRead: tools, cacheWrite: 5 });
	expect(bill.totals.cost).toBeCloseTo(0.1 * (2 * tools + 3) + 1.25 * (tools + 11) + 5 * 3);
});

test("edits of lines that an outline hid are recoveries, and cost more than plain pi", async () => {
	const [plain, ours] = [await replay(everyFunction()), await replay(everyFunction(), { packages })];
	expect([plain.requests, ours.requests, plain.recoveries]).toEqual([18, 18, 0]);
	expect(ours.recoveries).toBeGreaterThan(4);
	expect(ours.cost).toBeGreaterThan(plain.cost);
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
	const { requests } = await replay(readRecording(join(scratch.cwd, "old.jsonl")).messages, { packages });
	expect([requests, existsSync(ran), scratch.read("kept.txt"), scratch.read("old.jsonl")]).toEqual([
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
	expect([plain.requests, ours.requests, repliesInFile]).toEqual([3, 3, 4]);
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
