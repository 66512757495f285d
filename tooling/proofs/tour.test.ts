import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, openTerminal, REPO_ROOT, runPi, toolsFile } from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "../test/packages.ts";

const START = join(REPO_ROOT, "tooling/src/start.ts");
const TOUR = join(REPO_ROOT, "tooling/src/tour/tour.ts");

const run = (scratch, ...args) =>
	spawnSync(process.execPath, args, { cwd: scratch.cwd, env: { ...process.env, ...scratch.env }, encoding: "utf8" });

test("without a terminal, start shows an outline, a map, a fold with recall, and the bill both ways", () => {
	const scratch = createScratch();
	const { status, stdout } = run(scratch, START);
	expect(status).toBe(0);
	expect(stdout).toMatch(/^There is no terminal.*SCRIPTED MODEL.*\[outline of session-manager.js.*\[map of \. for/s);
	expect(stdout).toMatch(/\[Earlier calls.*#1 read session-manager.js.*\[#1 read · as it was then\]/s);
	const [plain, ours, share] = /Plain pi +\$(\S+).*With pi-lean +\$(\S+).*That is (\S+) of/s
		.exec(stdout)
		.slice(1)
		.map(Number);
	expect(ours).toBeLessThan(plain);
	expect(share).toBeCloseTo(ours / plain, 1);
	expect(stdout).not.toContain("what-if");
	expect(readdirSync(scratch.agentDir)).toEqual([]);
});

test("for a user who has sessions, it names a command that replays them", async () => {
	const scratch = createScratch();
	await runPi(scratch, ["-p", "Hello."], { turns: ["Hi."] });
	const [, script] = /You have 1 pi session\..*\n {2}node (\S+) what-if\n/.exec(run(scratch, START).stdout);
	expect(run(scratch, join(REPO_ROOT, script), "what-if")).toMatchObject({ status: 0, stderr: "" });
});

test("the tour has a step for each package", () => {
	const { status, stdout } = run(createScratch(), TOUR);
	expect(status).toBe(0);
	expect(stdout).toMatch(/SCRIPTED MODEL.*\[outline of session-manager.js.*tokens saved \(\d+%\).*\[Earlier calls/s);
	expect(stdout.match(/(?<=^=== pi-).*(?= ===$)/gm)).toEqual(PACKAGES.map(({ folder }) => folder));
});

test("in a terminal, start runs the short tour when pi has no model", async () => {
	const terminal = openTerminal(createScratch(), [], { program: START });
	await terminal.waitFor(/pi has no usable model.*SCRIPTED MODEL/s);
});

test("in a terminal, start opens pi with the packages when it has a model", async () => {
	const scratch = createScratch();
	const local = {
		baseUrl: "http://127.0.0.1:9/v1",
		api: "openai-completions",
		apiKey: "unused",
		models: [{ id: "never-called" }],
	};
	scratch.write({ [join(scratch.agentDir, "models.json")]: JSON.stringify({ providers: { local } }) });
	const terminal = openTerminal(scratch, [], { program: START });
	await terminal.waitFor(/\[Extensions\].*never-called/s);
	expect(await terminal.press("/smart-reader status\r", "Threshold: 300 lines")).not.toContain("tour");

	scratch.write({
		[join(scratch.agentDir, "extensions/copy.ts")]: toolsFile({ name: "bulk_read", description: "A copy." }),
	});
	await openTerminal(scratch, [], { program: START }).waitFor("another copy of these packages");
	await openTerminal(scratch, ["--no-extensions"], { program: START }).waitFor(/pi-bulk-read.*never-called/s);
});

test("the tour takes a file and leaves it as it was, also one that it cannot outline", () => {
	const scratch = createScratch({ ...FILES, "notes.txt": "Just words.\n" });
	expect(run(scratch, TOUR, "long.py")).toMatchObject({
		status: 0,
		stdout: expect.stringContaining("1-12 def step0(value)"),
	});
	expect(scratch.read("long.py")).toBe(FILES["long.py"]);
	expect(run(scratch, TOUR, "notes.txt")).toMatchObject({
		status: 0,
		stdout: expect.stringContaining("left as it is"),
	});
	expect(run(scratch, TOUR, "gone.py")).toMatchObject({ status: 1, stderr: expect.stringContaining("no such file") });
});
