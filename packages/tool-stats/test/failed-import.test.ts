// Whatever becomes of one import, the next one runs.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createScratch, REPO_ROOT, runPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { ago, BUILT, jsonLines, logOf, start, usesIn } from "./setup.ts";

const timestamp = ago(3);
const entry = (message) => ({ type: "message", timestamp, message: { ...message, timestamp: Date.parse(timestamp) } });
const SESSION = jsonLines([
	{ type: "session", id: "one", timestamp, cwd: "/elsewhere" },
	entry({ role: "assistant", content: [{ type: "toolCall", id: "call_0", name: "bash", arguments: {} }] }),
	entry({ role: "toolResult", toolCallId: "call_0", toolName: "bash", isError: false, content: [] }),
]);
const agentFiles = { "sessions/a/1.jsonl": SESSION };
const doImport = async (pi) => (await pi.command("/tool-stats import"))[0].text;
const ownFiles = ({ agentDir }) => readdirSync(agentDir).filter((name) => name.startsWith("tool-stats"));

test("an import that cannot read the log leaves no lock", async () => {
	const pi = await start({ agentFiles });
	mkdirSync(logOf(pi));
	expect(await doImport(pi)).toContain("tool-stats.jsonl cannot be read: it is a directory");
	expect(ownFiles(pi)).toEqual(["tool-stats.jsonl"]);
	rmSync(logOf(pi), { recursive: true });
	expect(await doImport(pi)).toContain("Imported 1 use");
});

test.skipIf(process.platform === "win32")("nor does one that cannot write a byte, as on a full disk", async () => {
	const scratch = createScratch();
	scratch.write({ [join(scratch.agentDir, "sessions/a/1.jsonl")]: SESSION });
	const args = ["-e", BUILT, "--no-session", "-p", "/tool-stats import"];
	// The first run lets pi make its own files.
	await runPi(scratch, [...args.slice(0, -1), "/tool-stats cost"]);
	const cli = join(REPO_ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
	// Unlike a full disk, a limit on file size also sends a signal, which must not end pi.
	const node = [process.execPath, "--import", 'data:text/javascript,process.on("SIGXFSZ", () => {})'];
	const withoutRoom = ["-c", 'ulimit -f 0 && exec "$@" </dev/null', "sh", ...node, cli, ...args];
	// pi would fail to load the extension if its compiler tried to write to its cache.
	const env = { ...process.env, ...scratch.env, JITI_FS_CACHE: "false" };
	const { stderr } = await promisify(execFile)("sh", withoutRoom, { cwd: scratch.cwd, env });
	expect(stderr).toContain("tool-stats: EFBIG");
	expect(ownFiles(scratch)).toEqual(["tool-stats.jsonl"]);
	expect((await runPi(scratch, args)).stderr).toContain("Imported 1 use");
});

test("the empty lock file that version 0.1.0 left on a full disk blocks nothing", async () => {
	const pi = await start({ agentFiles: { ...agentFiles, "tool-stats.jsonl.import": "" } });
	expect(await doImport(pi)).toContain("Imported 1 use");
	expect(usesIn(pi)).toEqual(["tool bash"]);
});
