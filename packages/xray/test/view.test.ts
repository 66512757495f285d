// The view in a real terminal.
import { join } from "node:path";
import { createScratch, MCP_SERVER, openTerminal, PATIENCE_MS, requestsIn } from "@pi-lean/tooling/testing";
import { expect, test, vi } from "vitest";
import { BUILT_XRAY, skill, toolsFile, toolsIn, words } from "./setup.ts";

const [ESC, ENTER, LEFT, RIGHT] = ["\u001b[27u", "\r", "\u001b[D", "\u001b[C"];

async function open(turns = ["First.", "Second."], started = "First.", waiting = {}) {
	const scratch = createScratch();
	const mcpServers = { docs: { command: process.execPath, args: [MCP_SERVER, "2"] } };
	const files = {
		"kit/skills/long/SKILL.md": skill("long", 60),
		"kit/skills/short/SKILL.md": skill("short"),
		"extensions/wide.ts": toolsFile({ name: "wide_tool", description: words(5) }),
		[`prompts/${"漢字🎉".repeat(12)}.md`]: "Odd.",
		"skills/odd/SKILL.md": skill('"odd\\e[2J\\nname"'),
		"settings.json": '{"packages": ["./kit"]}',
		"mcp.json": JSON.stringify({ mcpServers }),
	};
	scratch.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [join(scratch.agentDir, path), text])));
	const terminal = openTerminal(scratch, ["-e", BUILT_XRAY, "Hello."], {
		turns,
		cols: 100,
		rows: 30,
	});
	const press = (keys, expected, options = waiting) => terminal.press(keys, expected, options);
	await terminal.waitFor(started, waiting);
	await press(`/xray${ENTER}`, "? help");
	return { scratch, terminal, press, settings: join(scratch.agentDir, "settings.json") };
}

test("find, preview, mark and apply, while another program changes the settings", async () => {
	const { scratch, press, settings } = await open();
	await press("/kit", /❯!.*kit.*\n\s*\n/);
	await press(`${ENTER}${RIGHT}j`, /❯!.*long.*description exceeds 1024/s);
	await press("p", /<name>long<\/name>/);
	await press(ESC, "? help");
	const path = join(scratch.agentDir, "kit/skills/long/SKILL.md");
	// The path is all there is between the rule and the keys. A long one wraps.
	const wrapped = [...path].map((char) => char.replace(/\W/, "\\$&")).join("\\s*");
	await press(ENTER, new RegExp(`─\\s+${wrapped}\\s+\\? help`));
	await press(`${LEFT} `, /− kit.*2 marked: removes [\d,]+ tokens.*cache miss.*pays back after/s);
	await press("uj ", /◐ kit.*− long.*1 marked/s);
	await press(ESC, "messages  ");
	await press(ESC, "Close and lose 1 mark?");
	expect(scratch.read(settings)).not.toContain("long");
	scratch.write({ [settings]: "{broken" });
	await press("na", /Not saved: .*not valid JSON/s);
	scratch.write({ [settings]: '{"packages": ["./kit"], "meanwhile": true}' });
	await press("a", "1 change saved");
	expect(JSON.parse(scratch.read(settings))).toEqual({
		packages: [{ source: "./kit", skills: ["-skills/long/SKILL.md"] }],
		meanwhile: true,
	});
	await press(`/xray${ENTER}`, /≈[\d,]+ \/ 200,000/);
	await press(ESC, "First.");
	await press(`Again.${ENTER}`, "Second.");
	expect(
		requestsIn(scratch)
			.at(-1)
			.findLast(({ sections }) => sections?.skills).sections.skills,
	).not.toContain("<name>long");
});

test("the notice of an opened file does not cover what later keys did", async () => {
	const { terminal, press } = await open();
	await press(`/short${ENTER}`, /─ \/short .*❯.*short/s);
	// In one write, so that the space is handled before Enter's action has ended.
	await press(`${ENTER} `, "− short");
	// A resize gets a later frame without a key, which would clear the notice.
	terminal.resize(90, 30);
	expect(await terminal.waitFor(/^ ─{88} $/m)).toContain("1 marked");
});

test("it survives odd names at any size, filters, and hands MCP to /mcp", async () => {
	const { terminal, press } = await open();
	await press("e/odd", String.raw`odd\u001b[2J\u000aname`);
	await press(`${ESC}j`, "漢字🎉");
	for (const [cols, rows, expected] of [
		[39, 17, "needs 40x17, and this is 39x17"],
		[160, 50, "compaction at 184k"],
		[12, 5, /needs\s+40x17/],
		[40, 17, /compaction 184k.*\? help/s],
	]) {
		terminal.resize(cols, rows);
		await terminal.waitFor(expected);
	}
	await press("?", "last");
	await press(`${ESC}ffff`, /─ prompts .*漢字🎉.*…/s);
	await press("ff", /─ mcp .*❯.*docs/s);
	await press(ENTER, /─\n\/mcp/);
});

test("a reload that waits for the reply also waits for an open view", async () => {
	const command = "until [ -e go ]; do sleep 0.1; done";
	const { scratch, press } = await open([[["bash", { command }]], "Ended."], command, { whileWorking: true });
	await press(`/short${ENTER} a`, /pi\s+reloads\s+when/);
	await press(`/xray${ENTER}`, "? help");
	await press(`/long${ENTER} `, "1 marked");
	scratch.write({ go: "" });
	await vi.waitFor(() => expect(requestsIn(scratch)).toHaveLength(2), PATIENCE_MS);
	await press("p", "<name>long</name>", { whileWorking: false });
	await press(`${ESC}a`, /Ended.*short\s+off\D+\d+\s+tokens[^─]*long\s+off\D+\d+\s+tokens/s);
	await press(`/xray${ENTER}`, /≈.*skills \d{2,3} /s);
});

test("a switch can be kept to the project and left for the next conversation, and calls have no keys alone", async () => {
	const scratch = createScratch();
	scratch.write({
		[join(scratch.agentDir, "extensions/wide.ts")]: toolsFile({ name: "wide_tool", description: words(5) }),
	});
	const turns = [[["bash", { command: "seq 500" }]], "First.", "Second.", "Third."];
	const { press, waitFor } = openTerminal(scratch, ["-e", BUILT_XRAY, "Hello."], { turns, rows: 40 });
	const isSent = () => JSON.stringify(requestsIn(scratch).at(-1)).includes("wide_tool");
	await waitFor("First.");
	await press("/xray\r", "space mark");
	expect(await press("/seq\r", /❯ .*bash seq 500.*\? help/s)).not.toMatch(/fold|pin/);
	await press(" ", "Only a tool, server, skill");
	await press(ESC, /built-in/);
	await press("/wide_tool\r", /❯ .*● wide_tool/);
	await press(" ", /cache miss.*a apply now {2}n from next conversation/s);
	await press("s", "in this project only");
	await press("n", /From\s+the\s+next\s+conversation/);
	expect(JSON.parse(scratch.read(".pi/pi-xray/config.json"))).toEqual({ tools: { wide_tool: false } });
	await press("Go on.\r", "Second.");
	expect(isSent()).toBe(true);
	await press("/new\r", "New session started");
	await press("Afresh.\r", "Third.");
	expect(isSent()).toBe(false);
});

test("d defers a row's tools, and the view points to a trim that would pay", async () => {
	const scratch = createScratch();
	scratch.write({
		[join(scratch.agentDir, "extensions/wide.ts")]: toolsFile({ name: "wide_tool", description: words(120) }),
	});
	const { press, waitFor } = openTerminal(scratch, ["-e", BUILT_XRAY, "Hello."], {
		turns: ["First.", "Second."],
		rows: 40,
	});
	await waitFor("First.");
	await press("/xray\r", /\/xray trim would save 1\.\d+k tokens/);
	await press("/wide_tool\r", /❯ .*● wide_tool/);
	await press("d", /~ wide_tool.*removes 1,\d+ tokens/s);
	await press("a", /wide_tool\s+deferred/);
	await press("Go on.\r", "Second.");
	expect(toolsIn(requestsIn(scratch).at(-1))).toEqual(["read", "bash", "edit", "write", "load_tools"]);
	await press("/xray\r", "? help");
	await press("/wide_tool\r", /◌ wide_tool +tool · deferred/);
});
