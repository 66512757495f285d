// The built packages under Bun, which pi's standalone program is compiled with.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { installPackages, PI } from "../test/install-pi.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

/** It has no `node:sqlite`. */
const VERSION = "1.3.14";
/** What the standalone program is compiled from. */
const CLI = join(REPO_ROOT, "node_modules", PI, "dist/bun/cli.js");

function installBun() {
	const folder = join(installPackages(`bun@${VERSION}`), "bun");
	// Its install script puts the program for this machine in place.
	execFileSync(process.execPath, ["install.js"], { cwd: folder });
	return join(folder, "bin/bun.exe");
}

test(`under Bun ${VERSION}, each package works, the index is kept, and a parser that hangs is not used again`, async () => {
	const runtime = installBun();
	const scratch = createScratch(FILES);
	execFileSync("git", ["init", "--quiet"], { cwd: scratch.cwd });
	await runPi(scratch, ["install", REPO_ROOT]);
	await expectToWork(scratch, PACKAGES, { runtime, cli: CLI });

	const turns = [[["smart_read", { mode: "map", query: "step7", wait: true }]]];
	const map = async () => (await runPi(scratch, ["-p", "Look."], { runtime, cli: CLI, turns })).results[0].text;
	const first = await map();
	expect(first).toMatch(/^\[map of .*\nlong.py · 480 lines\n.*step7\(value\)/s);
	expect(first).not.toMatch(/not kept|not covered/);
	const folder = join(scratch.agentDir, "pi-smart-reader/index");
	const index = join(
		folder,
		readdirSync(folder).find((name) => name.endsWith(".sqlite")),
	);
	expect(scratch.read(index)).toContain("long.py");
	scratch.write({ [index]: "Not a database. ".repeat(500) });
	expect(await map()).toBe(first);

	const output = execFileSync(runtime, [join(import.meta.dirname, "stuck-parser.ts")], {
		encoding: "utf8",
		timeout: 60_000,
	});
	const isOff = expect.stringContaining("its parser is off until pi restarts");
	expect(JSON.parse(output)).toEqual({ looping: "too slow", again: isOff, inWorker: isOff, other: 1 });
});
