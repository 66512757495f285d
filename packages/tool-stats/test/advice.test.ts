// Verdicts and prune candidates, from offers that the real pi made.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import {
	createScratch,
	MCP_SERVER,
	openRpc,
	openTerminal,
	requestsIn,
	skill,
	toolsFile,
	words,
} from "@pi-lean/tooling/testing";
import { countTokens } from "@pi-lean/tooling/tokens";
import { afterEach, expect, test, vi } from "vitest";
import { age, ago, BUILT, commandFile, DAY, jsonLines, logOf, recordsIn, reportOf, start } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

const OLD = { days: 20, conversations: 12 };
const tool = (name) =>
	`pi.registerTool({ name: "${name}", description: "Asks.", parameters: { type: "object" }, execute() {} });`;
const agentFiles = {
	"skills/big/SKILL.md": skill("big", 12),
	"skills/small/SKILL.md": skill("small", 1),
	"skills/quiet/SKILL.md": skill("quiet", 9, "disable-model-invocation: true\n"),
	"prompts/fix.md": "Fix it.",
	"extensions/plain.ts": toolsFile({ name: "plain_tool", description: words(40) }),
	"extensions/guard.ts": commandFile("allow", `${tool("ask_leave")} pi.on("tool_call", () => {});`),
	"extensions/silent-guard.ts": 'export default (pi) => pi.on("tool_call", () => {});',
	"extensions/sandbox.ts": toolsFile({ name: "write" }),
	"extensions/hooked.ts": commandFile("hook", `${tool("hooked_tool")} pi.on("turn_end", () => {});`),
	"extensions/listener.ts": commandFile("listen", 'pi.events.on("x", () => {});'),
};
const add = (pi, ...records) => appendFileSync(logOf(pi), jsonLines(records));
const textOf = async (pi, args = "") => (await pi.command(`/tool-stats ${args}`))[0].text;

test.for([
	[{ days: 13.9, conversations: 30 }, "too new to tell"],
	[{ days: 90, conversations: 9 }, "too new to tell"],
	[{ days: 14.1, conversations: 10 }, "unused"],
])("on offer for %j is %s", async ([history, verdict]) => {
	const pi = await start({ agentFiles });
	await age(pi, history);
	const { of } = await reportOf(pi);
	const judged = [of("skill", "big"), of("template", "fix"), of("ext-cmd", "hook"), of("extension", "plain")];
	expect(judged.map((each) => each.verdict)).toEqual(Array(4).fill(verdict));
});

test("what was installed later is too new, and a short period makes nothing unused", async () => {
	const pi = await start({ agentFiles });
	await age(pi, { days: 100, conversations: 50 });
	add(pi, { ts: ago(5), kind: "skill", name: "big" }, { ts: ago(40), kind: "skill", name: "small" });
	pi.write({ [join(pi.agentDir, "skills/new/SKILL.md")]: skill("new") });
	await pi.session.reload();
	const verdicts = async (days) => {
		const { of } = await reportOf(pi, days);
		return ["big", "small", "new"].map((name) => `${of("skill", name).uses} ${of("skill", name).verdict}`);
	};
	expect(await verdicts(2)).toEqual(["0 used", "0 unused", "0 too new to tell"]);
	expect(await verdicts(60)).toEqual(["1 used", "1 used", "0 too new to tell"]);
});

test("candidates come first, by cost, each with its switch, and of a guard only its tool", async () => {
	const pi = await start({ agentFiles });
	await age(pi, OLD);
	add(pi, ...["bash", "edit"].map((name) => ({ ts: ago(1), kind: "tool", name })));
	const { resources, of } = await reportOf(pi);
	expect(resources.filter(({ turnOff }) => turnOff).map(({ name, turnOff }) => `${name}: ${turnOff}`)).toEqual([
		"plain: untick it in pi config",
		"big: untick it in pi config",
		"small: untick it in pi config",
		"ask_leave: start pi with --exclude-tools ask_leave",
		"hooked_tool: start pi with --exclude-tools hooked_tool",
		"quiet: untick it in pi config",
		"fix: untick it in pi config",
	]);
	for (const name of ["guard", "silent-guard", "sandbox", "hooked", "listener"])
		expect(of("extension", name).verdict).toBe("may work through hooks");
	expect([of("tool", "ask_leave").verdict, of("ext-cmd", "allow").verdict]).toEqual(["unused", "unused"]);

	const entry = /<skill>\s*<name>big<.*?<\/skill>/s.exec(pi.requests[0][0].sections.skills)[0];
	expect(of("skill", "big").tokensPerRequest / countTokens(entry)).toBeCloseTo(1, 0.5);
	expect(of("skill", "quiet")).toMatchObject({ tokensPerRequest: 0, explicitOnly: true });
	const text = await textOf(pi);
	expect(text).toMatch(
		/^tool-stats · last 30 days · 2 uses\n\nSpending .*\n.*\n\nPrune candidates · ~[\d,]+ tokens a request · [\d.]+k tokens a month\n +\d+ tokens {2}plain · extension/,
	);
	expect(text).toMatch(/ small · skill.*\nUnused, but free\n +0 tokens {2}quiet · explicit-only skill.*\nTools /s);
	await pi.run("Hello.", ["Hi."]);
	expect(JSON.stringify(pi.requests)).not.toMatch(/Prune|tool-stats ·/);
});

test("an MCP server is a candidate as a whole, or by its direct tools", async () => {
	const scratch = createScratch();
	const server = { command: process.execPath, args: [MCP_SERVER, "2", "look-up"], exposure: "direct" };
	scratch.write({
		[join(scratch.agentDir, "mcp.json")]: JSON.stringify({ mcpServers: { idle: server, busy: server } }),
	});
	const rpc = await openRpc(scratch, ["-e", BUILT], ["Hi."]);
	await rpc.waitForMcpServers();
	await age(rpc, OLD, scratch);
	add(scratch, { ts: ago(1), kind: "tool", name: "mcp__busy__look_up0", ext: "mcp:busy" });
	const { resources } = await reportOf(rpc, "", scratch);
	expect(resources.filter(({ turnOff }) => turnOff?.includes("mcp.json")).map(({ name }) => name)).toEqual([
		"idle",
		"mcp__busy__look_up1",
	]);

	const { turnOff } = resources.find(({ name }) => name === "mcp__busy__look_up1");
	expect(turnOff).toBe('add "look-up1": "hidden" to the toolExposure of busy in mcp.json');
	const busy = { ...server, toolExposure: JSON.parse(`{${/add (.*) to the/.exec(turnOff)[1]}}`) };
	scratch.write({ [join(scratch.agentDir, "mcp.json")]: JSON.stringify({ mcpServers: { busy } }) });
	const restarted = await openRpc(scratch, [], ["Hi."]);
	await restarted.waitForMcpServers();
	await restarted.run("Hello.");
	const declared = requestsIn(scratch)
		.at(-1)[0]
		.toolsAdded.map(({ name }) => name);
	expect(declared.filter((name) => /mcp__|codemode/.test(name))).toEqual(["mcp__busy__look_up0"]);
});

test("an extension is no candidate when a file or library that it imports registers a provider, or cannot be found", async () => {
	const importing = (name, path) => `${commandFile(name)}\nconst later = () => import("${path}");`;
	const pi = await start({
		agentFiles: {
			"extensions/split/index.ts": importing("split", "./parts/one.js"),
			"extensions/split/parts/one.ts": 'export * from "../two";',
			"extensions/split/two/index.ts": 'export const add = (pi) => pi.registerProvider("x", {});',
			"extensions/lost/index.ts": importing("lost", "./gone.ts"),
			"extensions/clean/index.ts": importing("clean", "./part.ts"),
			"extensions/clean/part.ts": 'import "./index.ts"; import "node:fs"; import "typebox"; import "harmless";',
			"extensions/thin/index.ts": importing("thin", "gateway"),
			"node_modules/harmless/index.js": "exports.one = 1;",
			"node_modules/gateway/index.js": 'exports.add = (pi) => pi.registerProvider("x", {});',
		},
	});
	await age(pi, OLD);
	const { of } = await reportOf(pi);
	expect(["split", "thin", "lost", "clean"].map((name) => of("extension", name).verdict)).toEqual([
		"may work through hooks",
		"may work through hooks",
		"may work through hooks",
		"unused",
	]);
});

test("a skill that an extension supplies has no switch of its own", async () => {
	const supplies = 'pi.on("resources_discover", () => ({ skillPaths: [import.meta.dirname + "/given"] }));';
	const pi = await start({
		agentFiles: {
			"extensions/giver/index.ts": commandFile("give", supplies),
			"extensions/giver/given/SKILL.md": skill("given"),
		},
	});
	await age(pi, OLD);
	const given = (await reportOf(pi)).of("skill", "given");
	expect([given.verdict, given.turnOff]).toEqual(["unused", undefined]);
});

test("without read, skills are neither on offer nor judged", async () => {
	const pi = await start({ agentFiles, tools: ["bash"] });
	await age(pi, OLD);
	expect((await reportOf(pi)).of("skill", "big").verdict).toBe("not tracked");
	await pi.command("/tool-stats import");
	expect(recordsIn(pi).flatMap(({ offered }) => offered?.skill ?? [])).toEqual([]);
});

test("each switch names what will work: a full path, the extension behind a server, --tools", async () => {
	const scratch = createScratch();
	const server = JSON.stringify({ command: process.execPath, args: [MCP_SERVER, "1"], exposure: "direct" });
	const files = {
		"settings.json": JSON.stringify({ packages: ["my tools/one.ts", "other"] }),
		"my tools/one.ts": commandFile("one"),
		"other/extensions/twin.ts": commandFile("first"),
		"extensions/twin.ts": commandFile("second"),
		"extensions/xray.ts": commandFile("xray"),
		"extensions/adder.ts": `export default (pi) => pi.registerMcpServer("added", ${server});`,
	};
	for (const [path, text] of Object.entries(files)) scratch.write({ [join(scratch.agentDir, path)]: text });
	const switches = async (...args) => {
		const rpc = await openRpc(scratch, ["-e", BUILT, ...args], ["Hi."]);
		await age(rpc, OLD, scratch);
		return (await reportOf(rpc, "", scratch)).resources.flatMap(({ turnOff }) => turnOff ?? []);
	};
	expect(await switches()).toEqual(
		expect.arrayContaining([
			`pi remove '${join(scratch.agentDir, "my tools/one.ts")}'`,
			`/xray off extension ${join(scratch.agentDir, "extensions/twin.ts")}`,
			"turn off the extension adder, which adds it",
			"/xray off tool bash",
		]),
	);
	expect(await switches("--tools", "read,bash")).toContain("take it out of --tools");
});

test("what is not loaded in this pi has no rows, and a long name is cut", async () => {
	const pi = await start();
	add(
		pi,
		...[`mcp__a__${"b".repeat(90)}`, "c".repeat(90)].map((name) => ({ ts: ago(0), kind: "tool", name, ext: "gone" })),
	);
	expect(await textOf(pi)).toMatch(/not loaded in this pi: gone \(extension, 2 uses\), mcp__a__b+… \(tool, 1 use\)/);
});

test("the tables hold calls, errors, tokens, time, totals and what has been removed", async () => {
	const pi = await start({ agentFiles });
	const call = { kind: "tool", name: "plain_tool", ext: "plain", outcome: "ok", ms: 500, tokens: 300 };
	add(
		pi,
		{ ...call, ts: ago(3) },
		{ ...call, ts: ago(3) },
		{ ...call, ts: ago(2), outcome: "error" },
		{ ...call, ts: ago(2), outcome: "blocked" },
	);
	add(pi, { ...call, ts: ago(45) }, { ts: ago(0), kind: "tool", name: "old\u001b[2J", ext: "gone" });
	const text = await textOf(pi);
	expect(text).toMatch(/\nplain_tool {2}plain +\d+ +4 +25% +1 +1.2k +2.0s +2d {2}·{26}▆▆··\n/);
	expect(text).toMatch(/\nExtensions, servers.*\nplain +\d+ +4 +25% +1.2k +2d /);
	expect(text).toMatch(/ tokens +tokens +last\nTools +\/request calls failed blocked nested returned +time +used/);
	expect(text).toContain("not loaded in this pi: old\\u001b[2J (tool, 1 use), gone (extension, 1 use).");
	expect((await reportOf(pi, 90)).of("tool", "plain_tool")).toMatchObject({
		uses: 5,
		tokensReturned: 1500,
		ext: "plain",
	});
});

test("days are local", async () => {
	const pi = await start();
	const noon = new Date().setUTCHours(12, 0, 0, 0) - 4 * DAY;
	add(pi, ...[noon - 3_600_000, noon + 3_600_000].map((ts) => ({ ts, kind: "tool", name: "bash" })));
	const chartIn = async (zone) => {
		vi.stubEnv("TZ", zone);
		return /^bash .* ([·▆]+)$/m.exec(await textOf(pi, "10"))[1].replaceAll("·", "");
	};
	expect([await chartIn("UTC"), await chartIn("Etc/GMT-12")]).toEqual(["▆", "▆▆"]);
});

test("the reader takes epoch times, CRLF and a BOM, counts what it cannot read, and leaves the log as it is", async () => {
	const use = (ts, name = "bash") => JSON.stringify({ ts, kind: "tool", name });
	const now = Date.now();
	const good = [
		use(ago(1)),
		use(now),
		use(Math.floor(now / 1000)),
		use(`${now}`),
		use(now, "a\u2028b"),
		use(now, "__proto__"),
	];
	const bad = [
		"not json",
		"null",
		"[]",
		use("yesterday"),
		use(null),
		use(now, 7),
		`{"ts":${now},"kind":"later","name":"x"}`,
	];
	const log = `\uFEFF${[...good, "", ...bad, use(now)].join("\r\n")}`;
	const pi = await start({ agentFiles: { "tool-stats.jsonl": log } });
	const { of, skippedLines } = await reportOf(pi);
	expect([of("tool", "bash").uses, of("tool", "a\u2028b").uses, of("tool", "__proto__").uses]).toEqual([5, 1, 1]);
	expect(skippedLines).toBe(7);
	expect(await textOf(pi)).toContain("not understood, and skipped: 7");
	expect(pi.read(logOf(pi))).toBe(log);

	// A repeat reads only what is new, but notices a log that was replaced.
	await pi.call(["bash", { command: "true" }]);
	expect((await reportOf(pi)).of("tool", "bash").uses).toBe(6);
	pi.write({ [logOf(pi)]: jsonLines(Array(99).fill({ ts: now, kind: "tool", name: "edit" })) });
	const replaced = await reportOf(pi);
	expect([replaced.of("tool", "bash").uses, replaced.of("tool", "edit").uses]).toEqual([0, 99]);
});

test.for(["0", "-5", "abc", "1.5", "json", "json a.json 0", "import all"])(
	"/tool-stats %s is an error with the usage",
	async (args) => {
		expect(await (await start()).command(`/tool-stats ${args}`)).toEqual([
			{ level: "error", text: expect.stringContaining("Use /tool-stats [days]") },
		]);
	},
);

test("the view offers the import when it is empty, scrolls, and survives a resize", async () => {
	const scratch = createScratch();
	for (let n = 0; n < 30; n++)
		scratch.write({ [join(scratch.agentDir, `prompts/${"漢字🎉".repeat(9)}${n}.md`)]: "Odd." });
	const terminal = openTerminal(scratch, ["-e", BUILT, "Go."], {
		turns: [[["bash", { command: "true" }]], "Ended."],
		cols: 60,
		rows: 20,
	});
	await terminal.waitFor("Ended.");
	scratch.write({ [logOf(scratch)]: "" });
	await terminal.press("/tool-stats\r", "No use is recorded yet");
	expect(await terminal.press("i", /bash +1 .*today {2}·{9}▆/)).toContain("1-16 of");
	await terminal.press("G", "days ago");
	await terminal.press("k".repeat(6), /漢字🎉.*…/);
	terminal.resize(15, 6);
	await terminal.waitFor(/^Esc close {2}↑↓ …$/m);
	terminal.resize(120, 70);
	await terminal.waitFor(/Prune candidates.*nested.*Templates/s);
	await terminal.press("q", "Imported 1 use from 1 session file");
});
