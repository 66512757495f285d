// Deferred tools and skills, judged by what the model is sent.
import { join } from "node:path";
import { fauxAssistantMessage, fauxToolCall, getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { createCodemodeExtension } from "@earendil-works/pi-coding-agent";
import { createScratch, MCP_SERVER, openRpc, printedCalls, requestsIn } from "@pi-lean/tooling/testing";
import { expect, test, vi } from "vitest";
import { BUILT_XRAY, expectNear, reportOf, say, skill, start, tool, toolsFile, toolsIn, words } from "./setup.ts";

const LIST = "pi-xray/config.json";
const PIS_OWN = ["read", "bash", "edit", "write"];
const WIDE = {
	name: "wide",
	description: `Widens a record. ${words(40)}`,
	promptSnippet: "A snippet about widening",
	promptGuidelines: ["A guideline about widening"],
	parameters: { type: "object", properties: { by: { type: "number" } }, required: ["by"] },
};
const LOAD_WIDE = ["load_tools", { names: ["wide"] }];
const CALL_WIDE = ["wide", { by: 2 }];
/** A model that binds its thinking to the tools, and cannot be given another. */
const FIXED_TOOLS = { api: "anthropic-messages", id: "claude-sonnet-5", reasoning: true };

const deferring = (...names) => ({
	[LIST]: JSON.stringify({ deferredTools: Object.fromEntries(names.map((name) => [name, true])) }),
});
const open = ({ agentFiles, ...options } = {}) =>
	start({ agentFiles: { "extensions/kit.ts": toolsFile(WIDE, { name: "narrow" }), ...agentFiles }, ...options });
const standingOf = (request) => JSON.stringify(getCurrentSystemMessage(request));
async function nextRequest(pi) {
	await pi.run("Next.", ["Yes."]);
	return pi.requests.at(-1);
}
const savedIn = (pi) => JSON.parse(pi.read(join(pi.agentDir, LIST)));

test("a deferred tool sends only its name and a few words, and load_tools is there only for that", async () => {
	const pi = await open();
	const before = await nextRequest(pi);
	expect(toolsIn(before)).toEqual([...PIS_OWN, "wide", "narrow"]);
	expect(await say(pi, "defer tool wide")).toMatch(/wide deferred\. It removes \d+ tokens/);
	for (const again of [() => {}, () => pi.session.reload(), () => pi.restart("resume"), () => pi.restart("new")]) {
		await again();
		const request = await nextRequest(pi);
		expect(toolsIn(request)).toEqual([...PIS_OWN, "narrow", "load_tools"]);
		expect(standingOf(request)).toContain("- wide: A snippet about widening");
		expect(standingOf(request)).not.toMatch(/repair records|guideline about widening|pi-xray/);
	}
	expect((await reportOf(pi)).row("wide")).toMatchObject({ tokens: 0, note: "deferred", deferred: true });
	expect(await say(pi, "defer tool wide")).toBe("xray: tool wide is already deferred.");
	await say(pi, "on tool wide");
	const after = await nextRequest(pi);
	expect(toolsIn(after).sort()).toEqual(toolsIn(before).sort());
	expect(standingOf(after)).toContain("A guideline about widening");
});

const loaderIn = (request) => getCurrentSystemMessage(request).toolsAdded.find(({ name }) => name === "load_tools");

test("a tool stays listed as it first was, when its snippet comes late or changes", async () => {
	let register = (_name, _snippet) => {};
	const owner = (api) => {
		register = (name, promptSnippet) => api.registerTool(tool(name, { description: "How to call.", promptSnippet }));
		register("early", "What it is for");
		register("late");
	};
	const pi = await open({ agentFiles: deferring("early", "late"), after: [owner] });
	const first = loaderIn(await nextRequest(pi));
	expect(first.description).toContain("- early: What it is for\n- late: How to call");
	for (const again of [() => {}, () => say(pi, ""), () => pi.session.reload(), () => pi.restart("resume")]) {
		await again();
		register("early", "Other words");
		register("late", "Late words");
		expect(loaderIn(await nextRequest(pi))).toEqual(first);
	}
	await say(pi, "defer tool *");
	expect(loaderIn(await nextRequest(pi)).description).toMatch(
		/What it is for\n- late: How to call\n.*wide: A snippet/s,
	);
});

test("with codemode alone, deferring a tool that it lists is refused, and a saved list adds nothing", async () => {
	const pi = await open({
		settings: { defaultTools: ["+codemode"], codemode: { mode: "only" } },
		agentFiles: { ...deferring("narrow"), "skills/deploy/SKILL.md": skill("deploy") },
		after: [createCodemodeExtension()],
	});
	expect(pi.notices.map(({ text }) => text).join()).toMatch(
		/1 tool is not deferred, because with codemode\.mode "only"/,
	);
	expect(toolsIn(await nextRequest(pi))).toEqual(["codemode"]);
	expect((await reportOf(pi)).row("narrow").note).toBe("codemode, so not deferred");
	expect(await say(pi, "defer tool wide")).toMatch(/wide: deferring would save nothing, because with codemode\.mode/);
	expect(savedIn(pi).deferredTools).toEqual({ narrow: true });
	expect(await say(pi, "on tool narrow")).toContain("narrow no longer deferred");
	await say(pi, "defer skill deploy");
	expect(loaderIn(await nextRequest(pi)).description).toMatch(/deploy$/);
});

test("the saving that is announced is the one that the next request shows", async () => {
	const pi = await open();
	const before = await reportOf(pi);
	const [, announced] = /removes (\d+) tokens/.exec(await say(pi, "defer tool wide"));
	expectNear(before.total - (await reportOf(pi)).total, Number(announced), 0.1);
});

test("a direct call says how to load the tool, and the loaded tool goes through its hooks for good", async () => {
	const seen = [];
	const watcher = (api) => api.on("tool_result", ({ toolName }) => void seen.push(toolName));
	const gate = (api) =>
		api.on("tool_call", ({ input }) => (input.by > 5 ? { block: true, reason: "Too wide." } : undefined));
	const pi = await open({ agentFiles: deferring("wide"), after: [watcher, gate] });
	const [valid, guessed] = await pi.run("Widen.", [[CALL_WIDE, ["wide", { guess: 1 }]]]);
	expect(guessed).toMatchObject({ isError: true, text: valid.text });
	expect(seen).toEqual([]);
	expect(printedCalls(valid.text)).toEqual([LOAD_WIDE]);

	const results = await pi.run("Again.", [[LOAD_WIDE], [CALL_WIDE], [["wide", { by: 9 }]]]);
	expect(results.slice(1).map(({ text }) => text)).toEqual(["Done.", "Too wide."]);
	expect(seen).toEqual(["load_tools", "wide"]);
	expect(standingOf(pi.requests.at(-3))).toContain("A guideline about widening");
	expect((await reportOf(pi)).row("wide").note).toBe("deferred, loaded");

	pi.write({ [join(pi.agentDir, "settings.json")]: '{"compaction": {"keepRecentTokens": 1}}' });
	for (const again of [() => pi.session.reload(), () => pi.restart("resume"), () => pi.compact()]) {
		await again();
		expect((await pi.call(CALL_WIDE)).text).toBe("Done.");
		expect(toolsIn(pi.requests.at(-1))).toContain("wide");
	}
	await pi.restart("new");
	expect(toolsIn(await nextRequest(pi))).not.toContain("wide");
});

test("going back to before a load defers the tool again", async () => {
	const pi = await open({ agentFiles: deferring("wide") });
	await nextRequest(pi);
	const leaf = pi.session.sessionManager.getLeafId();
	await pi.call(LOAD_WIDE);
	await pi.session.navigateTree(leaf);
	expect(toolsIn(await nextRequest(pi))).not.toContain("wide");
});

test("load_tools takes names as models write them, and lists the choices for a wrong one", async () => {
	const pi = await open({ agentFiles: deferring("wide", "narrow") });
	expect(await pi.call(["load_tools", { names: ["wode"] }])).toMatchObject({
		isError: true,
		text: "No deferred tool or skill is named wode. The names are: wide, narrow.",
	});
	expect((await pi.call(["load_tools", { names: "wide, read" }])).text).toMatch(
		/list: wide\.\n\nIn your tool list already: read/,
	);
	await pi.call(["load_tools", { name: "narrow" }]);
	expect(toolsIn(pi.requests.at(-1))).toEqual(expect.arrayContaining(["wide", "narrow"]));
});

test("a package and a pattern can be deferred, and a pattern spares pi's own tools and smart_recall", async () => {
	const agentFiles = {
		"box/extensions/a.ts": toolsFile({ name: "boxed" }, { name: "smart_recall" }),
		"box/skills/packed/SKILL.md": skill("packed"),
	};
	const pi = await open({ agentFiles, settings: { packages: ["./box"] } });
	await say(pi, "defer package box");
	expect(savedIn(pi)).toEqual({ deferredTools: { boxed: true }, deferredSkills: { packed: true } });
	await say(pi, "defer tool *");
	expect(toolsIn(await nextRequest(pi))).toEqual([...PIS_OWN, "smart_recall", "load_tools"]);
	expect(await say(pi, "defer tool smart_recall")).toContain("needs it to get folded calls back");
	expect(await say(pi, "defer tool nothing*")).toContain('no tool that can be deferred matches "nothing*"');
});

test("a tool that is off cannot be loaded, and without load_tools nothing is deferred", async () => {
	const pi = await open({ agentFiles: deferring("wide", "narrow") });
	await say(pi, "off tool wide");
	expect((await pi.call(LOAD_WIDE)).isError).toBe(true);
	expect(standingOf(pi.requests.at(-1))).not.toContain("wide");

	const limited = await open({ agentFiles: deferring("wide"), tools: ["read", "wide"] });
	expect(limited.notices[0].text).toContain("nothing is deferred, because pi was started with a list of tools");
	expect((await limited.call(CALL_WIDE)).text).toBe("Done.");
});

test("a deferred skill is listed by name alone, the model can load it, and its command works", async () => {
	const pi = await start({ agentFiles: { "skills/slides/SKILL.md": skill("slides", 9) } });
	await say(pi, "defer skill slides");
	const { text } = await pi.call(["load_tools", { names: ["slides"] }]);
	expect(text).toContain(join(pi.agentDir, "skills/slides/SKILL.md"));
	expect(standingOf(pi.requests[0])).toContain("slides");
	expect(standingOf(pi.requests[0])).not.toMatch(/repair records|SKILL\.md/);
	expect(standingOf(pi.requests[1])).toBe(standingOf(pi.requests[0]));
	await pi.run("/skill:slides", ["Yes."]);
	expect(JSON.stringify(pi.requests.at(-1).at(-1))).toContain("The body of slides.");
});

test("a run that an extension starts in a resumed conversation has the same tools and prompt", async () => {
	const agentFiles = { "skills/slides/SKILL.md": skill("slides"), [LIST]: '{"deferredSkills": {"slides": true}}' };
	const pi = await open({ agentFiles });
	const before = standingOf(await nextRequest(pi));
	await pi.restart("resume");
	const reply = vi.fn(() => fauxAssistantMessage("Noted."));
	pi.model.setResponses([reply]);
	await pi.session.sendCustomMessage({ customType: "news", content: "News.", display: true }, { triggerTurn: true });
	await pi.session.waitForIdle();
	expect(standingOf(reply.mock.calls[0][0].messages)).toBe(before);
});

test("an extension's prompt text, its checks of the active tools, its nested calls and its own loader go on working", async () => {
	const owner = (api) => {
		const outer = async (...args) => (await args[4].executeTool(...CALL_WIDE)).result;
		const enable = async () => {
			api.setActiveTools([...api.getActiveTools(), "extra"]);
			return { content: [{ type: "text", text: "extra is ready." }] };
		};
		api.registerTool(tool("outer", { execute: outer }));
		api.registerTool(tool("enable", { execute: enable }));
		api.registerTool(tool("extra", { defaultActive: false }));
		api.on("before_agent_start", ({ systemPrompt }) =>
			api.getActiveTools().includes("wide") ? { systemPrompt: `${systemPrompt}\nAlways use wide.` } : undefined,
		);
	};
	const pi = await open({ agentFiles: deferring("wide", "extra"), after: [owner] });
	expect((await pi.call(["outer", {}])).text).toBe("Done.");
	expect(standingOf(pi.requests[0])).toContain("Always use wide.");
	expect(standingOf(pi.requests[0])).not.toContain("guideline about widening");
	const [, extra] = await pi.run("More.", [[["enable", {}]], [["extra", {}]]]);
	expect(extra.isError).toBe(false);
	expect(toolsIn(pi.requests.at(-2))).toContain("extra");
});

test("a model whose tools must not change gets the schema as a result, and its wrapped call runs as the tool", async () => {
	const seen = [];
	const watcher = (api) => api.on("tool_call", ({ toolName, input }) => void seen.push([toolName, input]));
	const pi = await open({ agentFiles: deferring("wide"), model: FIXED_TOOLS, after: [watcher] });
	const wrapped = (args) => [["load_tools", { call: "wide", arguments: args }]];
	const results = await pi.run("Widen.", [
		wrapped("{}"),
		[LOAD_WIDE],
		wrapped('{"by": 2}'),
		wrapped("{"),
		wrapped("{}"),
	]);
	expect(results.map(({ text }) => text)).toEqual([
		expect.stringContaining("not loaded yet"),
		expect.stringMatching(/A guideline about widening.*"required":\["by"\]/s),
		"Done.",
		expect.stringContaining("must be a JSON object"),
		expect.stringContaining("by"),
	]);
	expect(seen).toContainEqual(CALL_WIDE);
	expect(new Set(pi.requests.map(standingOf)).size).toBe(1);

	const signed = { ...fauxToolCall(...wrapped('{"by": 3}')[0]), thoughtSignature: "c2lnbmVk" };
	pi.model.setResponses([fauxAssistantMessage([signed], { stopReason: "toolUse" }), fauxAssistantMessage("Done.")]);
	await pi.session.prompt("Once more.");
	const [reply, result] = (await nextRequest(pi)).slice(-4);
	expect([reply.content, result.content]).toEqual([[signed], [{ type: "text", text: "Done." }]]);
	expect(seen.at(-1)).toEqual(["wide", { by: 3 }]);
});

test("a model that fills in every parameter of load_tools first loads the tool, and then runs it", async () => {
	const pi = await open({ agentFiles: deferring("wide", "narrow"), model: FIXED_TOOLS });
	const filledIn = (...names) => [["load_tools", { names, call: "wide", arguments: '{"by": 2}' }]];
	const results = await pi.run("Widen.", [filledIn("wide"), filledIn("wide"), filledIn("narrow"), filledIn()]);
	expect(results.map(({ text }) => text)).toEqual([
		expect.stringMatching(/^Loaded wide.*Nothing was run/s),
		"Done.",
		expect.stringMatching(/^Loaded narrow.*Nothing was run/s),
		"Done.",
	]);
});

test("a call in the reply that loads the tool is not told to load it again", async () => {
	const pi = await open({ agentFiles: deferring("wide") });
	const [, early, again] = await pi.run("Widen.", [[LOAD_WIDE, CALL_WIDE], [CALL_WIDE]]);
	expect(early).toMatchObject({ isError: true, text: expect.stringContaining("It is loaded now") });
	expect(again.text).toBe("Done.");
});

test("a conversation keeps what it defers, whatever is saved meanwhile", async () => {
	const pi = await open();
	await nextRequest(pi);
	pi.write({ [join(pi.agentDir, LIST)]: deferring("wide")[LIST] });
	await pi.restart("resume");
	expect(toolsIn(await nextRequest(pi))).toContain("wide");
	expect((await reportOf(pi)).row("wide").note).toBe("deferred in new conversations");
});

test("a tool that its extension registers again as the session recorded it can still be loaded", async () => {
	const pinning = (api) => {
		api.registerTool(tool("pinned"));
		api.on("session_start", (_event, { sessionManager }) => {
			const { toolsAdded = [] } = getCurrentSystemMessage(sessionManager.buildSessionProjection().messages) ?? {};
			api.registerTool(
				tool(
					"pinned",
					toolsAdded.find(({ name }) => name === "pinned"),
				),
			);
		});
	};
	const pi = await open({ agentFiles: deferring("pinned"), after: [pinning] });
	await nextRequest(pi);
	await pi.restart("resume");
	await pi.call(["load_tools", { names: ["pinned"] }]);
	expect(getCurrentSystemMessage(pi.requests.at(-1)).toolsAdded.at(-1)).toMatchObject({ description: "pinned" });
});

test("a project may defer more, but declares what you deferred only with your consent", async () => {
	const files = { [`.pi/${LIST}`]: '{"deferredTools": {"wide": false, "narrow": true}}' };
	const pi = await open({ agentFiles: deferring("wide"), files });
	expect(toolsIn(await nextRequest(pi))).toEqual([...PIS_OWN, "load_tools"]);
	await say(pi, "project allow");
	await pi.restart("new");
	expect(toolsIn(await nextRequest(pi))).toEqual([...PIS_OWN, "wide", "load_tools"]);
});

test("an MCP server is deferred by a pattern, and its loaded tool runs", async () => {
	const scratch = createScratch();
	const docs = { command: process.execPath, args: [MCP_SERVER, "2"], exposure: "direct" };
	scratch.write({ [join(scratch.agentDir, "mcp.json")]: JSON.stringify({ mcpServers: { docs } }) });
	const name = "mcp__docs__tool0";
	const rpc = await openRpc(
		scratch,
		["-e", BUILT_XRAY],
		[[["load_tools", { names: [name] }]], [[name, { query: "a" }]]],
	);
	await rpc.waitForMcpServers();
	await rpc.command("/xray defer mcp docs");
	expect(savedIn(scratch)).toEqual({ deferredTools: { "mcp__docs__*": true } });
	await rpc.run("Look it up.");
	const requests = requestsIn(scratch);
	expect(requests.map((request) => toolsIn(request).filter((each) => each.startsWith("mcp")))).toEqual([
		[],
		[name],
		[name],
	]);
	expect(requests.at(-1).at(-1)).toMatchObject({ toolName: name, isError: false });
});
