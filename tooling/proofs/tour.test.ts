import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, openTerminal, priced, REPO_ROOT, startPi, toolsFile } from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "../test/packages.ts";

const START = join(REPO_ROOT, "tooling/src/start.ts");
const TOUR = join(REPO_ROOT, "tooling/src/tour/tour.ts");

const run = (scratch, ...args) =>
	spawnSync(process.execPath, args, { cwd: scratch.cwd, env: { ...process.env, ...scratch.env }, encoding: "utf8" });

function expectOneScreen(stdout) {
	const lines = stdout.split("\n");
	expect(lines.length).toBeLessThanOrEqual(24);
	expect(lines.filter((line) => line.length > 80)).toEqual([]);
}

const figuresIn = (stdout, pattern) =>
	pattern
		.exec(stdout)
		.slice(1)
		.map((figure) => Number(figure.replaceAll(",", "")));

test("without a terminal, start shows an outline, a fold and the bill both ways on one screen", () => {
	const scratch = createScratch();
	const { status, stdout } = run(scratch, START);
	expect(status).toBe(0);
	expect(stdout).toMatch(
		/^There is no terminal.*SCRIPTED MODEL.*│ \d+-\d+ export function.*│ #1 read session-manager/s,
	);
	expectOneScreen(stdout);
	for (const pattern of [/outline: (\S+) tokens instead of ([\d,]+)/, /needed: (\S+) tokens instead of ([\d,]+)/]) {
		const [after, before] = figuresIn(stdout, pattern);
		expect(after).toBeLessThan(before / 2);
	}
	const [plain, ours] = figuresIn(stdout, /Plain pi +\$(\S+).*With pi-lean +\$(\S+)/s);
	expect(ours).toBeLessThan(plain);
	expect(stdout).toMatch(/npm run add all.*npm run tour\n$/);
	expect(readdirSync(scratch.agentDir)).toEqual([]);
});

test("for a user who has sessions, that screen ends with their own bill and what-if", async () => {
	const pi = await startPi({ extensions: [priced], files: FILES });
	await pi.run("Tidy up.", Array(25).fill([["read", { path: "long.py" }]]));
	const cost = pi.session.getSessionStats().cost.toFixed(2);
	const { stdout, stderr } = run(pi, START);
	expect(stderr).toBe("");
	expectOneScreen(stdout);
	const [, ending] = stdout.split("npm run tour\n\n");
	expect(ending).toContain(`Your own 1 pi session cost $${cost}.`);
	const whatIf = run(pi, join(REPO_ROOT, "packages/smart-reader/dist/cli.js"), "what-if").stdout;
	expect(whatIf).toContain(`$${cost}`);
	expect(ending.replaceAll("\n", " ")).toContain(whatIf.split("\n")[0]);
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

	mkdirSync(join(scratch.agentDir, "pi-lean/packages"), { recursive: true });
	const installed = "pi-lean/packages/pi-smart-reader";
	symlinkSync(join(REPO_ROOT, "packages/smart-reader"), join(scratch.agentDir, installed));
	scratch.write({ [join(scratch.agentDir, "settings.json")]: JSON.stringify({ packages: [installed] }) });
	await openTerminal(scratch, [], { program: START }).waitFor(/\[Extensions\].*pi-bulk-read.*never-called/s);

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
