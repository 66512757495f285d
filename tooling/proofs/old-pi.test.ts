// The built packages in published versions of pi that are too old for them, each on a Node that it runs on.
import { execFile, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { NEEDS } from "../src/build/pi-entry.ts";
import { createScratch, REPO_ROOT } from "../src/harness/vitest.ts";
import { installPi, PI } from "../test/install-pi.ts";
import { FILES, PACKAGES } from "../test/packages.ts";

function installNode(version) {
	const command = `npx --yes --prefer-offline --package node@${version} -- node -p process.execPath`;
	return execSync(command, { cwd: createScratch().cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

/** The harness's scripted model needs today's pi, so this one is a server. It reads a long file, and then says "Done." */
async function serveModel() {
	const requests = [];
	const server = createServer(async (request, response) => {
		requests.push(await json(request));
		const call = { index: 0, id: "1", type: "function", function: { name: "read", arguments: '{"path":"long.py"}' } };
		const choice =
			requests.at(-1).messages.at(-1).role === "tool"
				? { delta: { content: "Done." }, finish_reason: "stop" }
				: { delta: { tool_calls: [call] }, finish_reason: "tool_calls" };
		response.writeHead(200, { "content-type": "text/event-stream" });
		response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
	}).listen(0, "127.0.0.1");
	onTestFinished(() => server.close());
	await once(server, "listening");
	const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
	return { requests, provider: { baseUrl, api: "openai-completions", apiKey: "unused", models: [{ id: "scripted" }] } };
}

/** Sends the commands in turn to a pi in RPC mode, and returns all that it wrote until the last was answered. */
async function overRpc(child, types) {
	onTestFinished(() => void child.kill());
	const waiting = [...types];
	const sendNext = () => child.stdin.write(`${JSON.stringify({ type: waiting.shift() })}\n`);
	const events = [];
	sendNext();
	for await (const line of createInterface(child.stdout)) {
		events.push(JSON.parse(line));
		if (events.at(-1).type !== "response") continue;
		if (waiting.length > 0) sendNext();
		else child.stdin.end();
	}
	return events;
}

test.for([
	{ version: "0.74.2", nodeVersion: "20.19.0", which: "which npm installs on Node 20" },
	{ version: "1.9.1", nodeVersion: "22.19.0", which: "the last one that is too old" },
])("on pi $version, $which, each package says once what it needs, and pi works", async ({ version, nodeVersion }) => {
	const node = installNode(nodeVersion);
	const cli = installPi(version);
	const { requests, provider } = await serveModel();
	const scratch = createScratch({ "long.py": FILES["long.py"] });
	scratch.write({ [join(scratch.agentDir, "models.json")]: JSON.stringify({ providers: { local: provider } }) });
	const options = { cwd: scratch.cwd, env: { ...process.env, ...scratch.env } };
	function run(...args) {
		const running = promisify(execFile)(node, [cli, ...args], options);
		running.child.stdin.end();
		return running;
	}
	const notices = PACKAGES.map(
		({ folder }) =>
			`pi-${folder} is inactive: it needs pi ${NEEDS.pi} or later, which needs Node ${NEEDS.node} or later. This is pi ${version} on Node ${nodeVersion}.`,
	).sort();

	await run("install", REPO_ROOT);
	const { stdout, stderr } = await run("--model", "local/scripted", "-p", "Look.");
	expect(stdout.trim()).toBe("Done.");
	expect(stderr.trim().split("\n").sort()).toEqual(notices);
	expect(requests[0].tools.map((tool) => tool.function.name).sort()).toEqual(["bash", "edit", "read", "write"]);
	expect(requests[1].messages.at(-1).content).toBe(FILES["long.py"]);

	const child = spawn(node, [cli, "--model", "local/scripted", "--mode", "rpc"], options);
	const events = await overRpc(child, ["get_state", "new_session", "get_commands"]);
	expect(events.filter(({ type }) => type === "response").map(({ success }) => success)).toEqual([true, true, true]);
	expect(events.flatMap(({ method, message }) => (method === "notify" ? [message] : [])).sort()).toEqual(notices);
	const { commands } = events.findLast(({ type }) => type === "response").data;
	expect(commands.filter(({ name }) => PACKAGES.some(({ folder }) => folder === name))).toEqual([]);
});

test("the README and the workspace's pi agree with the entry on what is needed", () => {
	const read = (path) => readFileSync(join(REPO_ROOT, path), "utf8");
	expect(read("README.md")).toContain(`pi ${NEEDS.pi} or later, which needs Node ${NEEDS.node}`);
	expect(read(`node_modules/${PI}/dist/core/extensions/types.d.ts`)).toContain(`${NEEDS.newestFunction}(`);
});
