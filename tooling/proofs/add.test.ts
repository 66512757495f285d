// The command that the READMEs give for one package, in a clone that has nothing installed or built.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createScratch as createLastingScratch } from "../src/harness/index.ts";
import { createScratch, runPi } from "../src/harness/vitest.ts";
import { copyCheckout, online } from "../test/checkout.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

const lasting = createLastingScratch();
const clone = join(lasting.cwd, "a clone");
beforeAll(() => void copyCheckout(clone));
afterAll(lasting.remove);

/** The home folder lasts, so that pnpm's store is filled only once. */
function add(scratch, ...args) {
	const env = { ...process.env, ...scratch.env, HOME: lasting.home, ...online() };
	return spawnSync("npm", ["--prefix", clone, "run", "add", "--", ...args], {
		cwd: scratch.cwd,
		env,
		encoding: "utf8",
	});
}

const packagesIn = (scratch, folder = scratch.agentDir) =>
	JSON.parse(scratch.read(join(folder, "settings.json"))).packages;

test.for(PACKAGES)("$folder is added alone, and once it is removed pi goes on with the same session", async (each) => {
	const scratch = createScratch(FILES);
	const folder = join(clone, "packages", each.folder);
	expect(add(scratch, each.folder)).toMatchObject({
		status: 0,
		stdout: expect.stringContaining(`pi remove '${folder}'`),
	});
	expect(packagesIn(scratch)).toHaveLength(1);
	await expectToWork(scratch, [each]);

	await runPi(scratch, ["remove", folder]);
	expect(packagesIn(scratch)).toEqual([]);
	const { requests, stdout, stderr } = await runPi(scratch, ["--continue", "-p", "Go on."], { turns: ["Still here."] });
	expect([stdout.trim(), stderr]).toEqual(["Still here.", ""]);
	expect(JSON.stringify(requests[0])).toContain("echo ok");
});

test("adding again changes nothing, and all adds the rest", async () => {
	const scratch = createScratch(FILES);
	add(scratch, "pi-xray");
	expect(add(scratch, "all").stdout).toContain("pi-xray is installed already");
	expect(packagesIn(scratch)).toHaveLength(PACKAGES.length);
	await expectToWork(scratch, PACKAGES);
});

test("--local adds it for the project that npm was run in", () => {
	const scratch = createScratch();
	expect(add(scratch, "xray", "--local").status).toBe(0);
	expect(packagesIn(scratch, ".pi")).toEqual([expect.stringMatching(/xray$/)]);
});

test.for([
	[
		"a second copy, which would keep pi from starting",
		{ "extensions/pi-bulk-read.ts": "" },
		"bulk-read",
		"another copy",
	],
	["settings that cannot be read", { "settings.json": "{" }, "xray", "settings cannot be read"],
	["a name that is no package's", {}, "x-ray", 'no package "x-ray"'],
])("it refuses %s, and leaves the settings as they were", ([, files, name, cause]) => {
	const scratch = createScratch();
	const before = { "settings.json": "{}", ...files };
	for (const [path, text] of Object.entries(before)) scratch.write({ [join(scratch.agentDir, path)]: text });
	const { status, stderr } = add(scratch, name);
	expect([status > 0, stderr]).toEqual([true, expect.stringContaining(cause)]);
	expect(scratch.read(join(scratch.agentDir, "settings.json"))).toBe(before["settings.json"]);
});
