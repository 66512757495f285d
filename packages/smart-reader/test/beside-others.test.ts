// Folding beside other packages that rewrite the history, and in a sub-agent whose tools lack smart_recall.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { code, config, FILES, foldAfter, idle, NAMES, open, READ_ALL, recordIn, say } from "./folding-setup.ts";
import { MODELS, startOn } from "./strict-server.ts";

const FOLDS_SOON = config({ foldAtTokens: 20_000 });
const withCommand = 'export default (pi) => pi.registerCommand("other", { handler: async () => {} });';
const work = (pi) => pi.run("Look.", [...READ_ALL, ...idle(5)]);
const toldOf = (pi, words) => pi.notices.filter(({ text }) => text.includes(words));

/** Replaces the results of the first `count` calls in each request. */
const shortens = (count) => (api) =>
	api.on("context", ({ messages }) => {
		const results = messages.filter(({ role }) => role === "toolResult").slice(0, count);
		const content = [{ type: "text", text: "[pruned]" }];
		return { messages: messages.map((message) => (results.includes(message) ? { ...message, content } : message)) };
	});

const PRUNED = [{ type: "text", text: "[pruned]" }];
/** These two prune each result a turn after it was sent whole. */
const prunesLater = (api) =>
	api.on("context_with_system", ({ messages }) => {
		const old = messages.filter(({ role }) => role === "toolResult").slice(0, -1);
		return { messages: messages.map((message) => (old.includes(message) ? { ...message, content: PRUNED } : message)) };
	});
const prunesByEdits = (api) =>
	api.on("turn_end", ({ entries }, { sessionManager }) => {
		const targetId = sessionManager
			.getBranch()
			.filter(({ message }) => message?.role === "toolResult")
			.at(-2)?.id;
		return targetId && { entries: [...entries, { type: "context_edit", targetId, replacement: { content: PRUNED } }] };
	});

describe("beside another package that manages the history", () => {
	test.for([prunesLater, prunesByEdits])("one that prunes in another way is noticed too", async (other) => {
		const chat = await startOn([MODELS.completions], { after: [other] });
		const paths = NAMES.map((name) => `${name}.ts`);
		chat.pi.write(FILES);
		await chat.run(
			"Look.",
			[...paths, ...paths].map((path) => ["read", { path }]),
		);
		expect(toldOf(chat.pi, "another extension also rewrites the history")).toHaveLength(1);
		expect(chat.folds()).toEqual([]);
	});

	test.for([
		["pi-dcp also rewrites the history", { agentFiles: { "extensions/pi-dcp/index.ts": withCommand } }],
		["another extension also rewrites the history", { before: [shortens(5)] }],
		["scripted keeps a history of its own", { model: { api: "claude-bridge" } }],
		["billion-context's proxy also rewrites the history", { model: { baseUrl: "http://localhost/bili/v1" } }],
	])("nothing is folded, and the user is told once, because %s", async ([reason, { agentFiles, ...options }]) => {
		const pi = await open({ agentFiles: { ...FOLDS_SOON, ...agentFiles }, ...options });
		await work(pi);
		await work(pi);
		expect(pi.requests.map(recordIn).join("")).toBe("");
		expect(toldOf(pi, `not folded, because ${reason}`)).toHaveLength(1);
		expect(await say(pi, "status")).toContain(`no new folds, because ${reason}`);
		expect(await foldAfter(pi)).toContain("read j.ts");
	});

	test("an extension that blanks a result or two is no reason to stop", async () => {
		const pi = await open({ agentFiles: FOLDS_SOON, before: [shortens(2)] });
		await work(pi);
		expect(recordIn(pi.requests.at(-1))).toContain("read c.ts");
		expect(toldOf(pi, "not folded")).toEqual([]);
	});
});

describe("in a sub-agent without smart_recall", () => {
	const tools = ["read", "ls", "write"];
	const asSubAgent = { ...FOLDS_SOON, "SYSTEM.md": '<active_agent name="scout"/>\n\nYou look around.' };

	test("old calls are folded, and each call that the record names works through read", async () => {
		const pi = await open({ tools, agentFiles: asSubAgent });
		await work(pi);
		const request = pi.requests.at(-1);
		const record = recordIn(request);
		const calls = request.flatMap(({ role, content }) => (role === "assistant" ? content : []));
		expect(new Set(calls.map(({ name }) => name))).toEqual(new Set(["read", "ls"]));

		const repeated = await pi.call([calls[0].name, calls[0].arguments]);
		expect(repeated.isError).toBe(false);
		expect(record).toContain(repeated.text);
		expect(record).toContain('read {"path":"smart_recall:1"}');
		expect((await pi.call(["read", { path: "smart_recall:1" }])).text).toContain(code("a").trim());
		expect(await pi.call(["read", { path: "smart_recall:999" }])).toMatchObject({
			isError: true,
			text: expect.stringContaining("999"),
		});
	});

	test("a long call comes in pages", async () => {
		const pi = await open({ tools, agentFiles: asSubAgent });
		const content = Array.from({ length: 3000 }, (_, row) => `row ${row} of the long notes\n`).join("");
		await pi.call(["write", { path: "notes.txt", content }]);
		const first = await pi.call(["read", { path: "smart_recall:1" }]);
		expect(first.text).toContain('next: read {"path":"smart_recall:1/2"}');
		expect((await pi.call(["read", { path: "smart_recall:1/2" }])).text).toContain("row 2500 of");
	});

	test("outside a sub-agent, a list of tools without smart_recall means no folds and no recall", async () => {
		const pi = await open({ tools, agentFiles: FOLDS_SOON });
		await work(pi);
		expect(pi.requests.map(recordIn).join("")).toBe("");
		expect((await pi.call(["read", { path: "smart_recall:1" }])).isError).toBe(true);
	});
});

describe("/smart-reader sub-agents", () => {
	const installed = { "extensions/pi-subagents/index.ts": withCommand };

	test("writes and removes its entry, and keeps the other settings", async () => {
		const settings = { theme: "light", subagents: { defaultModel: "x", defaultSubagentOnlyExtensions: ["/other.ts"] } };
		const pi = await open({ agentFiles: { ...installed, "settings.json": JSON.stringify(settings) } });
		const saved = () => JSON.parse(pi.read(join(pi.agentDir, "settings.json")));
		expect(await say(pi, "status")).toContain("/smart-reader sub-agents on adds this package to subagents.default");
		await say(pi, "sub-agents on");
		await say(pi, "sub-agents on");
		expect(saved().subagents.defaultSubagentOnlyExtensions).toEqual(["/other.ts", expect.any(String)]);
		expect(await say(pi, "status")).toContain("Sub-agents: they get outlines and folds too");
		await say(pi, "sub-agents off");
		expect(saved()).toMatchObject(settings);
	});

	test.for([
		["on", {}, "pi-subagents is not installed"],
		["yes", installed, 'takes on or off, not "yes"'],
		[
			"on",
			{ ...installed, "settings.json": '{"subagents": {"defaultSubagentOnlyExtensions": "a"}}' },
			"must be a list",
		],
	])("refuses %s with the cause", async ([word, agentFiles, cause]) => {
		expect(await say(await open({ agentFiles }), `sub-agents ${word}`)).toContain(cause);
	});
});
