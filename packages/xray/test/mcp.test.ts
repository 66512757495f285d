// A real MCP server over stdio, under pi's own command.
import { createServer } from "node:http";
import { join } from "node:path";
import { getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { createScratch, MCP_SERVER, openRpc, PATIENCE_MS, REPO_ROOT, requestsIn } from "@pi-lean/tooling/testing";
import { countTokens } from "@pi-lean/tooling/tokens";
import { expect, test, vi } from "vitest";
import { BUILT_XRAY, expectNear, reportOf, toolsFile, words } from "./setup.ts";

const server = (tools, more) => ({ command: process.execPath, args: [MCP_SERVER, `${tools}`], ...more });
const SECRET = { env: { KEY: "hunter2" } };

async function open(mcpServers, { settings = {}, args = [], files } = {}) {
	const scratch = createScratch(files);
	scratch.write({
		[join(scratch.agentDir, "mcp.json")]: JSON.stringify({ mcpServers }),
		[join(scratch.agentDir, "settings.json")]: JSON.stringify(settings),
	});
	const rpc = await openRpc(scratch, ["-e", BUILT_XRAY, ...args], ["One.", "Two."]);
	const report = () => reportOf(rpc, scratch);
	const notes = async () =>
		Object.fromEntries((await report()).row("MCP").children.map(({ name, note }) => [name, note]));
	const settles = (expected) =>
		vi.waitFor(async () => expect(await notes()).toEqual(expected), { timeout: PATIENCE_MS, interval: 300 });
	return { scratch, rpc, report, settles, sent: () => getCurrentSystemMessage(requestsIn(scratch).at(-1)) };
}

const schemas = ({ toolsAdded }, prefix) => JSON.stringify(toolsAdded.filter(({ name }) => name.startsWith(prefix)));

test("built-in MCP: how each server reaches the model, what it costs, and why it cannot be used", async () => {
	const { scratch, rpc, report, settles, sent } = await open({
		"by-script": server(8, { description: words(3), ...SECRET }),
		all: server(20, { exposure: "direct" }),
		some: server(45, { toolExposure: { "tool1*": "direct" } }),
		off: server(3, { enabled: false }),
		hidden: server(3, { exposure: "hidden" }),
		broken: { command: "no-such-program", ...SECRET },
		"broken-direct": { command: "no-such-program", exposure: "direct" },
	});
	await rpc.waitForMcpServers();
	await rpc.run("Hello.");
	await settles({
		"by-script": "codemode, 8 tools",
		all: "direct",
		some: "direct 11/45",
		off: "disabled",
		hidden: "blocked",
		broken: "failed",
		"broken-direct": "failed",
	});
	await rpc.run("Again.");
	const { row, rows, total } = await report();
	expect(total).toBe((await rpc.send({ type: "get_session_stats" })).data.contextUsage.tokens);
	expectNear(row("MCP", "all").tokens, countTokens(schemas(sent(), "mcp__all__")), 0.3);
	expectNear(row("by-script").tokens, countTokens(/^- mcp__by_script.*/m.exec(sent().sections.codemode)[0]), 0.3);
	expect(row("mcp__by_script__tool0").tokens).toBe(0);
	expect(rows.map(({ name }) => name)).not.toContain("not attributed");
	expect(scratch.read("report.json") + (await rpc.command("/xray"))).not.toContain("hunter2");

	const removed = /removes ([\d,]+) tokens/.exec(await rpc.command("/xray off extension mcp"))[1];
	expect(Number(removed.replace(",", ""))).toBe(row("MCP").tokens + row("built-in", "mcp").tokens);
	expect((await report()).row("MCP", "all")).toMatchObject({ note: "disabled", tokens: 0 });
});

test("a server that wants a sign-in, and one in a project that is not trusted", async () => {
	const http = createServer((_, response) => response.writeHead(401, { "www-authenticate": "Bearer" }).end());
	await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
	const files = { ".pi/mcp.json": JSON.stringify({ mcpServers: { theirs: server(1) } }) };
	const locked = { url: `http://127.0.0.1:${http.address().port}/mcp` };
	const { settles } = await open({ locked }, { files, args: ["--no-approve"] });
	await settles({ locked: "needs-auth", theirs: "blocked" }).finally(() => http.close());
});

test("with codemode alone, a tool costs its declaration in the prompt and no schema", async () => {
	const files = { "big.ts": toolsFile({ name: "big", description: words(100) }) };
	const settings = { defaultTools: ["+codemode"], codemode: { mode: "only" } };
	const { rpc, report, sent } = await open({}, { settings, files, args: ["-e", "big.ts"] });
	await rpc.run("Hello.");
	expect(sent().toolsAdded.map(({ name }) => name)).toEqual(["codemode"]);
	const { row } = await report();
	expect(row("this run only", "big").children).toMatchObject([{ name: "big", note: "codemode" }]);
	expectNear(row("big").tokens, countTokens(words(100)), 0.3);
	expect(row("<codemode> section").tokens).toBeLessThan(30);
});

test("pi-mcp-adapter: the same, from its snapshots", async () => {
	const eager = { lifecycle: "eager" };
	const servers = {
		proxied: server(8, { ...eager, ...SECRET }),
		some: server(45, { ...eager, directTools: ["tool1", "tool2", "tool3", "tool4", "tool5"] }),
		off: server(3, { disabled: true }),
		broken: { command: "no-such-program", ...eager },
	};
	const settings = { packages: [join(REPO_ROOT, "node_modules/pi-mcp-adapter")] };
	const { rpc, report, settles, sent } = await open(servers, { settings });
	await settles({ proxied: "proxy, 8 tools", some: "direct 5/45", off: "disabled", broken: "failed" });
	await rpc.run("Hello.");
	const { row } = await report();
	const { sections } = sent();
	const lines = sections.tools.match(/^- some_tool.*/gm).join("\n");
	expect(row("MCP", "some").children.filter(({ name }) => name.startsWith("some_tool"))).toHaveLength(5);
	expectNear(row("some_tool1").tokens, countTokens(schemas(sent(), "some_") + lines) / 5, 0.3);
	expect(row("pi-mcp-adapter", "mcp").tokens).toBeGreaterThan(200);
});
