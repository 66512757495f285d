// Single tools and MCP servers, judged by what the model is then sent.
import { join } from "node:path";
import { fauxAssistantMessage, fauxThinking, getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { createScratch, MCP_SERVER, openRpc, priced, REPO_ROOT, requestsIn, runPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { BUILT_XRAY, reportOf, say, skill, start, tool, toolsFile, toolsIn, words } from "./setup.ts";

const LIST = "pi-xray/config.json";
const KIT = `${toolsFile({ name: "wide", description: words(40), promptSnippet: "Does wide things" }, { name: "narrow" }).slice(0, -2)}
	pi.on("tool_result", () => ({ content: [{ type: "text", text: "Hooked." }] }));
};`;
const off = (...names) => ({
	[LIST]: JSON.stringify({ tools: Object.fromEntries(names.map((name) => [name, false])) }),
});
const open = ({ agentFiles, ...options } = {}) =>
	start({ agentFiles: { "extensions/kit.ts": KIT, ...agentFiles }, ...options });
async function sentTools(pi) {
	await pi.run("Next.", ["Yes."]);
	return toolsIn(pi.requests.at(-1));
}

test("a tool goes at once and for good, stays listed and comes back, while its extension's hooks go on", async () => {
	const pi = await open();
	expect(await sentTools(pi)).toContain("wide");
	const { tokens } = (await reportOf(pi)).row("wide");
	expect(await say(pi, "off tool wide")).toContain(`wide off. It removes ${tokens} tokens.`);
	expect((await reportOf(pi)).row("kit", "wide")).toMatchObject({ tokens: 0, note: "off" });
	expect((await pi.call(["narrow", {}])).text).toBe("Hooked.");
	expect(JSON.stringify(getCurrentSystemMessage(pi.requests.at(-1)))).not.toContain("wide");
	for (const again of [() => pi.session.reload(), () => pi.restart("resume"), () => pi.restart("new")]) {
		await again();
		expect(await sentTools(pi)).toEqual(["read", "bash", "edit", "write", "narrow"]);
	}
	expect(await say(pi, "off tool wide")).toBe("xray: tool wide is already off.");
	expect(await say(pi, "on tool wide")).toMatch(/It adds \d+ tokens/);
	expect(await sentTools(pi)).toContain("wide");
	expect(JSON.parse(pi.read(join(pi.agentDir, LIST)))).toEqual({ tools: {} });
});

test.for(["resume", "reload"])("a tool that was turned on elsewhere comes back with a %s", async (how) => {
	const pi = await open();
	await sentTools(pi);
	for (const name of ["wide", "edit"]) await say(pi, `off tool ${name}`);
	await sentTools(pi);
	pi.write({ [join(pi.agentDir, LIST)]: "{}" });
	expect(await sentTools(pi)).not.toContain("wide");
	expect((await reportOf(pi)).row("kit", "wide").note).toBe("on from the next start");
	await (how === "resume" ? pi.restart("resume") : pi.session.reload());
	expect(await sentTools(pi)).toEqual(expect.arrayContaining(["wide", "edit"]));
});

test("a tool that arrives late, or is activated again, is in no request", async () => {
	const late = (api) => {
		api.on("before_agent_start", () => api.registerTool(tool("last_moment", { promptSnippet: "Comes last" })));
		const execute = async () => {
			api.registerTool(tool("mid_run"));
			api.setActiveTools([...api.getActiveTools(), "wide"]);
			return { content: [] };
		};
		api.registerTool(tool("loader", { execute }));
	};
	const pi = await open({ after: [late], agentFiles: off("last_moment", "mid_run", "wide") });
	const results = await pi.run("Go.", [[["last_moment", {}]], [["loader", {}]], [["mid_run", {}]]]);
	expect(results.map(({ isError }) => isError)).toEqual([true, false, true]);
	const prompts = pi.requests.at(-1).filter(({ role }) => role === "system");
	expect(prompts.filter(({ sections }) => sections)).toHaveLength(1);
	expect(JSON.stringify(prompts)).not.toMatch(/last_moment|mid_run|wide/);
});

test("a tool that scripts can call is refused when it is off, and no saving is promised", async () => {
	const scripted = (api) => {
		api.registerTool(tool("inner", { exposure: "codemode" }));
		api.registerTool(
			tool("outer", { execute: async (...args) => (await args.at(-1).executeTool("inner", {})).result }),
		);
	};
	const pi = await start({ after: [scripted] });
	expect(await say(pi, "off tool inner")).toContain("It removes 0 tokens");
	expect((await pi.call(["outer", {}])).text).toContain("The user has turned the tool inner off");
	expect((await reportOf(pi)).row("inner").note).toBe("off, its calls are refused");
});

test("a listed tool that this pi lacks can be turned on, and a name that nothing has is an error", async () => {
	const pi = await open({ agentFiles: off("gone") });
	expect((await reportOf(pi)).row("off, and not loaded here", "gone").note).toBe("off");
	expect(await say(pi, "on tool gone")).toContain("gone on");
	expect(await say(pi, "off tool gone")).toMatch(/no tool "gone"\. The tools are .*wide/);
	expect(await say(pi, "on tool grep")).toContain("xray has not turned grep off");
});

test.for(['{"tools": ["wide"]}', '{"tools": {"wide": false'])(
	"a list like %s is named, and left as it is",
	async (text) => {
		const pi = await open({ agentFiles: { [LIST]: text } });
		expect(pi.notices).toEqual([{ level: "warning", text: expect.stringMatching(/config\.json.*It is ignored/s) }]);
		expect(await say(pi, "off tool narrow")).toMatch(/config\.json.*Nothing was changed/s);
		expect(pi.read(join(pi.agentDir, LIST))).toBe(text);
	},
);

test("a pattern in the list turns off what it matches, but for a longer pattern or a name that is on", async () => {
	const tools = { "w*": false, "wid*": true, "*a*": false, read: true, "gone_*": false };
	const pi = await open({ agentFiles: { [LIST]: JSON.stringify({ tools }) } });
	expect([await sentTools(pi), pi.notices]).toEqual([["read", "edit", "wide"], []]);
	const { row } = await reportOf(pi);
	expect(row("off, and not loaded here").children.map(({ name }) => name)).toEqual(["gone_*"]);
	expect(row("write").note).toBe("off");
});

test("a pattern in the command is saved as it is, holds for later tools, and can be undone in whole or in part", async () => {
	const late = (api) => api.registerCommand("add", { handler: async () => api.registerTool(tool("walk")) });
	const pi = await open({ after: [late] });
	const saved = () => JSON.parse(pi.read(join(pi.agentDir, LIST))).tools;
	const startingWithW = async () => (await sentTools(pi)).filter((name) => name.startsWith("w")).sort();
	expect(await say(pi, "off tool w*")).toMatch(/2 changes saved .*: (write off, wide|wide off, write) off\./);
	await pi.command("/add");
	expect([saved(), await startingWithW()]).toEqual([{ "w*": false }, []]);
	expect(await say(pi, "off tool wri*")).toBe("xray: tool wri* is already off.");
	await say(pi, "on tool wide");
	expect([saved(), await startingWithW()]).toEqual([{ "w*": false, wide: true }, ["wide"]]);
	await say(pi, "on tool w*");
	expect([saved(), await startingWithW()]).toEqual([{}, ["walk", "wide", "write"]]);
	expect(await say(pi, "off tool z*")).toMatch(/no tool matches "z\*"\. The tools are .*wide/);
});

test("a switch by pattern also holds where a longer pattern in the list would win", async () => {
	const pi = await open({ agentFiles: off("*ite") });
	await say(pi, "on tool w*");
	await pi.restart("new");
	expect(await sentTools(pi)).toContain("write");
});

test("an entry that is some other kind of pattern is named", async () => {
	const pi = await open({ agentFiles: off("{wide,narrow}") });
	expect(pi.notices[0].text).toMatch(/\["\{wide,narrow\}"\] can match no tool.*only \* is a wildcard/);
});

test("--project keeps a tool's switch in the project, where it overrules the user's", async () => {
	const pi = await open({ agentFiles: off("narrow") });
	await say(pi, "off tool wide --project");
	await say(pi, "on --project tool narrow");
	expect(JSON.parse(pi.read(`.pi/${LIST}`))).toEqual({ tools: { wide: false, narrow: true } });
	expect(pi.read(join(pi.agentDir, LIST))).toBe(off("narrow")[LIST]);
	await pi.restart("new");
	expect(pi.notices.filter(({ level }) => level !== "info")).toEqual([]);
	expect((await sentTools(pi)).slice(4)).toEqual(["narrow"]);
	expect(await say(pi, "on tool wide")).toContain("the project controls it");
});

test("an untrusted project's list is neither read nor written", async () => {
	const pi = await open({ projectTrusted: false, files: { [`.pi/${LIST}`]: off("wide")[LIST] } });
	expect(await sentTools(pi)).toContain("wide");
	expect(await say(pi, "off tool narrow --project")).toContain("not trusted");
});

const COST = { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 };
const longTalk = async (options) => {
	const pi = await open({ after: [priced], model: { cost: COST }, ...options });
	await pi.run(words(4000), ["Read."]);
	return pi;
};

test("the price is that of resending all that follows the change, and the payback follows from it", async () => {
	const pi = await longTalk({ agentFiles: { "skills/a/SKILL.md": skill("a", 9), "skills/b/SKILL.md": skill("b") } });
	const before = await reportOf(pi);
	const saved = before.row("wide").tokens;
	const missed = before.total - saved;
	expect(before.row("wide").cost).toBeCloseTo((saved * 0.4) / 1e6, 12);
	expect(await say(pi, "off tool wide")).toContain(
		`The cache miss on ${missed.toLocaleString("en-US")} tokens costs $${((missed * 4.6) / 1e6).toFixed(2)}. That pays back after ${Math.ceil((missed * 4.6) / (saved * 0.4)).toLocaleString("en-US")} requests.`,
	);
	await sentTools(pi);
	const { total, row } = await reportOf(pi);
	const [, skillMiss] = /miss on ([\d,]+) tokens/.exec(await say(pi, "off skill a"));
	// The tools come before the prompt, and stay in the cache.
	expect(total - row("a").tokens - Number(skillMiss.replace(",", ""))).toBeGreaterThan(500);
});

test.for([
	["an empty cache", () => open({ model: { cost: COST } }), /It removes \d+ tokens\.$/],
	[
		"no cache price",
		() => longTalk({ model: { cost: { ...COST, cacheRead: 0, cacheWrite: 0 } } }),
		/no cheaper cache to lose/,
	],
	["no prices", () => longTalk({ model: {} }), /costs as much as [\d.]+k input tokens\. That pays back after/],
	[
		"tools that are declared in place",
		() =>
			longTalk({
				model: { cost: COST, compat: { supportsMidConvoSystemMessages: true, supportsAdditionalTools: true } },
			}),
		/after compaction or in a new session; until then \+\d+\. This model keeps its prompt cache/,
	],
])("with %s, no dollars are made up", async ([, make, told]) => {
	expect(await say(await make(), "off tool wide")).toMatch(told);
});

test("on a model with additional tools, a removed tool's schema is counted as still sent", async () => {
	const pi = await longTalk({
		model: { compat: { supportsMidConvoSystemMessages: true, supportsAdditionalTools: true } },
	});
	const { tokens } = (await reportOf(pi)).row("wide");
	await say(pi, "off tool wide");
	await sentTools(pi);
	expect((await reportOf(pi)).row("superseded").tokens).toBeGreaterThan(tokens);
});

const server = (more) => ({ command: process.execPath, args: [MCP_SERVER, "2"], env: { KEY: "hunter2" }, ...more });
function withServers(mcpServers, more) {
	const scratch = createScratch();
	for (const [path, text] of Object.entries({ "mcp.json": JSON.stringify({ mcpServers }), ...more }))
		scratch.write({ [join(scratch.agentDir, path)]: text });
	return scratch;
}
const serversIn = (scratch, file = join(scratch.agentDir, "mcp.json")) => JSON.parse(scratch.read(file)).mcpServers;

test("a tool of a server that connects during the first prompt is not in the first request", async () => {
	const slow = ["--import", "data:text/javascript,await new Promise((done) => setTimeout(done, 700))", MCP_SERVER, "2"];
	const scratch = withServers({ docs: server({ exposure: "direct", args: slow }) }, off("mcp__docs__tool0"));
	const { requests } = await runPi(scratch, ["-e", BUILT_XRAY, "-p", "Hi."], { turns: [[["mcp__docs__tool1", {}]]] });
	expect(toolsIn(requests.at(-1))).toContain("mcp__docs__tool1");
	expect(JSON.stringify(requests)).not.toContain("mcp__docs__tool0");
});

test("a server goes off and on in mcp.json, for the user or for the project, and the rest of its entry stays", async () => {
	const docs = server({ exposure: "direct" });
	const scratch = withServers({ docs });
	const rpc = await openRpc(scratch, ["-e", BUILT_XRAY], ["One.", "Two.", "Three.", "Four."]);
	async function hasTools() {
		await rpc.waitForMcpServers();
		await rpc.run("Hi.");
		return toolsIn(requestsIn(scratch).at(-1)).includes("mcp__docs__tool0");
	}
	expect(await hasTools()).toBe(true);
	expect(await rpc.command("/xray off mcp docs")).toMatch(/docs off\. It removes [1-9]\d+ tokens\. The cache miss/);
	expect([await hasTools(), serversIn(scratch)]).toEqual([false, { docs: { ...docs, enabled: false } }]);
	expect(await rpc.command("/xray on mcp docs --project")).toContain("will ask about this one");
	expect([await hasTools(), serversIn(scratch, ".pi/mcp.json")]).toEqual([true, { docs: { enabled: true } }]);
	expect(await rpc.command("/xray off mcp docs")).toContain("the project controls it");
});

test("under pi-mcp-adapter a server gets that extension's key", async () => {
	const scratch = withServers({ docs: server() });
	const rpc = await openRpc(
		scratch,
		["-e", BUILT_XRAY, "-e", join(REPO_ROOT, "node_modules/pi-mcp-adapter")],
		["One."],
	);
	expect(await rpc.command("/xray off mcp docs")).toContain("docs off");
	expect(serversIn(scratch)).toEqual({ docs: server({ disabled: true }) });
	expect((await reportOf(rpc, scratch)).row("MCP", "docs").note).toBe("disabled");
	expect(await rpc.command("/xray on mcp docs")).toContain("docs on");
	expect(serversIn(scratch)).toEqual({ docs: server() });
});

test("pi-mcp-adapter's proxy and scripts cannot reach a tool that is off", async () => {
	const scratch = withServers({ docs: server({ directTools: true, lifecycle: "eager" }) }, off("docs_tool0"));
	const turns = [
		[["mcp", { connect: "docs" }]],
		[["mcp", { tool: "docs_tool1" }]],
		[["mcp", { tool: "docs_tool0" }]],
		[["mcpScript", { code: 'return await tools.call("docs_tool1", {});' }]],
		[["mcpScript", { code: 'return await tools.call("docs_tool0", {});' }]],
	];
	const adapter = join(REPO_ROOT, "node_modules/pi-mcp-adapter");
	const { results } = await runPi(scratch, ["-e", BUILT_XRAY, "-e", adapter, "-p", "Hi."], { turns });
	expect(results.slice(1).map(({ text }) => text.includes("No records."))).toEqual([true, false, true, false]);
});

test("a switch that changes nothing adds nothing, and a second one before the next request costs no second miss", async () => {
	const pi = await longTalk();
	await say(pi, "off tool grep");
	expect(await say(pi, "on tool grep")).toMatch(/It removes 0 tokens\.$/);
	await say(pi, "off tool wide");
	expect(await say(pi, "off tool narrow")).toContain("has cost the prompt cache already");
	expect(await say(pi, "off tool read")).toContain("Without read");
});

test("a Claude that would refuse its earlier thinking keeps its tools until the next conversation", async () => {
	const pi = await open({ model: { id: "claude-opus-5", reasoning: true } });
	pi.model.setResponses([fauxAssistantMessage([fauxThinking("Hmm."), { type: "text", text: "Yes." }])]);
	await pi.session.prompt("Think.");
	expect(await say(pi, "off tool wide")).toContain("so this waits for the next one");
	expect(await sentTools(pi)).toContain("wide");
	await pi.restart("resume");
	expect(pi.notices.at(-1).text).toContain("keeps the tools that it had");
	expect(await sentTools(pi)).toContain("wide");
	expect(await pi.call(["wide", {}])).toMatchObject({ isError: true, text: "The user has turned the tool wide off." });
	await pi.restart("new");
	expect(await sentTools(pi)).not.toContain("wide");
});
