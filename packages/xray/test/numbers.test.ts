// The rows against the request that the model received.
import { fauxAssistantMessage, fauxThinking, fauxToolCall, getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { countTokens } from "@pi-lean/tooling/tokens";
import { expect, test } from "vitest";
import { expectNear, flatten, reportOf, skill, start, toolsFile, words } from "./setup.ts";

const PACKAGE = "npm/node_modules/kit";
const TWO_LINES = `${words(10)}\n${words(10)}`;
const agentFiles = {
	[`${PACKAGE}/package.json`]: '{"name": "kit", "version": "1.0.0"}',
	[`${PACKAGE}/skills/big/SKILL.md`]: skill("big", 15),
	[`${PACKAGE}/prompts/review.md`]: words(20),
	"skills/small/SKILL.md": skill("small", 1),
	"skills/quiet/SKILL.md": skill("quiet", 9, "disable-model-invocation: true\n"),
	"extensions/tools.ts": toolsFile(
		{ name: "tiny" },
		{ name: "huge", description: words(300) },
		{ name: "chatty", promptSnippet: words(5).trim(), promptGuidelines: [TWO_LINES] },
		{ name: "echo", promptGuidelines: [TWO_LINES] },
	),
};
/** A test with other files also drops these settings, since pi runs npm to look for a package that is missing. */
const base = { agentFiles, settings: { packages: ["npm:kit"] }, files: { "AGENTS.md": words(100) } };

/** A provider whose tokens are o200k's, times `factor`. */
const countsAs = (factor, requests) => (pi) =>
	pi.on("message_end", ({ message }) => {
		if (message.role !== "assistant") return undefined;
		const texts = requests()
			.at(-1)
			.flatMap(({ content, sections = {}, toolsAdded = [] }) => [
				...(Array.isArray(content) ? content.map((block) => block.text ?? "") : [content]),
				...Object.values(sections),
				...toolsAdded.map((tool) => JSON.stringify(tool)),
			]);
		const input = Math.round(factor * countTokens(texts.join("\n")));
		const usage = { ...message.usage, input, output: 2, cacheRead: 0, cacheWrite: 0, totalTokens: input + 2 };
		return { message: { ...message, usage } };
	});

/** The prompt outweighs what rounding adds to the rows. Otherwise they could pass the total, and all would give way. */
async function answered({ factor = 1, prompt = words(2), after = [], ...options } = {}) {
	const pi = await start({ ...base, after: [...after, countsAs(factor, () => pi.requests)], ...options });
	await pi.run(prompt, ["Hi."]);
	return pi;
}

const sentTo = (pi) => getCurrentSystemMessage(pi.requests.at(-1));
const fixedRows = ({ rows }) => rows.filter(({ name }) => name !== "messages");

test.for([1, 1.4])("each row is what its text costs with a provider that counts %sx o200k", async (factor) => {
	const pi = await answered({ factor });
	const { total, window, estimated, row } = await reportOf(pi);
	const { sections, toolsAdded } = sentTo(pi);
	const schema = (name) => JSON.stringify(toolsAdded.find((tool) => tool.name === name));
	const entry = (name) => new RegExp(`<skill>\\s*<name>${name}<.*?</skill>`, "s").exec(sections.skills)[0];
	const cost = (text) => factor * countTokens(text);
	expect({ total, window, estimated }).toEqual({
		total: pi.session.getContextUsage().tokens,
		window: 200_000,
		estimated: false,
	});
	expectNear(row("agent folder", "tools", "huge").tokens, cost(schema("huge")), 0.1);
	expectNear(row("tiny").tokens, cost(schema("tiny")), 0.3);
	expectNear(row("chatty").tokens, cost(schema("chatty") + words(25)), 0.1);
	expectNear(row("echo").tokens, cost(schema("echo")), 0.3);
	expectNear(row("kit", "big").tokens, cost(entry("big")), 0.1);
	expectNear(row("small").tokens, cost(entry("small")));
	expectNear(row("context files", "AGENTS.md").tokens, cost(words(100)), 0.1);
	expect([row("quiet"), row("review"), row("grep")].map(({ tokens }) => tokens)).toEqual([0, 0, 0]);
	expectNear(row("messages").tokens, cost(words(2)), 0.5);
	expect(row("not attributed")).toBeUndefined();
});

test("400 deferred tools cost nothing, and the text counts them in one line", async () => {
	const deferred = Array.from({ length: 400 }, (_, n) => ({
		name: `t${n}`,
		description: words(3),
		exposure: "deferred",
	}));
	const pi = await answered({ settings: {}, agentFiles: { "extensions/many.ts": toolsFile(...deferred) } });
	expect(JSON.stringify(pi.requests)).not.toContain("t399");
	const { row } = await reportOf(pi);
	expect(row("many")).toMatchObject({ tokens: 0, children: expect.objectContaining({ length: 400 }) });
	expect((await pi.command("/xray"))[0].text).toContain("400 tools that cost nothing");
});

test("a long, CJK or image conversation does not move the other rows", async () => {
	const pi = await answered({ factor: 1.2 });
	const before = await reportOf(pi);
	await pi.run("上下文窗口中的每一个字都要付出代价。".repeat(900), ["好。"]);
	const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
	pi.write({ "dot.png": Buffer.from(png, "base64") });
	await pi.call(["read", { path: "dot.png" }]);
	const after = await reportOf(pi);
	expect(fixedRows(after)).toEqual(fixedRows(before));
	expect(after.row("messages").tokens).toBeGreaterThan(10_000);
});

test("a first request that messages dominate is not calibrated against", async () => {
	const fresh = await reportOf(await start(base));
	const pi = await answered({ prompt: "上下文窗口中的每一个字都要付出代价。".repeat(900), factor: 1.5 });
	expectNear((await reportOf(pi)).row("huge").tokens, fresh.row("huge").tokens, 0);
});

test("messages open by tool and then by call, largest first, as they are after a context edit", async () => {
	const files = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`f${n}.txt`, words(40 * n)]));
	let folds = false;
	const folder = (pi) =>
		pi.on("agent_before_settle", (event, ctx) => {
			const { id } = ctx.sessionManager.getBranch().findLast(({ message }) => message?.toolName === "read");
			const edit = { type: "context_edit", targetId: id, replacement: { content: "Folded." } };
			return folds ? { entries: [...event.entries, edit] } : undefined;
		});
	const pi = await start({ files, after: [folder] });
	const reads = [1, 2, 3, 4, 6].map((n) => ["read", { path: `f${n}.txt` }]);
	await pi.run("Look.", [[["bash", { command: "cat f5.txt" }], ...reads]]);
	const callsIn = ({ row }) =>
		["read calls", "bash calls"].flatMap((tool) => row(tool).children.map(({ name }) => name));
	expect(callsIn(await reportOf(pi))).toEqual([...[6, 4, 3, 2, 1].map((n) => `read f${n}.txt`), "bash cat f5.txt"]);
	folds = true;
	await pi.run("Go on.", ["Done."]);
	const edited = await reportOf(pi);
	expect(callsIn(edited).slice(0, 5)).toEqual([4, 3, 2, 1, 6].map((n) => `read f${n}.txt`));
	expect(edited).toMatchObject({ estimated: true, total: pi.session.getContextUsage().tokens });
});

test("it says estimate before the first reply and after compaction, and is near what is then sent", async () => {
	const settings = { ...base.settings, compaction: { keepRecentTokens: 1 } };
	const pi = await start({ ...base, settings, after: [countsAs(1, () => pi.requests)] });
	const card = async () => (await pi.command("/xray"))[0].text.split("\n")[0];
	expect(await card()).toMatch(/tokens: [\d,]+ \/ 200,000 · [\d.]+% · estimate$/);
	const fresh = await reportOf(pi);
	await pi.run("Hello.", ["Hi."]);
	expect(await card()).not.toContain("estimate");
	const measured = await reportOf(pi);
	expectNear(fresh.total, measured.total, 0.15);
	await pi.run(words(2000), ["Noted."]);
	await pi.run("And?", ["No more."]);
	await pi.compact();
	expect(await card()).toContain("estimate");
	const compacted = await reportOf(pi);
	expect(fixedRows(compacted)).toEqual(fixedRows(measured));
	expect(compacted.row("messages").tokens).toBeLessThan(200);
	expect(JSON.stringify(pi.requests)).not.toMatch(/Context of|"\/xray/);
});

test("after an apply or a reload it shows the next request's total, at the last scale, until the next reply", async () => {
	const pi = await answered({ factor: 1.4 });
	const before = await reportOf(pi);
	const [{ text }] = await pi.command("/xray off extension tools");
	expect(text).toContain(`removes ${before.row("tools").tokens.toLocaleString("en-US")} tokens.`);
	const after = await reportOf(pi);
	expect(after).toMatchObject({ estimated: true, total: before.total - before.row("tools").tokens });
	expect((await pi.command("/xray"))[0].text).toMatch(/^Context of scripted-model, in tokens: ≈[\d,]+ \/ 200,000/);

	await pi.run("Hello.", ["Hi."]);
	expect((await reportOf(pi)).estimated).toBe(false);
	pi.write({ "AGENTS.md": words(300) });
	await pi.session.reload();
	const reloaded = await reportOf(pi);
	expect(reloaded.estimated).toBe(true);
	expectNear(reloaded.row("AGENTS.md").tokens, 3 * before.row("AGENTS.md").tokens, 0.05);
});

test.for([1.02, 1.07, 1.13, 1.21, 1.29, 1.33, 1.47, 1.61])(
	"the total falls by exactly what an extension's rows had, however they round at %sx",
	async (factor) => {
		const pi = await answered({ factor });
		const before = await reportOf(pi);
		await pi.command("/xray off extension tools");
		expect((await reportOf(pi)).total).toBe(before.total - before.row("tools").tokens);
	},
);

test("a resumed conversation has pi's total, unless the configuration has changed since", async () => {
	const pi = await answered();
	const before = await reportOf(pi);
	await pi.restart("resume");
	expect(await reportOf(pi)).toMatchObject({ estimated: false, total: before.total, rows: before.rows });
	pi.write({ [`${pi.agentDir}/settings.json`]: "{}" });
	await pi.restart("resume");
	expect(await reportOf(pi)).toMatchObject({ estimated: true, total: before.total - before.row("kit").tokens });
});

test("on a model that keeps old sections, turning a skill off grows the context until compaction", async () => {
	const settings = { ...base.settings, compaction: { keepRecentTokens: 1 } };
	const pi = await answered({ settings, model: { compat: { supportsMidConvoSystemMessages: true } } });
	const before = await reportOf(pi);
	const oldSection = sentTo(pi).sections.skills;
	const [{ text }] = await pi.command("/xray off skill big");
	const [, growth] = /removes \d+ tokens after compaction or in a new session; until then \+(\d+)/.exec(text);
	const predicted = await reportOf(pi);
	expectNear(predicted.total - before.total, Number(growth), 0.15);
	await pi.run("Hello.", ["Hi."]);
	const after = await reportOf(pi);
	expectNear(after.total - before.total, Number(growth), 0.15);
	expectNear(after.row("superseded").tokens, countTokens(oldSection), 0.15);
	expect(after.row("big").tokens).toBe(0);
	await pi.compact();
	expect((await reportOf(pi)).row("superseded")).toBeUndefined();
});

test("what an extension adds to the prompt in a run has a row of its own, and outlasts a reload", async () => {
	const addsSection = (pi) =>
		pi.on("before_agent_start", ({ systemPromptOptions }) => {
			systemPromptOptions.sections.memory = words(50);
		});
	const appends = (pi) =>
		pi.on("before_agent_start", (event) => ({ systemPrompt: `${event.systemPrompt}\n${words(80)}` }));
	const pi = await answered({ after: [addsSection, appends] });
	const { row, total } = await reportOf(pi);
	expectNear(row("not attributed", "<memory> section").tokens, countTokens(words(50)), 0.1);
	expectNear(row("text that an extension put in the prompt").tokens, countTokens(words(80)), 0.1);
	await pi.command("/xray off skill big");
	expect((await reportOf(pi)).total).toBe(total - row("big").tokens);
});

test("a prompt that an extension replaces outright leaves skills and context files at nothing", async () => {
	const replaces = (pi) => pi.on("before_agent_start", () => ({ systemPrompt: words(60) }));
	const { row } = await reportOf(await answered({ after: [replaces] }));
	expect([row("big").tokens, row("context files"), row("base prompt")]).toEqual([0, undefined, undefined]);
	expectNear(row("not attributed").tokens, countTokens(words(60)), 0.1);
});

test("load warnings mark their rows", async () => {
	const pi = await start({
		settings: { packages: ["npm:absent"] },
		agentFiles: {
			"skills/long/SKILL.md": skill("long", 20),
			"skills/twin/SKILL.md": skill("twin"),
			"prompts/p.md": "a",
		},
		files: { ".pi/skills/other/SKILL.md": skill("twin"), ".pi/prompts/p.md": "b" },
	});
	const warned = flatten((await reportOf(pi)).rows).flatMap(({ name, warnings = [] }) =>
		warnings.map((text) => `${name}: ${text}`),
	);
	expect(warned.sort()).toEqual([
		"absent: it is in the settings but not installed",
		expect.stringMatching(/^long: description exceeds 1024 characters/),
		expect.stringMatching(/^p: name collision: .*project.* is loaded in its place/),
		expect.stringMatching(/^p: name collision: it hides .*agent/),
		expect.stringMatching(/^twin: name collision: .*other.SKILL.md is loaded in its place/),
		expect.stringMatching(/^twin: name collision: it hides .*twin.SKILL.md/),
	]);
});

test("json replaces an earlier report and nothing else, and bad arguments name the usage", async () => {
	const pi = await start({ files: { "notes.md": "Mine." } });
	expect(await pi.command("/xray json notes.md")).toMatchObject([
		{ level: "error", text: expect.stringContaining("not an earlier report") },
	]);
	expect(pi.read("notes.md")).toBe("Mine.");
	await pi.command('/xray json "out/my report.json"');
	expect(JSON.parse(pi.read("out/my report.json")).window).toBe(200_000);
	for (const args of ["json", "off theme dark", "what"])
		expect((await pi.command(`/xray ${args}`))[0].text).toContain("is not a command. Use /xray");
});

test("the last skill takes the words about skills with it", async () => {
	const pi = await answered({ settings: {}, agentFiles: { "skills/only/SKILL.md": skill("only") } });
	const before = await reportOf(pi);
	const [{ text }] = await pi.command("/xray off skill only");
	expect(text).toContain(`removes ${before.total - (await reportOf(pi)).total} tokens.`);
});

test("going back in the tree to before a change shows the next request's total", async () => {
	const pi = await answered();
	const [firstReply, before] = [pi.session.sessionManager.getLeafId(), await reportOf(pi)];
	await pi.command("/xray off extension tools");
	await pi.run("Hello.", ["Hi."]);
	await pi.session.navigateTree(firstReply);
	expect(await reportOf(pi)).toMatchObject({ estimated: true, total: before.total - before.row("tools").tokens });
});

test("a skill that an extension supplies counts for it, and its replacement of read saves nothing", async () => {
	const supplier = `export default (pi) => pi.on("resources_discover", () => ({ skillPaths: ["more"] }));`;
	const pi = await answered({
		settings: {},
		agentFiles: { "extensions/giver.ts": supplier, "extensions/remote.ts": toolsFile({ name: "read" }) },
		files: { "more/given/SKILL.md": skill("given") },
	});
	expect((await reportOf(pi)).row("agent folder", "giver", "given").tokens).toBeGreaterThan(30);
	expect((await pi.command("/xray off extension remote"))[0].text).toContain("removes 0 tokens");
});

test("a call's arguments, result and reasoning are told apart, and another model's reasoning is not counted", async () => {
	const pi = await start();
	const call = fauxToolCall("bash", { command: `seq 2000 # ${words(10)}` });
	const reply = fauxAssistantMessage([fauxThinking(words(40)), { type: "text", text: "Counting." }, call], {
		stopReason: "toolUse",
	});
	pi.model.setResponses([reply, fauxAssistantMessage("Done.")]);
	await pi.session.prompt("Count.");
	const partsOf = async () => (await reportOf(pi)).row("bash calls").children[0];
	const { name, children, call: number } = await partsOf();
	expect([name.slice(0, 13), number]).toEqual(["bash seq 2000", 1]);
	expect(children.map((part) => part.name)).toEqual(["result", "reasoning", "arguments"]);
	expectNear(children[1].tokens / children[2].tokens, 4);
	expect((await reportOf(pi)).row("replies").children.map((each) => each.name)).toEqual(["Counting.", "Done."]);
	await pi.session.setModel({ ...pi.session.model, id: "another" });
	expect((await partsOf()).children.map((part) => part.name)).toEqual(["result", "arguments"]);
});

test("the text lists a tool's largest calls, and counts the others", async () => {
	const pi = await start({ model: { cost: { input: 10, output: 50, cacheRead: 1, cacheWrite: 12 } } });
	await pi.run("Count.", [[1, 2, 3, 4, 5, 6, 7].map((n) => ["bash", { command: `seq ${n}00` }])]);
	const [{ text }] = await pi.command("/xray");
	expect(text).toMatch(/ \$0\.00\d\d +bash calls \(7 calls\)\n.* bash seq 700 \(#7\)\n.* result\n.* arguments\n/);
	expect(text).toMatch(/bash seq 300 .*\n.*\n.*\n.* 2 smaller ones\n/);
});

test.for(["api", "model", "usage"])("a stored reply without %s is measured like any other", async (field) => {
	const pi = await start({ model: { reasoning: true } });
	await pi.run("Hello.", [words(200)]);
	const { sessionFile } = pi.session;
	const entries = pi.read(sessionFile).trim().split("\n").map(JSON.parse);
	delete entries.findLast(({ message }) => message?.role === "assistant").message[field];
	pi.write({ [sessionFile]: `${entries.map((entry) => JSON.stringify(entry)).join("\n")}\n` });
	await pi.restart("resume");
	expect((await reportOf(pi)).total).toBeGreaterThan(200);
});
