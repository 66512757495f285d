// Which files a path means, and what is said about those that cannot be shown.
import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { bulk, parse, shown, start } from "./setup.ts";

const isWindows = process.platform === "win32";
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, "text\n"]));

async function filesShown(pi, ...paths) {
	const { sections } = parse((await pi.call(bulk(paths))).text);
	return sections.map(({ kind, path, about }) => (kind === "problem" ? `${path}: ${about}` : path));
}

test("each path that cannot be shown gets its cause, and the others are still served", async () => {
	const files = {
		"empty.txt": "",
		"data.bin": Buffer.from([1, 0, 2, 3]),
		"vast.txt": "filler\n".repeat(800_000),
		"dir/a.txt": "one\ntwo\n",
	};
	const paths = ["gone.txt", "empty.txt", "data.bin", "vast.txt", "dir", "*.go", " "];
	expect(await shown(files, [...paths, "dir/a.txt:5-2", "dir/a.txt:3-9", "dir/a.txt:x", "dir/a.txt:2-9"])).toEqual([
		"[gone.txt: no such file]",
		"[empty.txt: is empty]",
		"[data.bin: is a binary file]",
		"[vast.txt: is over 5 MB]",
		"[dir: is a directory; a glob such as dir/* reads its files]",
		"[*.go: no file matches]",
		'["": the path is empty]',
		"[dir/a.txt: the range 5-2 is reversed]",
		"[dir/a.txt: the range 3-9 is past the end; the file has 2 lines]",
		'[dir/a.txt: "x" is not a range; write A-B, A- or A,B-C]',
		"[text of dir/a.txt · line 2 of 2 · 8B · the range runs past the end]",
		"2|two",
	]);
});

test.skipIf(isWindows)("a pipe, a device and a loop of links are named without being read", async () => {
	const pi = await start();
	execFileSync("mkfifo", [join(pi.cwd, "pipe")]);
	symlinkSync("loop", join(pi.cwd, "loop"));
	expect(await filesShown(pi, "pipe", "/dev/null", "loop")).toEqual([
		"pipe: is a pipe, socket or device",
		"/dev/null: is a pipe, socket or device",
		"loop: unreadable: its symlinks form a loop",
	]);
});

test.skipIf(isWindows || process.getuid() === 0)("a file and a folder without permission are named", async () => {
	const pi = await start({ files: named("a.txt", "shut/b.txt") });
	for (const path of ["a.txt", "shut"]) chmodSync(join(pi.cwd, path), 0);
	const result = await filesShown(pi, "**/*.txt");
	chmodSync(join(pi.cwd, "shut"), 0o700);
	expect(result).toEqual([
		"**/*.txt: 1 folder could not be searched, such as shut",
		"a.txt: unreadable: permission denied",
	]);
});

test("pi's path rules apply, to ranges and globs too", async () => {
	const pi = await start({ files: named("my file.txt", "src/a.txt", "src/b.md") });
	pi.write({ [join(pi.home, "home.txt")]: "text\n" });
	const url = pathToFileURL(join(pi.cwd, "src/b.md")).href;
	expect(await filesShown(pi, "my\u00A0file.txt:1-1", "~/*.txt", "./src/*.txt", url)).toEqual([
		"my file.txt",
		join(pi.home, "home.txt").replaceAll(sep, "/"),
		"src/a.txt",
		"src/b.md",
	]);
});

test.skipIf(isWindows)("a path that exists is literal before it is a glob, a range or a name", async () => {
	const files = named("app/[id]/page.tsx", "app/[id]/(tab)/x.ts", "app/i/page.tsx", "a", "a:1-2", "C#/b#c.md");
	const pi = await start({ files });
	expect(await filesShown(pi, "app/[id]/page.tsx", "a:1-2", "C#/b#c.md:1-1")).toEqual([
		"app/[id]/page.tsx",
		"a:1-2",
		"C#/b#c.md",
	]);
	expect(await filesShown(pi, "app/[id]/**")).toEqual(["app/[id]/(tab)/x.ts", "app/[id]/page.tsx"]);
	expect(await filesShown(pi, "app/*/(tab)/*", "C#/*")).toEqual(["app/[id]/(tab)/x.ts", "C#/b#c.md"]);
});

test("a glob is sorted, and skips .git, node_modules and ignored files unless it names them", async () => {
	const files = {
		...named("b.js", "a.js", ".hidden/c.js", ".git/d.js", "node_modules/p/e.js", "dist/f.js"),
		...named("lib/g.gen.js", "lib/keep.gen.js"),
		".gitignore": "dist/\n*.gen.js\n",
		"lib/.gitignore": "!keep.gen.js\n",
	};
	const pi = await start({ files });
	expect(await filesShown(pi, "**/*.js")).toEqual([".hidden/c.js", "a.js", "b.js", "lib/keep.gen.js"]);
	expect(await filesShown(pi, "dist/*.js", "**/node_modules/**/*.js", ".git/*", "lib/g.gen.js")).toEqual([
		"dist/f.js",
		"node_modules/p/e.js",
		".git/d.js",
		"lib/g.gen.js",
	]);
	expect(await filesShown(pi, "lib/g*")).toEqual([
		"lib/g*: no file matches (1 ignored file or folder skipped: name one to read it)",
	]);
});

test("a glob survives a loop of folders, and gives each file once", async () => {
	const pi = await start({ files: named("src/a.txt") });
	symlinkSync(pi.cwd, join(pi.cwd, "src/up"), "junction");
	symlinkSync(join(pi.cwd, "src"), join(pi.cwd, "alias"), "junction");
	expect(await filesShown(pi, "**/*.txt")).toEqual(["src/a.txt"]);
});

test("a glob stops at its limit and says so", async () => {
	const pi = await start({ files: named(...Array.from({ length: 10_001 }, (_, n) => `f${n}`)) });
	const { text } = await pi.call(bulk(["f*"], { max_chars: 1000 }));
	expect(text).toContain("[f*: 10,001 files match, and the limit is the first 10,000; narrow the pattern]");
});

test("a folder that is also reached by a link matches by either name", async () => {
	const pi = await start({ files: named("pk/real/f.ts") });
	symlinkSync(join(pi.cwd, "pk/real"), join(pi.cwd, "pk/link"), "junction");
	expect(await filesShown(pi, "pk/*/f.ts")).toEqual(["pk/link/f.ts", "pk/real/f.ts"]);
	expect(await filesShown(pi, "**/link/*.ts")).toEqual(["pk/link/f.ts"]);
});

test("a glob takes a route's folder and a heading with a slash", async () => {
	const pi = await start({ files: { ...named("app/x/[...slug]/page.tsx"), "docs/a.md": "# In/Out\n" } });
	expect(await filesShown(pi, "app/**/[...slug]/*", "docs/*.md#In/Out")).toEqual([
		"app/x/[...slug]/page.tsx",
		"docs/a.md",
	]);
});
