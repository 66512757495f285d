// Globs and ignore rules that are slow, easy to misread, or not in a regular file.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bulk, parse, start } from "./setup.ts";

const isWindows = process.platform === "win32";
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, "text\n"]));
const LONG_NAME = "a".repeat(60);

/** The files that the model is shown, and the causes that it is told. */
async function shownFor(pi, ...paths) {
	const { sections } = parse((await pi.call(bulk(paths))).text);
	return sections.map(({ kind, path, about }) => (kind === "problem" ? about : path));
}

test("a negated set and a range of numbers mean what they do in a shell", async () => {
	const pi = await start({ files: named("g/a1.txt", "g/b1.txt", "g/b7.txt", "g/b13.txt") });
	expect(await shownFor(pi, "g/[!a]*.txt")).toEqual(["g/b1.txt", "g/b13.txt", "g/b7.txt"]);
	expect(await shownFor(pi, "g/b{1..12}.txt")).toEqual(["g/b1.txt", "g/b7.txt"]);
});

test("a long chain of stars is answered", async () => {
	const pi = await start({ files: named(LONG_NAME, `${LONG_NAME}b`) });
	expect(await shownFor(pi, `${"*a".repeat(20)}*b`)).toEqual([`${LONG_NAME}b`]);
});

test.for([
	["sets between stars", `${"*[ab]".repeat(14)}*c`, /takes too long to match/],
	["a repeated extglob", "+(a|aa)b", /takes too long to match/],
	["nested extglobs", "*(*(*(a)))b", /takes too long to match/],
	["many braces", `${"{*,*}".repeat(40)}b`, /more than 10,000 combinations/],
	["a vast range", "{1..999999999}", /at most 1,000 numbers/],
	["many ranges", "{1..999}".repeat(40), /too complex/],
	["dots that are no range", "{ab..cd}*", /must hold a range/],
])("a pattern with %s is refused, and the other paths are served", async ([, pattern, cause]) => {
	const pi = await start({ files: named(LONG_NAME, "b.txt") });
	expect(await shownFor(pi, pattern, "*.txt")).toEqual([expect.stringMatching(cause), "b.txt"]);
});

test("a nested .gitignore takes back a folder, in which the outer rules still hold", async () => {
	const files = {
		...named("main.ts", "build/out.ts", "tools/build/steps.ts", "tools/build/steps.gen.ts"),
		".gitignore": "build/\n*.gen.ts\n",
		"tools/.gitignore": "!build/\n",
	};
	const pi = await start({ files });
	expect(await shownFor(pi, "**/*.ts")).toEqual(["main.ts", "tools/build/steps.ts"]);
	expect(await shownFor(pi, "tools/build/*.ts")).toEqual(["tools/build/steps.ts"]);
});

test("a repository inside another has only its own rules", async () => {
	const files = {
		...named("a.js", "inner/b.js", "inner/c.js"),
		".gitignore": "*.js\n",
		"inner/.git/info/exclude": "c.js\n",
	};
	expect(await shownFor(await start({ files }), "**/*.js")).toEqual(["inner/b.js"]);
});

test.for([
	["a slow rule", `${"**/a/".repeat(20)}b\n`, "its rules take too long to match"],
	["a vast rule", "?".repeat(100_000), "one of its rules is too long"],
	["a vast size", "name\n".repeat(300_000), "it is over 1 MB"],
])("a .gitignore with %s is named, and the other ones still apply", async ([, rules, cause]) => {
	const deep = `sub/${"a/".repeat(50)}x.txt`;
	const pi = await start({ files: { ...named(deep, "sub/y.txt"), ".gitignore": "y.txt\n", "sub/.gitignore": rules } });
	const problem = `1 file of ignore rules could not be applied, such as sub/.gitignore (${cause})`;
	expect(await shownFor(pi, "**/*.txt")).toEqual([problem, deep]);
	expect(await shownFor(pi, join(deep, "../*.txt"))).toEqual([problem, deep]);
});

test.skipIf(isWindows).for([".gitignore", "sub/.gitignore", ".git/info/exclude"])(
	"a pipe named %s is not waited for",
	async (path) => {
		const pi = await start({ files: named("sub/a.txt", ".git/info/other") });
		execFileSync("mkfifo", [join(pi.cwd, path)]);
		const problem = `1 file of ignore rules could not be applied, such as ${path} (it is a pipe, socket or device)`;
		for (const pattern of ["**/*.txt", "sub/*.txt"])
			expect(await shownFor(pi, pattern)).toEqual([problem, "sub/a.txt"]);
	},
);

test.skipIf(isWindows)("a .gitignore that is a symlink does not apply, as in git", async () => {
	const pi = await start({ files: { ...named("a.txt"), rules: "*.txt\n" } });
	symlinkSync("rules", join(pi.cwd, ".gitignore"));
	expect(await shownFor(pi, "*.txt")).toEqual([expect.stringContaining("it is a symlink"), "a.txt"]);
});
