// In a repository, globs and the index have the files that git lists.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { REPO_ROOT, startPi } from "../src/harness/vitest.ts";

const isWindows = process.platform === "win32";
const code = (...paths) => Object.fromEntries(paths.map((path) => [path, "export const marker = 1;\n"]));

function git(cwd, ...args) {
	execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
		cwd,
		stdio: "pipe",
	});
}

/** `tracked` are added by force. The user's global excludes list `.env` and `*.local.js`. */
async function startInRepository(files, tracked = []) {
	const pi = await startPi({ packages: [REPO_ROOT], files });
	const excludes = join(pi.home, "excludes").replaceAll("\\", "/");
	pi.write({ [excludes]: ".env\n*.local.js\n", [join(pi.home, ".gitconfig")]: `[core]\nexcludesFile = ${excludes}\n` });
	git(pi.cwd, "init");
	if (tracked.length > 0) git(pi.cwd, "add", "--force", ...tracked);
	return pi;
}

const globText = async (pi, glob) => (await pi.call(["bulk_read", { paths: [glob] }])).text;
const mapText = async (pi, path = ".") =>
	(await pi.call(["smart_read", { path, mode: "map", query: "marker", wait: true }])).text;
const inGlob = async (pi, glob = "**/*.js") => (await globText(pi, glob)).match(/(?<=^\[text of )\S+/gm) ?? [];
const inMap = async (pi, path) => ((await mapText(pi, path)).match(/^[^ []\S*(?= · )/gm) ?? []).sort();

describe.for([
	["a glob", inGlob],
	["the index", inMap],
])("%s", ([, filesOf]) => {
	test("has untracked files and tracked ones that a rule matches, and nothing that the user's global excludes list", async () => {
		const files = code("a.js", "gone.js", "keys.local.js", "src/lib/quote.js", "src/lib/built.js", "new/b.js");
		const pi = await startInRepository({ ...files, ".gitignore": "lib/\n" }, ["a.js", "gone.js", "src/lib/quote.js"]);
		rmSync(join(pi.cwd, "gone.js"));
		expect(await filesOf(pi)).toEqual(["a.js", "new/b.js", "src/lib/quote.js"]);
	});

	test("goes into a submodule and another repository, each by its own rules", async () => {
		const files = code("sub/a.js", "sub/b.js", "sub/c.local.js", "other/d.js", "skipped/e.js");
		const pi = await startInRepository({ ...files, ".gitignore": "a.js\nskipped\n", "sub/.gitignore": "b.js\n" });
		for (const folder of ["sub", "other", "skipped"]) git(join(pi.cwd, folder), "init");
		git(join(pi.cwd, "sub"), "add", ".");
		git(join(pi.cwd, "sub"), "commit", "--message=Start");
		git(pi.cwd, "submodule", "add", "./sub", "sub");
		expect(await filesOf(pi)).toEqual(["other/d.js", "sub/a.js"]);
	});

	test.skipIf(isWindows)("does not run the program that the repository's settings name", async () => {
		const pi = await startInRepository({ ...code("a.js"), hook: "#!/bin/sh\ntouch ran\n" }, ["a.js"]);
		chmodSync(join(pi.cwd, "hook"), 0o755);
		git(pi.cwd, "config", "core.fsmonitor", "./hook");
		expect(await filesOf(pi)).toEqual(["a.js"]);
		expect(existsSync(join(pi.cwd, "ran"))).toBe(false);
		git(pi.cwd, "ls-files", "--others");
		expect(existsSync(join(pi.cwd, "ran"))).toBe(true);
	});
});

test("a glob finds an ignored file or folder only by its name, from whichever folder it starts", async () => {
	const files = code("app/config/.env", "app/a.js", "app/deep/b.js", "app/dist/c.js", "node_modules/p/dist/d.js");
	const pi = await startInRepository({ ...files, ".gitignore": "dist/\n" });
	expect(await inGlob(pi, "app/*")).toEqual(["app/a.js"]);
	expect(await inGlob(pi, "app/*/*")).toEqual(["app/deep/b.js"]);
	expect(await globText(pi, "app/config/*")).toContain("no file matches (1 ignored file or folder skipped");
	expect(await inGlob(pi, "**/config/*")).toEqual([]);
	expect(await inGlob(pi, "**/.env")).toEqual(["app/config/.env"]);
	expect(await inGlob(pi, "app/dist/*")).toEqual(["app/dist/c.js"]);
	expect(await inGlob(pi, "**/dist/*")).toEqual(["app/dist/c.js"]);
	expect(await inGlob(pi, "node_modules/p/**")).toEqual(["node_modules/p/dist/d.js"]);
	expect(await inGlob(pi, "**/node_modules/**")).toEqual(["node_modules/p/dist/d.js"]);
	expect(await inMap(pi, "app/dist")).toEqual(["app/dist/c.js"]);
});

test("the rules hold beyond a link to a folder", async () => {
	const pi = await startInRepository(code("real/a.js", "real/b.local.js"));
	symlinkSync(join(pi.cwd, "real"), join(pi.cwd, "link"), "junction");
	expect(await inGlob(pi, "l*/*")).toEqual(["link/a.js"]);
	expect(await inGlob(pi, "link/*")).toEqual(["link/a.js"]);
});

test("where git cannot list the files, .gitignore still holds, and both say so", async () => {
	const pi = await startInRepository({ ...code("a.js", "b.js"), ".gitignore": "b.js\n" });
	pi.write({ ".git/index": "damaged" });
	for (const text of [await globText(pi, "*.js"), await mapText(pi)]) {
		expect(text).toMatch(/git: .*index.*, so only .gitignore files were applied/);
		expect(text.match(/\b[ab]\.js\b/g)).toEqual(["a.js"]);
	}
});
