// npm run add and npm run remove, in a clone that has nothing installed or built.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
	appendFileSync,
	chmodSync,
	existsSync,
	lstatSync,
	mkdirSync,
	readdirSync,
	renameSync,
	statSync,
	symlinkSync,
} from "node:fs";
import { delimiter, join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createScratch as createLastingScratch } from "../src/harness/index.ts";
import { createScratch, openTerminal, PATIENCE_MS, runPi } from "../src/harness/vitest.ts";
import { copyCheckout, online } from "../test/checkout.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

const lasting = createLastingScratch();
const clone = join(lasting.cwd, "a clone");
const NETWORK = online();
const NAMES = PACKAGES.map(({ folder }) => folder).sort();

const git = (...args) => execFileSync("git", args, { cwd: clone, encoding: "utf8", stdio: "pipe" });

const envOf = (scratch, env) => ({ ...process.env, ...scratch.env, ...NETWORK, ...env });
const argumentsOf = (line) => {
	const [script, ...rest] = line.split(" ");
	return ["--prefix", clone, "run", script, "--", ...rest];
};
const npmRun = (scratch, line, env) =>
	spawnSync("npm", argumentsOf(line), { cwd: scratch.cwd, env: envOf(scratch, env), encoding: "utf8" });

function succeed(scratch, line) {
	const { status, stdout, stderr } = npmRun(scratch, line);
	expect(status, stderr).toBe(0);
	return stdout;
}

// The clone keeps what is built, so the tests do not wait for it again.
beforeAll(() => {
	copyCheckout(clone);
	succeed(lasting, "add all");
}, 600_000);
afterAll(lasting.remove);

const userFile = (scratch) => join(scratch.agentDir, "settings.json");
const PROJECT_FILE = ".pi/settings.json";
const settingsIn = (scratch, file = userFile(scratch)) => JSON.parse(scratch.read(file));
const writeSettings = (scratch, values, file = userFile(scratch)) => scratch.write({ [file]: JSON.stringify(values) });
const writeInAgent = (scratch, files) =>
	scratch.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [join(scratch.agentDir, path), text])));
const filesIn = (folder) =>
	readdirSync(folder, { recursive: true })
		.filter((path) => !lstatSync(join(folder, path)).isDirectory())
		.sort();

const sourceOf = (name) => `pi-lean/packages/pi-${name}`;
const installed = (scratch, name) => join(scratch.agentDir, sourceOf(name));
const inClone = (name) => join(clone, "packages", name);
const subAgents = (...files) => ({ defaultSubagentOnlyExtensions: files });
const READER_FILE = "dist/pi-smart-reader.ts";

describe("add", () => {
	test("the packages work without the clone, which gets no build tools", async () => {
		const scratch = createScratch(FILES);
		succeed(scratch, "add pi-xray");
		expect(succeed(scratch, "add all")).toMatch(/pi-tool-stats is installed\.\npi-xray is up to date/);
		expect(settingsIn(scratch).packages.toSorted()).toEqual(NAMES.map(sourceOf));
		expect(git("status", "--short", "--ignored")).toBe("!! dist/\n");

		renameSync(clone, `${clone} is gone`);
		onTestFinished(() => renameSync(`${clone} is gone`, clone));
		await expectToWork(scratch, PACKAGES);
	});

	test("the printed line puts the shell commands on the PATH", () => {
		const scratch = createScratch(FILES);
		const [line] = /export PATH=.*/.exec(succeed(scratch, "add smart-reader tool-stats"));
		const script = `${line}\npi-smart-reader long.py step1 && pi-tool-stats cost`;
		const { stdout } = spawnSync("sh", ["-c", script], { cwd: scratch.cwd, env: envOf(scratch), encoding: "utf8" });
		expect(stdout).toMatch(/^\[step1 · long.py.*pi-tool-stats cost/s);
	});

	test("pi's update asks npm for none of them", async () => {
		const scratch = createScratch({ "npm.sh": 'echo "$@" >> "$(dirname "$0")/asked"' });
		writeSettings(scratch, { npmCommand: ["sh", join(scratch.cwd, "npm.sh")], packages: ["npm:pi-other"] });
		succeed(scratch, "add all");
		await runPi(scratch, ["update", "--extensions"], { env: { PI_OFFLINE: undefined } });
		expect(new Set(scratch.read("asked").match(/\bpi-(?!lean)[a-z-]+/g))).toEqual(new Set(["pi-other"]));
	});

	test("a changed package is built again, and a pi that is running keeps the old code that it has yet to import", async () => {
		const scratch = createScratch(FILES);
		succeed(scratch, "add xray");
		const before = readdirSync(join(installed(scratch, "xray"), "dist"));
		appendFileSync(join(inClone("xray"), "src/extension.ts"), 'console.error("the new build");\n');
		// The other tests want the first build back.
		renameSync(join(clone, "dist/xray"), join(clone, "dist/first"));
		onTestFinished(() => {
			git("checkout", ".");
			for (const hash of readdirSync(join(clone, "dist/first")))
				renameSync(join(clone, "dist/first", hash), join(clone, "dist/xray", hash));
		});
		expect(succeed(scratch, "add tool-stats")).toMatch(/Building xray\..*pi-xray is up to date/s);
		const after = readdirSync(join(installed(scratch, "xray"), "dist"));
		expect(after).toEqual(expect.arrayContaining(before));
		expect(after.length).toBeGreaterThan(before.length);
		expect((await runPi(scratch, ["-p", "/xray"], { turns: [] })).stderr).toContain("the new build");
	});

	test("it keeps a symlink, the mode and the other keys of settings with a byte order mark", () => {
		const scratch = createScratch({ "dotfiles.json": '\uFEFF{\r\n"theme": "light", "packages": ["npm:other"]}' });
		chmodSync(join(scratch.cwd, "dotfiles.json"), 0o600);
		symlinkSync(join(scratch.cwd, "dotfiles.json"), userFile(scratch));
		succeed(scratch, "add xray");
		expect(settingsIn(scratch, "dotfiles.json")).toEqual({ theme: "light", packages: ["npm:other", sourceOf("xray")] });
		expect(statSync(userFile(scratch)).mode & 0o777).toBe(0o600);
		expect(readdirSync(scratch.agentDir)).toEqual(["pi-lean", "settings.json"]);
	});
});

describe("packages that were added from a clone", () => {
	test("all are moved, in their places and states, with the sub-agents' entry", () => {
		const scratch = createScratch();
		const off = { extensions: ["-dist/pi-xray.ts"] };
		writeSettings(scratch, {
			packages: [relative(scratch.agentDir, inClone("smart-reader")), "npm:other", { source: inClone("xray"), ...off }],
			subagents: { model: "m", ...subAgents("/other.ts", join(inClone("smart-reader"), READER_FILE)) },
		});
		expect(succeed(scratch, "add xray")).toMatch(/pi-smart-reader was moved.*\npi-xray was moved.*It is off/);
		expect(settingsIn(scratch)).toEqual({
			packages: [sourceOf("smart-reader"), "npm:other", { source: sourceOf("xray"), ...off }],
			subagents: { model: "m", ...subAgents("/other.ts", join(installed(scratch, "smart-reader"), READER_FILE)) },
		});
	});

	test("the sub-agents' entry of each package follows its move and its removal", () => {
		const scratch = createScratch();
		const fileIn = (folder, name) => join(folder, `dist/pi-${name}.ts`);
		const installedFiles = (names) => names.map((name) => fileIn(installed(scratch, name), name));
		const subagents = subAgents(...NAMES.map((name) => fileIn(inClone(name), name)));
		writeSettings(scratch, { packages: NAMES.map(inClone), subagents });
		succeed(scratch, "add all");
		expect(settingsIn(scratch).subagents).toEqual(subAgents(...installedFiles(NAMES)));
		succeed(scratch, "remove tool-stats");
		const others = NAMES.filter((name) => name !== "tool-stats");
		expect(settingsIn(scratch).subagents).toEqual(subAgents(...installedFiles(others)));
		succeed(scratch, "remove all");
		expect(settingsIn(scratch)).toEqual({ packages: [] });
	});

	test("an entry for the whole clone becomes five, and its filter holds", async () => {
		const scratch = createScratch(FILES);
		const extensions = ["packages/*-read*/dist/*.ts", "!pi-smart-reader.ts"];
		writeSettings(scratch, { packages: [{ source: clone, extensions }] });
		succeed(scratch, "add all");
		expect(settingsIn(scratch).packages).toHaveLength(NAMES.length);
		const { requests } = await runPi(scratch, ["-p", "/xray"], { turns: [] });
		expect(requests[0][0].toolsAdded.map(({ name }) => name).filter((name) => /_read$/.test(name))).toEqual([
			"bulk_read",
		]);
	});

	test("a project that pi has run in is moved too, since it would load two copies", async () => {
		const scratch = createScratch(FILES);
		await runPi(scratch, ["-p", "Hello."], { turns: ["Hi."] });
		const turnsOff = { autoload: false, extensions: ["-dist/pi-xray.ts"] };
		writeSettings(scratch, { packages: [inClone("xray")] });
		const packages = [inClone("bulk-read"), { source: inClone("xray"), ...turnsOff }];
		writeSettings(scratch, { packages }, PROJECT_FILE);
		succeed({ ...scratch, cwd: scratch.home }, "add all");
		expect(settingsIn(scratch, PROJECT_FILE).packages).toEqual([
			installed(scratch, "bulk-read"),
			{ source: installed(scratch, "xray"), ...turnsOff },
		]);
		const { requests } = await runPi(scratch, ["--approve", "-p", "/xray"], { turns: [] });
		expect(requests[0][0].toolsAdded.map(({ name }) => name)).toContain("bulk_read");
	});

	test("remove takes them out without a move", () => {
		const scratch = createScratch();
		writeSettings(scratch, { packages: [clone], subagents: subAgents(join(inClone("smart-reader"), READER_FILE)) });
		succeed(scratch, "remove smart-reader xray");
		expect(settingsIn(scratch)).toEqual({ packages: ["auto-thinking", "bulk-read", "tool-stats"].map(inClone) });
	});
});

describe("an add that cannot finish leaves the settings as they were", () => {
	const OURS = JSON.stringify({ pi: { extensions: ["./packages/xray/dist/pi-xray.ts"] } });
	const listing = (source) => ({ "settings.json": JSON.stringify({ packages: [source] }) });

	test.for([
		["a second copy", { "extensions/pi-bulk-read.ts": "" }, "bulk-read", "another copy"],
		[
			"a copy from git",
			{
				...listing("git:host.invalid/a/b@v1"),
				"git/host.invalid/a/b/.git": "",
				"git/host.invalid/a/b/package.json": OURS,
			},
			"xray",
			"another copy",
		],
		["another author's package", listing("npm:pi-bulk-read@1.0.0"), "bulk-read", "another package of that name"],
		["settings that cannot be read", { "settings.json": "{" }, "xray", "settings cannot be read"],
		["a name that is no package's", {}, "x-ray", 'no package "x-ray"'],
	])("it refuses %s", ([, files, name, cause]) => {
		const scratch = createScratch();
		const before = { "settings.json": "{}", ...files };
		writeInAgent(scratch, before);
		const { status, stderr } = npmRun(scratch, `add ${name}`);
		expect([status > 0, stderr]).toEqual([true, expect.stringContaining(cause)]);
		expect(scratch.read(userFile(scratch))).toBe(before["settings.json"]);
		expect(filesIn(scratch.agentDir)).toEqual(Object.keys(before).sort());
	});

	test("if one file is read-only, no other is changed", () => {
		const scratch = createScratch();
		const before = { packages: [inClone("xray")] };
		for (const file of [userFile(scratch), PROJECT_FILE]) writeSettings(scratch, before, file);
		chmodSync(join(scratch.cwd, PROJECT_FILE), 0o444);
		expect(npmRun(scratch, "add xray")).toMatchObject({ status: 1, stderr: expect.stringContaining("read-only") });
		expect(settingsIn(scratch)).toEqual(before);
		expect(readdirSync(scratch.agentDir)).toEqual(["pi-lean", "settings.json"]);
	});

	test.for(["fails", "is interrupted"])("when the build %s, pi works as before and nothing is left", async (how) => {
		const npx = how === "fails" ? "exit 1" : 'touch "$HOME/building"; sleep 600';
		const scratch = createScratch({ ...FILES, "bin/npx": `#!/bin/sh\n${npx}\n` });
		chmodSync(join(scratch.cwd, "bin/npx"), 0o755);
		succeed(scratch, "add xray");
		const before = [scratch.read(userFile(scratch)), filesIn(scratch.agentDir)];
		appendFileSync(join(inClone("xray"), "README.md"), "Changed.\n");
		onTestFinished(() => void git("checkout", "."));

		const TMPDIR = join(scratch.root, "tmp");
		mkdirSync(TMPDIR);
		const env = envOf(scratch, { TMPDIR, PATH: join(scratch.cwd, "bin") + delimiter + process.env.PATH });
		const child = spawn(process.execPath, [join(clone, "tooling/src/install/add.mjs"), "all"], { env, detached: true });
		if (how !== "fails") {
			await vi.waitFor(() => scratch.read(join(scratch.home, "building")), PATIENCE_MS);
			// As Ctrl+C does, this reaches the whole group.
			process.kill(-child.pid, "SIGINT");
		}
		expect(await once(child, "exit")).toEqual([1, null]);
		expect([scratch.read(userFile(scratch)), filesIn(scratch.agentDir)]).toEqual(before);
		expect(readdirSync(TMPDIR)).toEqual([]);
		await expectToWork(scratch, [PACKAGES.find(({ folder }) => folder === "xray")]);
	});
});

describe("remove", () => {
	test.for(PACKAGES)("$folder works alone, and once it is removed pi goes on with the same session", async (each) => {
		const scratch = createScratch(FILES);
		expect(succeed(scratch, `add ${each.folder}`)).toContain(`npm run remove ${each.folder}\n`);
		await expectToWork(scratch, [each]);

		succeed(scratch, `remove ${each.folder}`);
		expect(settingsIn(scratch).packages).toEqual([]);
		expect(existsSync(installed(scratch, each.folder))).toBe(false);
		const { requests, stdout, stderr } = await runPi(scratch, ["-c", "-p", "Go on."], { turns: ["Still here."] });
		expect([stdout.trim(), stderr]).toEqual(["Still here.", ""]);
		expect(JSON.stringify(requests[0])).toContain("echo ok");
	});

	test("--purge leaves only settings and sessions of all that the packages have written", async () => {
		const scratch = createScratch(FILES);
		const settings = { "pi-xray/config.json": "{}", "pi-smart-reader/projects.json": '{"version":1,"projects":{}}' };
		writeInAgent(scratch, { ...settings, "pi-lean/introduced": "" });
		await runPi(scratch, ["-p", "Hello."], { turns: ["Hi."] });
		const isSession = (path) => path.startsWith("sessions");
		const withoutUs = filesIn(scratch.agentDir).filter((path) => !isSession(path) && path !== "pi-lean/introduced");
		succeed(scratch, "add all");
		const map = ["smart_read", { path: ".", options: { mode: "map", query: "step", wait: true } }];
		await runPi(scratch, ["-p", "Look.", "/tool-stats", "/tool-stats cost"], { turns: [[map], "Done."] });
		const sessions = filesIn(scratch.agentDir).filter(isSession);

		expect(succeed(scratch, "remove xray")).not.toContain("caches");
		expect(succeed(scratch, "remove all")).toMatch(/pi-smart-reader\/index.*tool-stats\.jsonl.*They are kept/s);
		expect(filesIn(scratch.agentDir)).toEqual(expect.arrayContaining(["tool-stats.jsonl", "pi-lean/introduced"]));
		succeed(scratch, "remove all --purge");
		expect(filesIn(scratch.agentDir)).toEqual([...new Set([...withoutUs, ...sessions, "settings.json"])].sort());
		expect(existsSync(join(scratch.agentDir, "pi-lean"))).toBe(false);
	});

	test.for([
		["y\r", "They are deleted", []],
		["\r", "They are kept", ["tool-stats.jsonl"]],
	])("in a terminal it asks before it deletes, and takes %j", async ([keys, outcome, left]) => {
		const scratch = createScratch();
		writeInAgent(scratch, { "tool-stats.jsonl": "{}\n" });
		const terminal = openTerminal(scratch, ["tool-stats"], { program: join(clone, "tooling/src/install/remove.mjs") });
		await terminal.waitFor("Delete them?");
		await terminal.press(keys, outcome);
		expect(filesIn(scratch.agentDir)).toEqual(left);
	});

	test("it drops the entry that /smart-reader sub-agents on wrote, and no other", async () => {
		const scratch = createScratch();
		const command = 'export default (pi) => pi.registerCommand("agents", { handler() {} });';
		writeInAgent(scratch, { "extensions/pi-subagents/index.ts": command });
		writeSettings(scratch, { subagents: subAgents("/other.ts") });
		succeed(scratch, "add smart-reader xray");
		await runPi(scratch, ["-p", "/smart-reader sub-agents on"], { turns: [] });
		succeed(scratch, "remove xray");
		const file = join(installed(scratch, "smart-reader"), READER_FILE);
		expect(settingsIn(scratch).subagents).toEqual(subAgents("/other.ts", file));
		succeed(scratch, "remove smart-reader");
		expect(settingsIn(scratch).subagents).toEqual(subAgents("/other.ts"));
	});

	test("--local is for one project, whose files and caches outlast a removal for the user", () => {
		const scratch = createScratch();
		succeed(scratch, "add tool-stats --local");
		expect(settingsIn(scratch, PROJECT_FILE).packages).toEqual([installed(scratch, "tool-stats")]);
		expect(existsSync(userFile(scratch))).toBe(false);

		const elsewhere = { ...scratch, cwd: scratch.home };
		writeInAgent(scratch, { "tool-stats.jsonl": "{}\n" });
		succeed(elsewhere, "add tool-stats");
		expect(succeed(elsewhere, "remove all --purge")).toContain(`stays in the project ${scratch.cwd}`);
		expect(filesIn(scratch.agentDir)).toEqual(
			expect.arrayContaining(["tool-stats.jsonl", `${sourceOf("tool-stats")}/package.json`]),
		);
		succeed(scratch, "remove all --local --purge");
		expect([settingsIn(scratch, PROJECT_FILE).packages, filesIn(scratch.agentDir)]).toEqual([[], ["settings.json"]]);
	});
});
