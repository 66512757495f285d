// The packages as users get them: from a tarball and from a git URL, outside the checkout.
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createScratch, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { manifest } from "../src/setup/pnpm.mjs";
import { FILES, PACKAGES } from "./packages.ts";

// pi's HOME is scratch, but npm keeps the registry settings and the cache of whoever runs the tests.
const npmSetting = (name) => execSync(`npm config get ${name}`, { cwd: homedir(), encoding: "utf8" }).trim();
const ONLINE = {
	PI_OFFLINE: undefined,
	npm_config_userconfig: npmSetting("userconfig"),
	npm_config_cache: npmSetting("cache"),
};

function pack(folder, into) {
	const cwd = join(REPO_ROOT, "packages", folder);
	execSync(`npx --yes --prefer-offline ${manifest.packageManager} pack --pack-destination "${into}"`, {
		cwd,
		stdio: "pipe",
	});
	return join(
		into,
		readdirSync(into).find((file) => file.endsWith(".tgz")),
	);
}

async function expectToWork(scratch, packages) {
	const [tools, commands] = [packages.filter(({ call }) => call), packages.filter(({ command }) => command)];
	const calls = [["bash", { command: "echo ok" }], ...tools.map(({ call }) => call)];
	const prompts = ["Look.", ...commands.map(({ command }) => command)];
	const { results, stderr } = await runPi(scratch, ["-p", ...prompts], { turns: [calls] });
	expect(results.slice(1).map(({ text }) => text)).toEqual(tools.map(({ sent }) => expect.stringMatching(sent)));
	for (const { told } of commands) expect(stderr).toMatch(told);
	expect(stderr).not.toMatch(commands.length > 0 ? /^(Extension error|Warning|Error)/m : /./);
}

test("every package is checked here", () => {
	expect(PACKAGES.map(({ folder }) => folder).sort()).toEqual(readdirSync(join(REPO_ROOT, "packages")).sort());
});

test.for(PACKAGES)("the tarball of $folder works alone in pi", async (each) => {
	const scratch = createScratch(FILES);
	await runPi(scratch, ["install", `npm:pi-${each.folder}@file:${pack(each.folder, scratch.home)}`], { env: ONLINE });
	await expectToWork(scratch, [each]);
});

test("pi-smart-reader's library, types and command work without pi", () => {
	const script = `import { SmartParser, SymbolExtractor } from "pi-smart-reader";
const parser = new SmartParser();
await parser.initialize();
const names: string[] = new SymbolExtractor(parser).extractSymbol("const a = 1; \\nconst b = () => a;", "b").relatedSymbols;
console.log(names.join());`;
	const { cwd, home } = createScratch({ ...FILES, "package.json": '{"type":"module"}', "use.ts": script });
	const run = (command) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
	run(`npm install --prefer-offline "${pack("smart-reader", home)}"`);
	expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
		"pi-smart-reader",
		"web-tree-sitter",
	]);
	run("tsc --strict --module nodenext --target es2023 use.ts");
	expect(run("node use.js")).toBe("a\n");
	expect(run("npx --no pi-smart-reader long.py step1")).toMatch(/^\[step1 · long.py · lines 13-24\]\ndef step1/);
});

test("pi-auto-thinking's library and types work without pi", () => {
	const script = `import { classifyPrompt } from "pi-auto-thinking";
const ratings: ("keep" | "low" | "medium" | "high" | "xhigh")[] = ["yes", "commit and push"].map(classifyPrompt);
console.log(ratings.join());`;
	const { cwd, home } = createScratch({ "package.json": '{"type":"module"}', "use.ts": script });
	const run = (command) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
	run(`npm install --prefer-offline "${pack("auto-thinking", home)}"`);
	run("tsc --strict --module nodenext --target es2023 use.ts");
	expect(run("node use.js")).toBe("keep,low\n");
});

/** Serves the working tree, as one commit, over git's own protocol on loopback. */
async function serveRepository(folder) {
	const repository = join(folder, "org/pi-lean.git");
	const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
		cwd: REPO_ROOT,
		encoding: "utf8",
	});
	for (const file of listed.split("\0").filter((each) => each && existsSync(join(REPO_ROOT, each)))) {
		cpSync(join(REPO_ROOT, file), join(repository, file));
	}
	const git = (...args) =>
		execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
			cwd: repository,
		});
	git("init", "--quiet");
	git("add", ".");
	git("commit", "--quiet", "--no-gpg-sign", "--message=Test");
	const server = createServer((socket) => {
		const daemon = spawn("git", [
			"daemon",
			"--inetd",
			"--export-all",
			"--log-destination=none",
			`--base-path=${folder}`,
		]);
		socket.pipe(daemon.stdin).on("error", () => socket.destroy());
		daemon.stdout.pipe(socket).on("error", () => daemon.kill());
	}).listen(0, "127.0.0.1");
	onTestFinished(() => server.close());
	await once(server, "listening");
	return `git:git://127.0.0.1:${server.address().port}/org/pi-lean.git`;
}

test("pi install from a git URL builds and loads every package", async () => {
	const scratch = createScratch(FILES);
	await runPi(scratch, ["install", await serveRepository(join(scratch.home, "served"))], { env: ONLINE });
	await expectToWork(scratch, PACKAGES);
});
