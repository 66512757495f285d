// Each way of using something, and what the log then holds.
import { linkSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import {
	createScratch,
	MCP_SERVER,
	openRpc,
	openTerminal,
	PATIENCE_MS,
	REPO_ROOT,
	runPi,
	skill,
	toolsFile,
} from "@pi-lean/tooling/testing";
import { expect, test, vi } from "vitest";
import { ago, BUILT, commandFile, jsonLines, logOf, recordsIn, reportOf, start, usesIn } from "./setup.ts";

const read = (path, more) => ["read", { path, ...more }];
const AGENT_FILES = {
	"extensions/greeter.ts": commandFile("greet"),
	"extensions/mine.ts": toolsFile({ name: "mine_tool" }),
	"skills/folder/SKILL.md": skill("deploy"),
	"prompts/fix.md": "Fix $1.",
};
const inAgentDir = (scratch, files) =>
	scratch.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [join(scratch.agentDir, path), text])));

test("a tool's line has its outcome, time and size, and nothing of its arguments or result", async () => {
	const guard = (pi) => pi.on("tool_call", ({ toolName }) => (toolName === "write" ? { block: true } : undefined));
	const pi = await start({ before: [guard], agentFiles: AGENT_FILES, files: { "secret.txt": "hunter2 ".repeat(500) } });
	const calls = [
		read("secret.txt"),
		read("gone"),
		["write", { path: "a", content: "hunter2" }],
		["read", {}],
		["nope", {}],
		["mine_tool", {}],
	];
	await pi.run(
		"My prompt.",
		calls.map((call) => [call]),
	);
	expect(usesIn(pi)).toEqual([
		"tool read",
		"tool read error",
		"tool write blocked",
		"tool read invalid",
		"tool nope invalid",
		"tool mine_tool of mine",
	]);
	expect(recordsIn(pi)[1]).toEqual({
		ts: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
		kind: "tool",
		name: "read",
		id: expect.any(String),
		outcome: "ok",
		ms: expect.any(Number),
		tokens: 1000,
		session: pi.session.sessionId,
	});
	expect(pi.read(logOf(pi))).not.toMatch(/hunter2|secret|My prompt/);
});

test("a skill counts when it is read by any path, from each of pi's folders", async () => {
	const pi = await start({
		agentFiles: {
			...AGENT_FILES,
			"../home/.agents/skills/b/SKILL.md": skill("b"),
			"kit/skills/e/SKILL.md": skill("e"),
			"settings.json": '{"packages": ["./kit"]}',
		},
		files: { ".pi/skills/c/SKILL.md": skill("c"), ".agents/skills/d/SKILL.md": skill("d"), "SKILL.md": "Not one." },
	});
	symlinkSync(join(pi.agentDir, "skills/folder"), join(pi.cwd, "link"), "junction");
	const paths = [
		"link/SKILL.md",
		"~/.agents/skills/b/SKILL.md",
		"./.pi/skills/../skills/c/SKILL.md",
		"./.agents/skills/d/SKILL.md",
		"../agent/kit/skills/e/SKILL.md",
		"SKILL.md",
	];
	await pi.run("Look.", [...paths.map((path) => [read(path)]), [read(paths[0], { offset: 3 })]]);
	await pi.run("/skill:deploy now", ["Done."]);
	expect(usesIn(pi).filter((use) => use.startsWith("skill"))).toEqual([
		"skill deploy",
		"skill b",
		"skill c",
		"skill d",
		"skill e of kit",
		"skill deploy",
	]);
	const { resources } = await reportOf(pi);
	expect(
		resources
			.filter(({ kind }) => kind === "skill")
			.map(({ name, uses }) => `${name} ${uses}`)
			.sort(),
	).toEqual(["b 1", "c 1", "d 1", "deploy 2", "e 1"]);
});

test("our readers' own reads are no uses of read, and a skill that bulk_read opens is used once", async () => {
	const packages = ["bulk-read", "smart-reader"].map((name) => join(REPO_ROOT, "packages", name));
	const pi = await start({ packages, agentFiles: AGENT_FILES, files: { "a.ts": "const a = 1;" } });
	await pi.run("Look.", [
		[["bulk_read", { paths: ["../agent/skills/folder/SKILL.md", "a.ts"] }]],
		[["smart_read", { path: "a.ts" }]],
		[["bulk_read", {}]],
	]);
	const expected = [
		"tool bulk_read of pi-bulk-read",
		"skill deploy",
		"tool smart_read of pi-smart-reader",
		"tool bulk_read of pi-bulk-read invalid",
	];
	expect(usesIn(pi)).toEqual(expected);
	rmSync(logOf(pi));
	await pi.command("/tool-stats import");
	expect(usesIn(pi)).toEqual(expected);
});

const INPUTS = ["/greet", "/fix it", "/skill:deploy"];
const EXPECTED = ["ext-cmd greet of greeter", "template fix", "tool mine_tool of mine", "skill deploy"];
const TURNS = [[["mine_tool", {}]], "One.", "Two."];

test("each use counts once in print mode", async () => {
	const scratch = createScratch();
	inAgentDir(scratch, AGENT_FILES);
	await runPi(scratch, ["-e", BUILT, "-p", ...INPUTS, "/tool-stats", "/unknown"], { turns: [...TURNS, "Three."] });
	expect(usesIn(scratch)).toEqual(EXPECTED);
});

test("and in the TUI, before and after /reload", async () => {
	const scratch = createScratch();
	inAgentDir(scratch, AGENT_FILES);
	const turns = [...TURNS, [["mine_tool", {}]], "Three.", "Four."];
	const terminal = openTerminal(scratch, ["-e", BUILT], { turns, rows: 120 });
	await terminal.waitFor(/greeter.*scripted-model/s);
	const shown = ["Ran greet.", "One.", "Two.", "Reloaded", "Ran greet.", "Three.", "Four."];
	for (const [index, input] of [...INPUTS, "/reload", ...INPUTS].entries()) {
		await terminal.press(`${input} \r`, new RegExp(`${shown[index]}[^─]*\\n─+\\n`));
	}
	expect(usesIn(scratch)).toEqual([...EXPECTED, ...EXPECTED]);
});

test("and over RPC, with MCP tools called directly and from a script", async () => {
	const scratch = createScratch();
	const server = { command: process.execPath, args: [MCP_SERVER, "2"], toolExposure: { tool0: "direct" } };
	inAgentDir(scratch, { ...AGENT_FILES, "mcp.json": JSON.stringify({ mcpServers: { "my-docs": server } }) });
	const script = [
		"codemode",
		{ code: 'await tools.mcp__my_docs__tool1({}); return tools.read({ path: "../agent/skills/folder/SKILL.md" });' },
	];
	const rpc = await openRpc(scratch, ["-e", BUILT], [...TURNS, [["mcp__my_docs__tool0", {}]], [script], "Three."]);
	await rpc.waitForMcpServers();
	await rpc.command(INPUTS[0]);
	for (const input of [...INPUTS.slice(1), "Go on."]) await rpc.run(input);
	const live = usesIn(scratch);
	expect(live).toEqual([
		// From the wait for the server.
		"ext-cmd mcp of mcp",
		...EXPECTED,
		"tool mcp__my_docs__tool0 of mcp:my-docs",
		"tool mcp__my_docs__tool1 of mcp:my-docs nested",
		"tool read nested",
		"skill deploy",
		"tool codemode",
	]);
	expect((await reportOf(rpc, "", scratch)).of("mcp", "my-docs")).toMatchObject({
		uses: 2,
		nested: 1,
		verdict: "used",
	});
	expect(await rpc.command("/tool-stats import")).toContain("Imported 0 uses from 1 session file. Already counted: 7.");
	rmSync(logOf(scratch));
	await rpc.command("/tool-stats import");
	expect(usesIn(scratch)).toEqual(live.slice(3));
});

test("a call through pi-mcp-adapter's proxy counts for its server", async () => {
	const scratch = createScratch();
	const server = { command: process.execPath, args: [MCP_SERVER, "2"], lifecycle: "eager" };
	inAgentDir(scratch, { "mcp.json": JSON.stringify({ mcpServers: { docs: server, idle: server } }) });
	const args = ["-e", BUILT, "-e", join(REPO_ROOT, "node_modules/pi-mcp-adapter")];
	const rpc = await openRpc(scratch, args, [[["mcp", { tool: "docs_tool1", args: "{}" }]], "Done."]);
	await rpc.run("Look.");
	expect(usesIn(scratch)).toEqual(["tool mcp of mcp:docs"]);
	const { of } = await reportOf(rpc, "", scratch);
	expect([of("mcp", "docs").uses, of("mcp", "idle").verdict]).toEqual([1, "too new to tell"]);
	expect(
		recordsIn(scratch)
			.flatMap(({ offered }) => offered?.mcp ?? [])
			.sort(),
	).toEqual(["docs", "idle"]);
	await rpc.command("/mcp__idle__plan");
	expect(usesIn(scratch).at(-1)).toBe("ext-cmd mcp__idle__plan of mcp:idle");
});

test("a template or skill that is queued during a reply counts once", async () => {
	const queues = (api) =>
		api.on("tool_call", async () => {
			await pi.session.steer("/fix this");
			await pi.session.followUp("/skill:deploy");
		});
	const pi = await start({ agentFiles: AGENT_FILES, after: [queues] });
	await pi.run("Go.", TURNS);
	expect(usesIn(pi)).toEqual(EXPECTED.slice(1));
});

test.for([true, false])("a template that an extension sends counts if pi expands it: %s", async (isExpanded) => {
	const sends = (api) =>
		api.on("tool_call", async () => {
			api.sendUserMessage("/fix this", { deliverAs: "followUp", expandPromptTemplates: isExpanded });
			await vi.waitFor(() => expect(pi.session.pendingMessageCount).toBe(1), PATIENCE_MS);
		});
	const pi = await start({ agentFiles: AGENT_FILES, after: [sends] });
	await pi.run("Go.", TURNS);
	expect(usesIn(pi).filter((use) => use.startsWith("template"))).toEqual(isExpanded ? ["template fix"] : []);
});

test("where commands cannot be seen, the report says so and not zero", async () => {
	const pi = await start({ agentFiles: AGENT_FILES });
	// As in a pi that finds its commands some other way.
	const runner = pi.session.extensionRunner;
	runner.getCommand = (name) => runner.getRegisteredCommands().find((command) => command.name === name);
	await pi.command("/greet");
	expect((await pi.command("/tool-stats"))[0].text).toContain("Commands\nnot tracked");
	expect((await reportOf(pi)).of("ext-cmd", "greet").verdict).toBe("not tracked");
});

test("an extension is not named after its build's folder, and old lines with that name count for it", async () => {
	const old = (kind, name) => ({ ts: ago(1), kind, name, ext: "bundle" });
	const pi = await start({
		agentFiles: {
			"extensions/pi-subagents/package.json": JSON.stringify({ pi: { extensions: ["bundle/index.js"] } }),
			"extensions/pi-subagents/bundle/index.js": toolsFile({ name: "subagent" }),
			"extensions/compiled.ts": commandFile("compile"),
			"tool-stats.jsonl": jsonLines([old("tool", "subagent"), old("ext-cmd", "dropped")]),
		},
	});
	await pi.call(["subagent", {}]);
	await pi.command("/compile");
	expect(usesIn(pi).slice(2)).toEqual(["tool subagent of pi-subagents", "ext-cmd compile of compiled"]);
	const { of, resources } = await reportOf(pi);
	expect(of("extension", "pi-subagents").uses).toBe(3);
	expect(resources.filter(({ name, ext }) => [name, ext].includes("bundle"))).toEqual([]);
});

test("deleting the log resets everything while pi runs", async () => {
	const pi = await start();
	await pi.call(read("gone"));
	expect((await reportOf(pi)).of("tool", "read").uses).toBe(1);
	rmSync(logOf(pi));
	expect((await reportOf(pi)).of("tool", "read").uses).toBe(0);
	await pi.call(["bash", { command: "true" }]);
	expect(recordsIn(pi).map(({ kind, name }) => `${kind} ${name}`)).toEqual(["tool bash", "offer conversation"]);
});

test("a torn line does not spoil the next", async () => {
	const pi = await start({ agentFiles: { "tool-stats.jsonl": '{"ts":"2026-01-01T00:00:00Z","kind":"to' } });
	await pi.call(["bash", { command: "true" }]);
	const { of, skippedLines } = await reportOf(pi);
	expect([of("tool", "bash").uses, skippedLines]).toEqual([1, 1]);
});

test.for([
	["cannot be opened", (log) => mkdirSync(log), /could not record 1 use: E(ISDIR|PERM)/],
	...(process.platform === "linux"
		? [["is on a full disk", (log) => symlinkSync("/dev/full", log), /could not record 1 use: ENOSPC/]]
		: []),
])("when the log %s, the agent goes on and the report says what was lost", async ([, spoil, message]) => {
	const pi = await start();
	spoil(logOf(pi));
	expect((await pi.call(["bash", { command: "echo fine" }])).text).toContain("fine");
	await pi.session.reload();
	expect((await pi.command("/tool-stats"))[0].text).toMatch(message);
});

test("eight pi processes at once lose and garble nothing", async () => {
	const scratch = createScratch();
	scratch.write({ [logOf(scratch)]: "" });
	// Each has its own script, and they meet at a barrier so that their writes overlap.
	const wait = ["bash", { command: 'touch "at-$$"; until [ "$(ls | wc -l)" -ge 8 ]; do sleep 0.05; done' }];
	const turns = [[wait], Array(300).fill(["mine_tool", {}])];
	const running = Array.from({ length: 8 }, () => {
		const own = createScratch();
		inAgentDir(own, { "extensions/mine.ts": AGENT_FILES["extensions/mine.ts"] });
		linkSync(logOf(scratch), logOf(own));
		return runPi({ ...own, cwd: scratch.cwd }, ["-e", BUILT, "-p", "Go."], { turns });
	});
	await Promise.all(running);
	const calls = recordsIn(scratch).filter(({ name }) => name === "mine_tool");
	expect(new Set(calls.map(({ id }) => id)).size).toBe(2400);
	expect(calls).toHaveLength(2400);
});
