// What users stored with the second release opens whole, and means the same. The figures are those that it gave.
// A request may lay the record out in another way, so these tests ask what reaches the model, and not in which message.
import { join } from "node:path";
import { contentText, getCurrentTools } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { printedCalls } from "../src/harness/vitest.ts";
import { jsonOf, readStored, resumeStored, say } from "./stored-setup.ts";

const PROJECT = JSON.parse(readStored("release-2", "project.json"));
const CUSTOM_TOOLS = ["browse", "deploy", "lint", "memo", "publish"];
const PRICES = { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 };

const sessionText = (name) => readStored("release-2", `sessions/${name}.jsonl`);
const entriesOf = (name) => sessionText(name).trim().split("\n").map(JSON.parse);
const FOLDED = entriesOf("folded");
const FOLDS = FOLDED.filter(({ customType }) => customType === "pi-smart-reader/fold").map(({ data }) => data);
const [UNDONE_BLOCK, , FIRST_BLOCK, SECOND_BLOCK, SINGLE_FOLDS] = FOLDS;

function customTools(api) {
	const parameters = { type: "object", properties: {} };
	const execute = async () => ({ content: [{ type: "text", text: "Done." }] });
	for (const name of CUSTOM_TOOLS) api.registerTool({ name, label: name, description: "Small.", parameters, execute });
}

/** The stored project turns on a tool that the user's list has off. The user is asked about that once, and agrees. */
async function resumeText(text, options) {
	const model = { reasoning: true, compat: { supportsMidConvoEffort: true }, cost: PRICES };
	const pi = await resumeStored("release-2", text, { extensions: [customTools], model, ...options });
	await pi.command("/xray project allow");
	return pi;
}
const resume = (name, options) => resumeText(sessionText(name), options);

/** `folded.jsonl` as it stood when its first entry of this type had been written. */
function resumeAfter(customType, options) {
	const last = FOLDED.findIndex((entry) => entry.customType === customType);
	const lines = FOLDED.slice(0, last + 1).map((entry) => `${JSON.stringify(entry)}\n`);
	return resumeText(lines.join(""), options);
}

async function nextRequest(pi) {
	await pi.run("Go on.", ["Yes."]);
	return pi.requests.at(-1);
}
const textIn = (request) => request.map(({ content }) => contentText(content)).join("\n");
const recall = async (pi, args) => (await pi.call(["smart_recall", args])).text;
const troublesOf = (pi) =>
	pi.notices.filter(({ level, text }) => ["warning", "error"].includes(level) && !text.includes("/xray project allow"));
const toolsIn = (request) => getCurrentTools(request.filter(({ role }) => role === "system")).map(({ name }) => name);

/** The prompts and the model's prose, in their order. */
const wordsIn = (entries) =>
	entries
		.filter(({ message }) => message?.role === "user" || message?.role === "assistant")
		.map(({ message }) => contentText(message.content))
		.filter(Boolean);

function expectInOrder(text, parts) {
	expect(parts).not.toEqual([]);
	let from = 0;
	for (const part of parts) {
		expect(text.slice(from)).toContain(part);
		from = text.indexOf(part, from) + part.length;
	}
}

test.for(["folded", "compacted", "cut-short"])("%s opens with no complaint, and is only added to", async (name) => {
	const pi = await resume(name);
	const files = ["session.jsonl", "tool-stats.jsonl"].map((file) => join(pi.agentDir, file));
	const before = files.map(pi.read);
	await nextRequest(pi);
	expect(files.map((file, at) => pi.read(file).slice(0, before[at].length))).toEqual(before);
	expect(troublesOf(pi)).toEqual([]);
	expect(await say(pi, "/smart-reader status")).toContain("Last failure: none");
});

test("every entry of the folds in force reaches the model, with the prompts, the prose and the image", async () => {
	const request = await nextRequest(await resume("folded"));
	const text = textIn(request);
	const entries = [...FIRST_BLOCK.entries, ...SECOND_BLOCK.entries, ...SINGLE_FOLDS.calls];
	expect(entries).toHaveLength(22);
	expectInOrder(
		text,
		// The extension that had changed one call is gone, so that entry is made again.
		entries.map((entry) => (entry.madeFrom ? `#${entry.call} read keys.txt` : entry.text)),
	);
	expectInOrder(text, wordsIn(FOLDED));
	// The extension that had changed call 9 is gone, so the last line is made again. It says the same of the files.
	expect(text).toContain(/notes\.txt.*#11\)/.exec(SECOND_BLOCK.closing)[0]);
	expect(request.flatMap(({ content }) => content).filter(({ type }) => type === "image")).toHaveLength(1);
	// The fold that was undone had an entry for this call too.
	expect(text.split(UNDONE_BLOCK.entries[1].text)).toHaveLength(2);
});

test("what was folded stays out, and what was pinned or kept by the config stays in", async () => {
	const sent = JSON.stringify(await nextRequest(await resume("folded")));
	const isSent = (name) => sent.includes(`BODY ${name}1`);
	expect(["later", "unpinned", "single", "written"].filter(isSent)).toEqual([]);
	expect(["pinned", "table"].filter(isSent)).toEqual(["pinned", "table"]);
	expect(sent).toContain("MIDDLE OF THE MEMO");
});

test("the marks hold: a call that waits is folded, and a pin outlasts a new fold", async () => {
	const pi = await resume("folded");
	expect(JSON.stringify(await nextRequest(pi))).not.toContain("BODY waiting1");
	await pi.command("/smart-reader unfold");
	const unfolded = textIn(await nextRequest(pi));
	for (const file of ["folded.py", "later.py", "single.py", "waiting.py"]) expect(unfolded).toContain(PROJECT[file]);
	await pi.command("/smart-reader fold");
	const refolded = textIn(await nextRequest(pi));
	expect([refolded.includes("BODY pinned1"), refolded.includes("BODY unpinned1")]).toEqual([true, false]);
});

test("recall gives back each kind of folded call, and not what another extension had redacted", async () => {
	const pi = await resume("folded");
	expect(await recall(pi, { id: "2" })).toContain(PROJECT["folded.py"]);
	expect(await recall(pi, { id: "26" })).toContain(PROJECT["single.py"]);
	expect(await recall(pi, { id: "27" })).toContain(JSON.stringify(PROJECT["written.py"]));
	expect(await recall(pi, { query: "BODY later4" })).toContain("#19");
	// A compaction takes the call out of the requests, which leaves only the stored entry to say that it was altered.
	const compacted = await resume("folded", {
		agentFiles: { "settings.json": '{"compaction": {"keepRecentTokens": 50}}' },
	});
	await compacted.compact();
	expect(await recall(compacted, { id: "2" })).toContain(PROJECT["folded.py"]);
	expect(await recall(compacted, { id: "9" })).not.toContain("SECRET-4711");
});

test("an unfold holds, with its pause", async () => {
	const pi = await resumeAfter("pi-smart-reader/pause", { agentFiles: { "pi-smart-reader/config.json": "{}" } });
	expect(await say(pi, "/smart-reader status")).toContain("paused until /smart-reader fold or on");
	const text = textIn(await nextRequest(pi));
	expect(text).toContain(PROJECT["folded.py"]);
	expect(text).not.toContain(UNDONE_BLOCK.entries[1].text);
});

test("a compaction from the record reaches the model, and recall reaches past it", async () => {
	const pi = await resume("compacted");
	const entries = entriesOf("compacted");
	const text = textIn(await nextRequest(pi));
	const blocks = entries.filter(({ customType }) => customType === "pi-smart-reader/fold");
	expectInOrder(
		text,
		blocks.flatMap(({ data }) => data.entries.map((entry) => entry.text)),
	);
	expectInOrder(text, wordsIn(entries));
	expect(await recall(pi, { id: "10" })).toContain(PROJECT["waiting.py"]);
	const { summary } = entries.find(({ type }) => type === "compaction");
	const [callForImage] = printedCalls(/^\[an image.*/m.exec(summary)[0]);
	expect((await pi.call(callForImage)).text).toContain("<image/png>");
});

test("a compaction that kept no entry leaves its summary, and recall reaches past it", async () => {
	const pi = await resume("cut-short");
	const text = textIn(await nextRequest(pi));
	expect(text).toContain("The first module was read.");
	expect(text).not.toContain("BODY");
	expect(await recall(pi, { id: "1" })).toContain(PROJECT["folded.py"]);
});

test("the config files, the switch, the folds and the step-up show in the status", async () => {
	const pi = await resume("folded");
	const reader = await say(pi, "/smart-reader status");
	expect(reader).toContain("smart-reader: on for this conversation\nThreshold: 250 lines\nExclude: generated\n");
	expect(reader).toContain("over 90% of the window");
	expect(reader).toContain("Folded: 22 calls, 2,820 tokens");
	expect(reader).not.toContain("Ignored");
	expect(pi.footer.get("pi-lean")).not.toMatch(/saved|extra/);
	const thinking = await say(await resumeAfter("pi-auto-thinking/step-up"), "/auto-thinking status");
	expect(thinking).toContain("Bounds: low to high.");
	expect(thinking).toContain("Rated low by builtin");
	expect(thinking).toContain("During the work: up to medium, because sh check.sh failed 3 times");
});

test("folded and outlined files are still guarded, and a write that was refused passes when it is repeated", async () => {
	const pi = await resume("folded");
	const guarded = ["outlined.py", "later.py", "single.py", "written.py"];
	const free = ["pinned.py", "refused.py"];
	const writes = [...guarded, ...free].map((path) => [["write", { path, content: "pass\n" }]]);
	await pi.run("Rewrite them.", writes);
	expect(guarded.map(pi.read)).toEqual(guarded.map((path) => PROJECT[path]));
	expect(free.map(pi.read)).toEqual(["pass\n", "pass\n"]);
	const { text } = await pi.call(["write", { path: "new.py", content: SECOND_BLOCK.entries[3].text }]);
	expect(text).toMatch(/^Not written/);
});

test("xray's lists hold, and a tool that it took from the session comes back once it has left the list", async () => {
	const customToolsOf = async (pi) => toolsIn(await nextRequest(pi)).filter((name) => CUSTOM_TOOLS.includes(name));
	expect((await customToolsOf(await resume("folded"))).sort()).toEqual(["memo", "publish"]);
	const shorterList = { "pi-xray/config.json": '{"tools": {"browse": false}}' };
	const tools = await customToolsOf(await resume("folded", { agentFiles: shorterList }));
	expect(tools.sort()).toEqual(["deploy", "memo", "publish"]);
});

test.for([
	{ name: "folded", total: 0.1307052, requests: 32, saved: 0.0417 },
	{ name: "compacted", total: 0.0873696, requests: 28, saved: -0.038 },
])("the bill of $name is the same", async ({ name, total, requests, saved }) => {
	const { cost } = await jsonOf(await resume(name), "/tool-stats json FILE 100000");
	expect(cost).toMatchObject({ total: expect.closeTo(total, 7), requests, skippedLines: 0 });
	// The figure for "saved" is an estimate, which may improve.
	expect(cost.saved / saved).toBeCloseTo(1, 1);
});

test("every line of the usage log counts, and an import of the session adds none twice", async () => {
	const pi = await resume("folded");
	expect(await say(pi, "/tool-stats import")).toMatch(/Imported 0 uses .* Already counted: 31\./);
	const { resources, savings, thinking, skippedLines } = await jsonOf(pi, "/tool-stats json FILE 100000");
	const tool = (name) => resources.find((each) => each.kind === "tool" && each.name === name);
	expect(["read", "smart_read", "smart_recall", "bulk_read", "bash", "write", "memo"].map(tool)).toMatchObject([
		{ uses: 10, tokensReturned: 3510 },
		{ uses: 1, tokensReturned: 132 },
		{ uses: 1, tokensReturned: 708 },
		{ uses: 1, errors: 1 },
		{ uses: 3, errors: 3 },
		{ uses: 3, blocked: 1 },
		{ uses: 1, tokensReturned: 390 },
	]);
	expect(savings).toEqual([
		{ name: "passive (pi-smart-reader)", times: 2, tokens: 5568 },
		{ name: "fold (pi-smart-reader)", times: 4, tokens: 3502 },
		{ name: "symbol (pi-smart-reader)", times: 1, tokens: -151 },
	]);
	expect(thinking).toEqual([
		{ level: "low", prompts: 1, ms: 0 },
		{ level: "medium", prompts: 3, ms: 1 },
		{ level: "high", prompts: 2, ms: 20 },
	]);
	expect(skippedLines).toBe(0);
});
