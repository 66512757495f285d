// What users stored with the first release opens whole, and means the same. The figures are those that it gave.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { contentText } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { printedCalls } from "../src/harness/vitest.ts";
import { jsonOf, readStored, resumeStored, say } from "./stored-setup.ts";

const stored = (path) => readStored("release-1", path);
const PROJECT = JSON.parse(stored("project.json"));
const resume = () => resumeStored("release-1", stored("session.jsonl"));

test("the model is sent what the release would have sent, and nothing stored is rewritten", async () => {
	const pi = await resume();
	const [session, log] = ["session.jsonl", "tool-stats.jsonl"].map((name) => join(pi.agentDir, name));
	const before = [pi.read(session), pi.read(log)];
	await pi.run("Go on.", ["Yes."]);
	const messages = pi.requests[0].filter(({ role }) => role !== "system");
	expect(messages.map(({ role, content }) => ({ role, content }))).toEqual(JSON.parse(stored("request.json")));
	expect([pi.read(session).slice(0, before[0].length), pi.read(log).slice(0, before[1].length)]).toEqual(before);
	expect(pi.notices).toEqual([]);
});

test("both switches, both config files and the last rating hold", async () => {
	const pi = await resume();
	const reader = await say(pi, "/smart-reader status");
	expect(reader).toContain("smart-reader: off for this conversation\nThreshold: 250 lines\nExclude: generated\n");
	expect(reader).toContain("over 60% of the window");
	expect(reader).not.toContain("Ignored");
	const thinking = await say(pi, "/auto-thinking status");
	expect(thinking).toContain("it is off for this conversation.");
	expect(thinking).toContain("Classifier: builtin\nBounds: minimal to high.");
	expect(thinking).toContain("medium, because the prompt looks like an ordinary change or question.");
	expect(thinking).toContain("Rated medium by builtin in 1 ms");
	expect(thinking).not.toContain("Config:");
});

test("the view records and the fold still give savings", async () => {
	const pi = await resume();
	const status = await say(pi, "/smart-reader status");
	expect(status).toMatch(/has saved 19\.\dk tokens .*\nFolded: 3 calls, 3,064 tokens\n/s);
	// The first release made it 11,902 from its estimates alone. Now the provider's counts correct those.
	expect((await jsonOf(pi, "/xray json FILE")).savedByReaders / 11_902).toBeCloseTo(1, 1);
});

test("a folded or outlined file is still guarded, and a write that was refused passes when it is repeated", async () => {
	const pi = await resume();
	const writes = [
		["folded.py", "pass\n"],
		["outlined.py", "pass\n"],
		["refused.py", "other\n"],
		["refused.py", "pass\n"],
	];
	const results = await pi.run(
		"Rewrite them.",
		writes.map(([path, content]) => [["write", { path, content }]]),
	);
	expect(results.map(({ isError }) => isError)).toEqual([true, true, true, false]);
	expect(["folded.py", "outlined.py", "refused.py"].map((path) => pi.read(path))).toEqual([
		PROJECT["folded.py"],
		PROJECT["outlined.py"],
		"pass\n",
	]);
});

test("the follow-up of a bulk_read still leads through its saved list", async () => {
	const pi = await resume();
	const result = JSON.parse(stored("request.json")).find(({ content }) => contentText(content).includes('"more:'));
	const [[tool, args]] = printedCalls(contentText(result.content));
	const { text } = await pi.call([tool, { ...args, max_chars: 5000 }]);
	expect(text.match(/(?<=\|Note )\d+/g).map(Number)).toEqual(Array.from({ length: 19 }, (_, n) => n + 5));
});

test("every line of the usage log counts, and an import of the session adds none twice", async () => {
	const pi = await resume();
	pi.write({ [join(pi.agentDir, "sessions/old.jsonl")]: pi.read(join(pi.agentDir, "session.jsonl")) });
	expect(await say(pi, "/tool-stats import")).toContain("Imported 0 uses");
	const { resources, savings, thinking, skippedLines } = await jsonOf(pi, "/tool-stats json FILE 100000");
	const tool = (name) => resources.find((each) => each.kind === "tool" && each.name === name);
	expect(["read", "smart_read", "bulk_read", "ls", "write"].map(tool)).toMatchObject([
		{ uses: 3, tokensReturned: 3389 },
		{ uses: 2, tokensReturned: 215 },
		{ uses: 1, tokensReturned: 143 },
		{ uses: 14, tokensReturned: 28 },
		{ uses: 1, blocked: 1 },
	]);
	expect(savings).toEqual([
		{ name: "passive (pi-smart-reader)", times: 2, tokens: 9037 },
		{ name: "fold (pi-smart-reader)", times: 1, tokens: 3064 },
		{ name: "symbol (pi-smart-reader)", times: 1, tokens: -173 },
	]);
	expect(thinking).toEqual([
		{ level: "medium", prompts: 1, ms: 1 },
		{ level: "high", prompts: 2, ms: 13 },
	]);
	expect(skippedLines).toBe(0);
});

test("a reader's complaint about its arguments counts as an invalid call, with or without its own entry", async () => {
	const pi = await resume();
	await pi.run("Read.", [[["bulk_read", { paths: [] }]]]);
	const [log, session] = ["tool-stats.jsonl", "session.jsonl"].map((name) => join(pi.agentDir, name));
	const outcomes = () => pi.read(log).match(/(?<="name":"bulk_read".*"outcome":")\w+/g);
	expect(outcomes()).toEqual(["ok", "invalid"]);
	const withoutEntry = pi.read(session).replace("pi-lean/argument-error", "other");
	const withOtherWords = pi.read(session).replaceAll("bulk_read: paths must", "Paths must");
	for (const text of [withoutEntry, withOtherWords]) {
		expect(text).not.toBe(pi.read(session));
		pi.write({ [log]: "", [join(pi.agentDir, "sessions/copy.jsonl")]: text });
		renameSync(session, `${session}.aside`);
		await pi.command("/tool-stats import");
		renameSync(`${session}.aside`, session);
		expect(outcomes()).toEqual(["ok", "invalid"]);
	}
});

test("a read that the release folded can be recalled, unfolded, and taken into a record", async () => {
	const pi = await resume();
	const sent = async () => {
		await pi.run("Go on.", ["Yes."]);
		return pi.requests.at(-1).map(({ content }) => contentText(content));
	};
	await pi.command("/smart-reader unfold");
	expect(await sent()).toContain(PROJECT["folded.py"]);
	await pi.command("/smart-reader fold");
	expect((await sent()).join()).toContain("\n#5 read folded.py 1-240: 1-12 folded0, ");
	expect((await pi.call(["smart_recall", { id: "5" }])).text).toContain(`[result]\n${PROJECT["folded.py"]}`);
});

test("the note of such a fold is never written to a file", async () => {
	const pi = await resume();
	const note = '[folded to save context · get it again: read {"path":"folded.py"}]';
	expect((await pi.call(["write", { path: "new.py", content: note }])).text).toMatch(/^Not written: this holds/);
});
