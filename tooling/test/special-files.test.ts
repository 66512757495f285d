// A named pipe, a device or a loop of links where a package expects a file. pi runs in a process of its own, so that
// a hang fails one test and does not stop the run.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { createScratch, openRpc, REPO_ROOT, requestsIn, runPi } from "../src/harness/vitest.ts";

const SPECIAL = "it is a pipe, socket or device";

function makePipe(path) {
	mkdirSync(dirname(path), { recursive: true });
	rmSync(path, { force: true });
	execFileSync("mkfifo", [path]);
}

/** pi with one built package. The special files are made afterwards where pi itself would open them as it starts. */
async function open(folder, agentFiles = {}, turns = ["Done."]) {
	const scratch = createScratch();
	const inAgent = (path) => join(scratch.agentDir, path);
	for (const [path, text] of Object.entries(agentFiles)) scratch.write({ [inAgent(path)]: text });
	const rpc = await openRpc(scratch, ["-e", join(REPO_ROOT, "packages", folder)], turns);
	await rpc.send({ type: "get_state" });
	return { ...rpc, scratch, inAgent };
}

describe.skipIf(process.platform === "win32")("nothing waits for", () => {
	test.for(["smart-reader", "auto-thinking"])("the config of %s", async (name) => {
		const pi = await open(name);
		makePipe(pi.inAgent(`pi-${name}/config.json`));
		expect(await pi.command(`/${name} status`)).toContain(`config.json cannot be read: ${SPECIAL}`);
		await pi.run("Hello.");
		expect(requestsIn(pi.scratch)).toHaveLength(1);
	});

	test("a config that never ends, or is vast", async () => {
		const pi = await open("smart-reader", { "pi-smart-reader/config.json": "{}" });
		const config = pi.inAgent("pi-smart-reader/config.json");
		truncateSync(config, 2 ** 30);
		expect(await pi.command("/smart-reader status")).toContain("cannot be read: it is over 16 MB");
		rmSync(config);
		symlinkSync("/dev/zero", config);
		expect(await pi.command("/smart-reader status")).toContain(`cannot be read: ${SPECIAL}`);
	});

	test("auto-thinking's log", async () => {
		const scratch = createScratch();
		const folder = join(scratch.agentDir, "pi-auto-thinking");
		scratch.write({ [join(folder, "config.json")]: '{"classifier": "builtin"}' });
		makePipe(join(folder, `logs/${new Date().toLocaleDateString("sv")}.log`));
		makePipe(join(folder, "introduced"));
		const args = ["-e", join(REPO_ROOT, "packages/auto-thinking"), "-p", "Rename a to b."];
		const { stdout, stderr } = await runPi(scratch, args, { turns: ["Done."] });
		expect(stderr).toContain(`its log cannot be written: ${SPECIAL}`);
		expect(stdout).toContain("Done.");
	});

	test("the usage log", async () => {
		const pi = await open("tool-stats", {}, [[["bash", { command: "true" }]], "Done."]);
		makePipe(pi.inAgent("tool-stats.jsonl"));
		await pi.run("Go.");
		expect(await pi.command("/tool-stats")).toContain("cannot be read: it is not a file");
		expect(await pi.command("/tool-stats import")).toContain(`tool-stats.jsonl cannot be read: ${SPECIAL}`);
	});

	test("what lies under sessions/", async () => {
		const session = (id) => `${JSON.stringify({ type: "session", id, timestamp: new Date(), cwd: "/" })}\n`;
		const pi = await open("tool-stats", {
			"sessions/a/1.jsonl": session("one"),
			"../elsewhere/2.jsonl": session("two"),
			"other/unrelated.jsonl": session("three"),
		});
		makePipe(pi.inAgent("sessions/a/pipe.jsonl"));
		const links = { here: ".", again: ".", up: "..", above: "../..", moved: "../../../elsewhere" };
		for (const [name, target] of Object.entries({ ...links, "self.jsonl": "self.jsonl", "zero.jsonl": "/dev/zero" }))
			symlinkSync(target, pi.inAgent(`sessions/a/${name}`));
		expect(await pi.command("/tool-stats import")).toMatch(
			new RegExp(`from 2 session files. Passed over 3 files, such as .*pipe.jsonl: ${SPECIAL}`),
		);
	});

	test("an extension's source", async () => {
		const pi = await open("tool-stats", {
			"extensions/lazy.ts": `export default (pi) => pi.registerCommand("lazy", { handler: () => import("../work") });`,
		});
		makePipe(pi.inAgent("work"));
		expect(await pi.command("/tool-stats")).toContain("lazy");
	});

	test.for(["xray", "tool-stats"])(
		"in %s, the files that say what is loaded, or the file for a report",
		async (name) => {
			const files = {
				"settings.json": JSON.stringify({ packages: ["./kit"] }),
				"kit/package.json": JSON.stringify({ name: "kit", pi: { prompts: ["go.md"] } }),
				"kit/go.md": "Go.",
			};
			const pi = await open(name, files);
			for (const path of ["settings.json", "kit/package.json"]) {
				makePipe(pi.inAgent(path));
				// Long lines of a report are wrapped.
				expect((await pi.command(`/${name}`)).replace(/\s+/g, " ")).toContain(`${path} cannot be read: ${SPECIAL}`);
				rmSync(pi.inAgent(path));
				pi.scratch.write({ [pi.inAgent(path)]: files[path] });
			}
			for (const path of ["mcp.json", "../project/.pi/mcp.json", "../project/out.json"]) makePipe(pi.inAgent(path));
			expect(await pi.command(`/${name} json out.json`)).toContain("out.json is not a file");
			expect(await pi.command(`/${name} json other.json`)).toContain("wrote");
		},
	);
});
