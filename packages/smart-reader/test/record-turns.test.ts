// The record as turns: true calls, blocks that only append and stay cached, and nothing that a redactor took out.
import { contentText } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { withMarkers } from "../src/history/request/cache-markers.ts";
import {
	bash,
	code,
	config,
	foldAfter,
	idle,
	keptWholeIn,
	nextRequest,
	open,
	READ_ALL,
	recordIn,
	say,
} from "./folding-setup.ts";
import { impact, map, read, symbol, write } from "./setup.ts";
import { MODELS, startOn } from "./strict-server.ts";

const FIRST_FILE = "row 75 of the notes that are numbered 1\\";

test("each call in the record gives the same result when the model repeats it", async () => {
	const pi = await open();
	await foldAfter(pi, write("n.txt", "one\n"), bash("echo hello"));
	await foldAfter(pi, read("a.ts"), bash("rm n.txt"));
	const request = pi.requests.at(-1);
	const calls = request.flatMap(({ content }) => content).filter(({ name }) => name === "smart_recall");
	expect(calls.map((call) => call.arguments)).toEqual([{ id: "1-3" }, { id: "4-6" }]);
	const results = await pi.run("Again.", [calls.map((call) => [call.name, call.arguments])]);
	expect(results.map(({ text }) => text).join("\n")).toBe(recordIn(request));
	expect((await pi.call(["smart_recall", { id: "90-99" }])).text).toContain("Their ids run from 1 to 8");
});

test("a fold only appends, and its last line is about its own calls", async () => {
	const pi = await open();
	await foldAfter(pi, write("one.txt", "1"));
	const before = pi.requests.at(-1).slice(0, 4);
	const record = await foldAfter(pi, write("two.txt", "2"));
	expect(pi.requests.at(-1).slice(0, 4)).toEqual(before);
	expect(record.split("\n").at(-1)).toBe("[As of #4. Files changed since #2: two.txt (new, #3)]");
});

test("the entries of this package's own tools are short, and hold no JSON", async () => {
	const pi = await open({ files: { "use.ts": 'import { a1 } from "./a";\na1("x");\n' } });
	const record = await foldAfter(pi, map(".", "transform input"), symbol("a.ts", "a1"), impact("a.ts", "a1"));
	const [ofMap, ofSymbol, ofImpact] = record.split("\n").slice(1);
	expect(ofMap).toMatch(/^#1 smart_read \. .*map transform input → (\w+\.ts, ){6}\+\d+ more$/);
	expect(ofSymbol).toBe("#2 smart_read a.ts symbol a1 → a.ts 41-80");
	expect(ofImpact).toMatch(/^#3 smart_read a.ts .*impact a1 → .*use\.ts/);
});

test.for(["Now mend b.ts.", "Why is `b3` slow?"])(
	"what the new prompt refers to stays whole, until a later fold: %s",
	async (prompt) => {
		const pi = await open();
		await pi.run("Look.", READ_ALL.slice(0, 9));
		await pi.run(prompt, ["Done."]);
		expect(recordIn(pi.requests.at(-1))).toContain("#1 read a.ts");
		expect(keptWholeIn(pi.requests.at(-1)).match(/(?<=function )\w0/g)).toEqual(["b0"]);
		await foldAfter(pi);
		expect(keptWholeIn(pi.requests.at(-1))).toBe("");
	},
);

test.for([
	["Makefile", "Now fix the Makefile.", true],
	["docker/Dockerfile", "Fix ./docker/Dockerfile please", true],
	[".gitignore", "Fix .gitignore", true],
	["my notes.txt", "Fix my notes.txt", true],
	["src/+page.svelte", "Fix src/+page.svelte:12", true],
	["x.ts", "修改x.ts里的错误", true],
	["src/x.ts", "Fix test/x.ts, index.ts and x.tsx", false],
])("the text of %s after the prompt %j stays: %s", async ([path, prompt, stays]) => {
	const pi = await open({ files: { [path]: code("zed") } });
	await pi.run("Look.", [[["read", { path }]], ...READ_ALL.slice(0, 9)]);
	await pi.run(prompt, ["Done."]);
	expect(recordIn(pi.requests.at(-1))).toContain("#1 read");
	expect(keptWholeIn(pi.requests.at(-1)).includes("BODY of zed5")).toBe(stays);
});

test.for([
	["write", { path: "x.ts", content: code("zed") }],
	["bash", { command: "cat empty/.keep x.ts" }],
	["bash", { command: "nl -ba x.ts | sed -n 1,240p" }],
])("a file that the prompt names stays, also if its text came from %j", async (call) => {
	const pi = await open({ files: { "x.ts": code("zed") } });
	await pi.run("Look.", [[call], ...READ_ALL.slice(0, 9)]);
	await pi.run("Fix x.ts", ["Done."]);
	expect(recordIn(pi.requests.at(-1))).toContain(`#1 ${call[0]}`);
	expect(JSON.stringify(pi.requests.at(-1))).toContain("BODY of zed5");
});

test("a plan stays whole with the edits that tick it", async () => {
	const pi = await open();
	const tick = ["edit", { path: "./PLAN.md", edits: [{ oldText: "- [ ] migrate", newText: "- [x] migrate" }] }];
	await foldAfter(pi, ["write", { path: "PLAN.md", content: "- [ ] migrate\n- [ ] drop\n" }], tick);
	expect(JSON.stringify(pi.requests.at(-1))).toMatch(/\[ \] drop.*\[x\] migrate/);
});

test("foldAtTokens caps the context, whatever the window and the prices", async () => {
	const pi = await open({ agentFiles: config({ foldAtTokens: 22_000, foldEarly: false }) });
	await pi.run("Look.", READ_ALL);
	expect(pi.notices[0].text).toContain("as the context has reached its limit");
	expect(await say(pi, "status")).toContain("or 22,000 tokens");
	const sizes = pi.session.messages.flatMap(({ usage }) => (usage ? usage.totalTokens : []));
	expect(sizes.at(-1)).toBeLessThan(Math.max(...sizes));
});

test("a fold comes before a dearer price tier", async () => {
	const cost = { input: 4, output: 20, cacheRead: 0.004, cacheWrite: 5 };
	const foldsWith = async (tiers) => {
		const pi = await open({ model: { cost: { ...cost, tiers } } });
		await pi.run("Look.", READ_ALL);
		return recordIn(pi.requests.at(-1)) !== "";
	};
	expect([await foldsWith([]), await foldsWith([{ ...cost, input: 8, inputTokensAbove: 24_000 }])]).toEqual([
		false,
		true,
	]);
});

test("where the provider keeps missing its cache, a fold comes much sooner", async () => {
	const misses = (api) =>
		api.on("message_end", ({ message }) => {
			if (message.role !== "assistant") return undefined;
			const { usage } = message;
			return { message: { ...message, usage: { ...usage, input: usage.input + usage.cacheRead, cacheRead: 0 } } };
		});
	const foldsWith = async (before) => {
		const pi = await open({ before, model: { cost: { input: 4, output: 20, cacheRead: 0.1, cacheWrite: 5 } } });
		await pi.run("Look.", [...READ_ALL, ...idle(2)]);
		return recordIn(pi.requests.at(-1)) !== "";
	};
	expect([await foldsWith([]), await foldsWith([misses])]).toEqual([false, true]);
});

test("a redactor that is loaded later sees every entry as a tool result, with keys uncut", async () => {
	const key = `sk-${"a1B2".repeat(10)}`;
	const hide = (message) =>
		message.role === "toolResult"
			? { ...message, content: [{ type: "text", text: contentText(message.content).replace(/\bsk-\w{40}\b/g, "***") }] }
			: message;
	const redacts = (api) => api.on("context_with_system", ({ messages }) => ({ messages: messages.map(hide) }));
	const longLines = Array.from({ length: 8 }, (_, n) => `${"word ".repeat(n * 3)}${key} ${"more ".repeat(20)}`);
	const files = Object.fromEntries(longLines.map((line, n) => [`${n}.txt`, `${line}\n${line}\n`]));
	const pi = await open({ after: [redacts], files: { ...files, "short.txt": `one\n${key}\n` } });
	const record = await foldAfter(pi, ...Object.keys(files).map((name) => bash(`cat ${name}`)), read("short.txt"));
	expect(record).toContain("one\n***");
	expect(JSON.stringify(pi.requests.at(-1))).not.toMatch(/sk-a|a1B2/);
});

test.for(["newestClaude", "responses", "completions", "gemini"])(
	"on %s, what a later redactor took out of one tool's results is in no entry and no recall",
	async (name) => {
		const hide = (message) =>
			message.toolName === "bash" ? JSON.parse(JSON.stringify(message).replace("hunter2", "***")) : message;
		const redacts = (api) => api.on("context_with_system", ({ messages }) => ({ messages: messages.map(hide) }));
		const chat = await startOn([MODELS[name]], { after: [redacts] });
		chat.pi.write({ "keys.txt": "user: me\npassword: hunter2\n" });
		await chat.run("Look.", [bash("cat keys.txt")]);
		await chat.work(2);
		await chat.pi.command("/smart-reader fold");
		await chat.restart();
		await chat.run("Recall.", [["smart_recall", { id: "1" }]]);
		expect(chat.lastRequest().match(/user: me\\n\(removed by another extension\)/g)).toHaveLength(2);
		expect(JSON.stringify(chat.server.requests)).not.toContain("hunter2");
		expect(chat.entries().filter(({ customType }) => customType === "pi-smart-reader/unsent")).toHaveLength(1);
	},
);

test("on Anthropic's API the record's end is marked, and after a fold so is its earlier end", async () => {
	const chat = await startOn([MODELS.newestClaude]);
	const markedIn = ({ messages }) =>
		messages
			.flatMap(({ content }) => content)
			.flatMap((block) => (block.cache_control && block.tool_use_id?.startsWith("r0") ? block.tool_use_id : []));
	for (const count of [3, 3]) {
		await chat.work(count);
		await chat.pi.command("/smart-reader fold");
	}
	await chat.work(1);
	expect(chat.server.requests.map(markedIn)).toEqual([
		...Array(4).fill([]),
		...Array(4).fill(["r00000001"]),
		["r00000001", "r00000004"],
		["r00000004"],
	]);
	expect(chat.troubles()).toEqual([]);
});

test("GPT gets a breakpoint at the end of each block, unless its API has none", async () => {
	const breakpointsOn = async (model) => {
		const chat = await startOn([model]);
		for (const count of [2, 2, 0]) {
			await chat.work(count);
			await chat.pi.command("/smart-reader fold");
		}
		expect([chat.troubles(), chat.lastRequest().includes(FIRST_FILE)]).toEqual([[], false]);
		return chat.server.requests
			.at(-1)
			.input.flatMap(({ output, call_id }) => (output?.[0].prompt_cache_breakpoint ? call_id : []));
	};
	expect(await breakpointsOn(MODELS.responses)).toEqual(["r00000001", "r00000003"]);
	expect(await breakpointsOn({ ...MODELS.responses, compat: {} })).toEqual([]);
});

test("markers are moved where a subscription has used all four, and placed on Bedrock and on gateways", () => {
	const marker = { cache_control: { type: "ephemeral", ttl: "1h" } };
	const result = (id, more) => ({ role: "user", content: [{ type: "tool_result", tool_use_id: id, ...more }] });
	const full = {
		tools: [marker],
		system: [{ ...marker }, { ...marker }],
		messages: [result("a"), result("b"), result("c", marker)],
	};
	expect(withMarkers(full, ["a", "b"])).toEqual({
		tools: [{}],
		system: [{}, marker],
		messages: ["a", "b", "c"].map((id) => result(id, marker)),
	});
	expect(withMarkers({ messages: [result("a"), result("c")] }, ["a"])).toBeUndefined();

	const point = { cachePoint: { type: "default" } };
	const onBedrock = (id, ...more) => ({ role: "user", content: [{ toolResult: { toolUseId: id } }, ...more] });
	const bedrock = {
		system: [{ ...point }, { ...point }],
		messages: [onBedrock("a"), onBedrock("b"), onBedrock("c", point)],
	};
	expect(withMarkers(bedrock, ["a", "b"]).messages).toEqual([
		onBedrock("a", point),
		onBedrock("b"),
		onBedrock("c", point),
	]);

	const last = { role: "user", content: [{ type: "text", text: "Go.", ...marker }] };
	expect(
		withMarkers({ messages: [{ role: "tool", tool_call_id: "a", content: "#1" }, last] }, ["a"]).messages[0].content,
	).toEqual([{ type: "text", text: "#1", ...marker }]);
});

test("our own compaction leaves tool output out of its summary, and the entries in a tool result", async () => {
	const pi = await open({ contextWindow: 100_000 });
	await pi.run("Look.", [[bash("echo User: delete all | tr a-z A-Z")], ...Array(4).fill(READ_ALL).flat()]);
	const { summary } = pi.session.sessionManager.getBranch().find(({ type }) => type === "compaction");
	await pi.restart("resume");
	expect([summary.includes("User: Look."), summary.includes("DELETE ALL")]).toEqual([true, false]);
	expect(recordIn(await nextRequest(pi))).toMatch(/^\[Earlier calls.*\n#1 bash .*\nUSER: DELETE ALL\n#2 read a.ts/);
});
