// The built pi-xray beside four popular packages, as they are published.
import { join } from "node:path";
import { getCurrentSystemMessage, getSystemMessageText } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { serve } from "../../packages/xray/test/caching-server.ts";
import { createScratch, openRpc, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { countTokens } from "../src/tokens.ts";
import { installPackages } from "../test/install-pi.ts";

const VERSIONS = {
	"pi-subagents": "0.88.1",
	"pi-mcp-adapter": "2.36.0",
	"pi-lens": "3.8.73",
	"pi-web-access": "0.48.0",
};

/** pi-lens would otherwise fetch linters and language servers. It also needs `--no-lsp`. */
const WITHOUT_DOWNLOADS = {
	PI_LENS_STARTUP_MODE: "quick",
	PI_LENS_COLD_START_QUICK: "0",
	PI_LENS_DISABLE_LSP_INSTALL: "1",
	npm_config_offline: "true",
};

/** One call for each package that needs no network, and words from the tool's own answer. */
const CALLS = [
	[["subagent", { action: "list" }], /reviewer/],
	[["mcp", {}], /MCP/],
	[["lens_diagnostics", {}], /No /],
	[["get_search_content", { responseId: "none" }], /No stored/],
];

/** Has pi-lens learn that its formatter has changed each file that is read, as it would after an edit. */
const FORMATTER = `export default (pi) => pi.on("tool_result", ({ input }, { cwd }) => {
	pi.events.emit("pilens:files:touched", { v: 1, source: "pi-lens", reason: "format", paths: [cwd + "/" + input.path] });
});`;

function scratchWith(names, files) {
	const installed = installPackages("--legacy-peer-deps", ...names.map((name) => `${name}@${VERSIONS[name]}`));
	const scratch = createScratch(files);
	const packages = [join(REPO_ROOT, "packages/xray"), ...names.map((name) => join(installed, name))];
	scratch.write({ [join(scratch.agentDir, "settings.json")]: JSON.stringify({ packages }) });
	Object.assign(scratch.env, WITHOUT_DOWNLOADS, { TMPDIR: createScratch().cwd });
	return scratch;
}

function standingOf(request) {
	const system = getCurrentSystemMessage(request);
	const tools = system.toolsAdded.map(({ name, description, parameters }) => ({ name, description, parameters }));
	return getSystemMessageText(system) + JSON.stringify(tools);
}

test("a trim takes 70% off the standing prompt, and each package's tools load and run after a resume", async () => {
	const scratch = scratchWith(Object.keys(VERSIONS));
	const run = (turns, ...args) => runPi(scratch, ["--no-lsp", "-p", ...args], { turns });
	const [before] = (await run(["Hi."], "Hello.", "/xray trim --yes")).requests.map(standingOf);
	const [after] = (await run(["Hi."], "Hello.")).requests.map(standingOf);
	console.log(`The standing prompt went from ${countTokens(before)} to ${countTokens(after)} tokens.`);
	expect(countTokens(after) / countTokens(before)).toBeLessThan(0.3);

	const calls = CALLS.map(([call]) => call);
	const load = ["load_tools", { names: calls.map(([name]) => name) }];
	const { requests, results } = await run([[load], calls], "--continue", "Use them.");
	expect(standingOf(requests[0])).toBe(after);
	for (const [name] of calls) expect(standingOf(requests[1])).toContain(`{"name":"${name}"`);
	expect(results.slice(1).map(({ text }) => text)).toEqual(CALLS.map(([, answer]) => expect.stringMatching(answer)));
});

test("the misses that pi-lens causes are traced to it, priced and told once", async () => {
	const paths = ["a.txt", "b.txt", "c.txt", "d.txt"];
	const scratch = scratchWith(["pi-lens"], Object.fromEntries(paths.map((path) => [path, "Some text.\n"])));
	const server = await serve();
	scratch.write({
		[join(scratch.agentDir, "models.json")]: server.modelsFile,
		[join(scratch.agentDir, "extensions/formatter.ts")]: FORMATTER,
	});
	const rpc = await openRpc(scratch, ["--no-lsp", "--model", "loopback/local"]);
	server.script = paths.map((path) => ["read", { path }]);
	await rpc.run("Some words of mine. ".repeat(5000));
	const shown = await rpc.command("/xray cache");
	console.log(shown);
	expect(shown).toMatch(/\$0\.\d+ {2}pi-lens: a message was put before message 1 of 1\n +\+ \[pi-lens/);
	expect(shown).toMatch(/4 misses cost \$0\.3\d .*\nLook for a setting of pi-lens/);
	const { messages } = (await rpc.send({ type: "get_messages" })).data;
	expect(JSON.stringify(messages)).not.toContain("[pi-lens");
	const session = scratch.read((await rpc.send({ type: "get_state" })).data.sessionFile);
	expect(session.match(/pi-xray\/miss-warning.*"messages pi-lens"/g)).toHaveLength(1);
});
