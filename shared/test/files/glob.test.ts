import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { expect, onTestFinished, test } from "vitest";
import { compileGlob } from "../../src/files/glob/compile-glob.ts";
import { expandGlob, finishesInTime } from "../../src/files/glob/index.ts";
import { forEachInTime } from "../../src/files/glob/time-limit.ts";

const SEED = 13;
const textOf = (pieces, maxLength) =>
	fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((list) => list.join(""));

test("cutting out backtracking changes no glob's meaning", async () => {
	const pieces = [
		"*",
		"*",
		"*",
		"a",
		"a",
		"b",
		".",
		"?",
		"/",
		"**/",
		"[ab]",
		"[!a]",
		"{a,*b*}",
		"!(*a*)",
		"+(a*b)",
		"\\*",
	];
	const paths = fc.array(textOf(["a", "a", "b", "b", ".", "/", "*"], 7), { minLength: 40, maxLength: 40 });
	let matched = 0;
	await fc.assert(
		fc.property(textOf(pieces, 7), paths, (glob, candidates) => {
			const options = { dot: true, nonegate: true, posix: true, maxExtglobRecursion: false, windows: false };
			const reference = picomatch(glob, options);
			const expected = candidates.filter((path) => reference(path));
			matched += expected.length;
			expect(candidates.filter(compileGlob(glob))).toEqual(expected);
		}),
		{ seed: SEED, numRuns: 1500 },
	);
	expect(matched).toBeGreaterThan(1000);
});

test.for([
	["[!a]*", ["b", "!"], ["a", "ab"]],
	["[^a]*", ["b", "^"], ["a"]],
	["a[!b]c", ["axc"], ["abc", "a/c"]],
	["f{1..12}", ["f1", "f7", "f12"], ["f0", "f13", "f07"]],
	["f{08..11}", ["f08", "f11"], ["f8", "f12"]],
	["f{9..1..4}", ["f9", "f5", "f1"], ["f4"]],
	["{a..c}", ["a", "b", "c"], ["d"]],
	["+(a|aa)b", ["ab", "aaab"], ["b"]],
	["**/x", ["line\nbreak/x"], ["line\nbreak/y"]],
])("%s means what it does in a shell", ([glob, wanted, others]) => {
	expect([...wanted, ...others].filter(compileGlob(glob))).toEqual(wanted);
});

test("endless work is stopped, and an error in it is passed on", () => {
	expect(finishesInTime(() => /^(a+)+b/.test("a".repeat(80)))).toBe(false);
	expect(finishesInTime(() => {})).toBe(true);
	expect(() => finishesInTime(() => JSON.parse("{"))).toThrow(SyntaxError);
});

test("work that is held up once is not taken for slow", () => {
	let attempts = 0;
	const work = () => attempts++ === 0 && /^(a+)+b/.test("a".repeat(80));
	expect(finishesInTime(work)).toBe(true);
});

test("long work gives the event loop turns, in which it can be cancelled", async () => {
	const cancel = new AbortController();
	setImmediate(() => cancel.abort(new Error("Esc")));
	const waitOneMs = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
	await expect(forEachInTime(Array(1000).fill(0), waitOneMs, () => {}, cancel.signal)).rejects.toThrow("Esc");
});

const folderName = fc.constantFrom("a", "b", "build");
const folderPath = (maxLength) => fc.array(folderName, { maxLength });
const filePath = fc
	.tuple(folderPath(3), fc.constantFrom("x.ts", "y.js", "Z.TS", "c", ".z"))
	.map((parts) => parts.flat().join("/"));
const ruleName = fc.oneof(folderName, fc.constantFrom("*", "**", "*.ts", "x.*", "?", "[!a]", "b*", "y.js", ".*"));
const rule = fc
	.tuple(
		fc.constantFrom("", "!"),
		fc.constantFrom("", "", "/"),
		fc.oneof(
			{ arbitrary: ruleName, weight: 3 },
			fc.array(ruleName, { minLength: 2, maxLength: 3 }).map((names) => names.join("/")),
		),
		fc.constantFrom("", "", "/"),
	)
	.map((parts) => parts.join(""));
const rules = fc.array(rule, { minLength: 1, maxLength: 4 }).map((lines) => `${lines.join("\n")}\n`);
const tree = fc.record({
	files: fc.array(filePath, { minLength: 25, maxLength: 25 }),
	rootRules: rules,
	excludes: fc.oneof(fc.constant(""), rules),
	nestedRules: fc.array(fc.tuple(folderPath(2), rules), { minLength: 3, maxLength: 6 }),
});

// In a repository git gives the list. Outside one, the rules of the .gitignore files are applied without git.
test.for([
	["in a repository", "project/.git"],
	["outside a repository", "elsewhere.git"],
])("%s, ** finds the files that git does not ignore, from the root and from a folder", async ([, gitFolder]) => {
	const scratch = mkdtempSync(join(tmpdir(), "pi-lean-glob-"));
	onTestFinished(() => rmSync(scratch, { recursive: true }));
	// Nothing of the user's own git setup may add rules, or point git at another repository.
	const env = {
		PATH: process.env.PATH,
		HOME: scratch,
		GIT_DIR: join(scratch, gitFolder),
		GIT_WORK_TREE: join(scratch, "project"),
		GIT_CONFIG_NOSYSTEM: "1",
		GIT_CONFIG_GLOBAL: join(scratch, "none"),
	};
	const root = join(scratch, "project");
	const git = (...args) =>
		execFileSync("git", ["-c", "core.ignoreCase=false", ...args], { cwd: root, env, stdio: "pipe" });
	async function found(pattern) {
		const { files } = await expandGlob(join(root, pattern), root);
		return files.map((path) => relative(root, path).replaceAll("\\", "/")).sort();
	}
	mkdirSync(root);
	git("init", "--quiet", "--template=");
	await fc.assert(
		fc.property(tree, async ({ files, rootRules, excludes, nestedRules }) => {
			for (const name of readdirSync(root)) if (name !== ".git") rmSync(join(root, name), { recursive: true });
			for (const [path, text] of [
				...files.map((file) => [file, ""]),
				...nestedRules.map(([folder, lines]) => [join(...folder, ".gitignore"), lines]),
				[".gitignore", rootRules],
				...(gitFolder === "project/.git" ? [[".git/info/exclude", excludes]] : []),
			]) {
				mkdirSync(dirname(join(root, path)), { recursive: true });
				writeFileSync(join(root, path), text);
			}
			const listed = `${git("ls-files", "--others", "--exclude-standard", "-z")}`.split("\0").filter(Boolean).sort();
			expect(await found("**")).toEqual(listed);
			// If git lists nothing there, the folder may be ignored, and then naming it reads it all the same.
			for (const folder of ["a/", "b/build/"]) {
				const inside = listed.filter((path) => path.startsWith(folder));
				if (inside.length > 0) expect(await found(`${folder}**`)).toEqual(inside);
			}
		}),
		{ seed: SEED, numRuns: 50 },
	);
});
