import { join } from "node:path";
import { expect, test } from "vitest";
import { bulk, start } from "./setup.ts";

const named = (...paths) => Object.fromEntries(paths.map((path) => [path, "x\n"]));
const numbered = Array.from({ length: 50 }, (_, n) => `line ${n + 1}\n`).join("");
const PROJECT = named("src/a.ts", "src/a.test.ts", "src/v1/b.ts", "src/v1/b.test.ts", "src/[id]/c.ts", "!odd.ts");

/** The files whose text came, and the problems. */
async function shown(pi, ...paths) {
	const { text } = await pi.call(bulk(paths));
	return [...text.matchAll(/^\[(?:text of (\S+)|(\S+: .*)\])/gm)].map(([, file, problem]) => file ?? problem);
}

const linesIn = ({ text }) => [...text.matchAll(/^(\d+)\|line \1$/gm)].map(([, line]) => Number(line));

test.for([
	["a.txt:29,34-36", [29, 34, 35, 36]],
	["a.txt:49-, 2", [49, 50, 2]],
	["a.txt:3-5,4-6,4", [3, 4, 5, 6]],
	["*.txt:1,3", [1, 3]],
])("%s gives those lines", async ([address, lines]) => {
	expect(linesIn(await (await start({ files: { "a.txt": numbered } })).call(bulk([address])))).toEqual(lines);
});

test("one bad range of a list is named, and the others are served", async () => {
	const pi = await start({ files: { "a.txt": numbered } });
	const result = await pi.call(bulk(["a.txt:2,90,9-7"]));
	expect(linesIn(result)).toEqual([2]);
	expect(result.text).toMatch(/90-90 is past the end.*9-7 is reversed/s);
	expect(await shown(pi, "a.txt:2,x")).toEqual(['a.txt: "2,x" is not a range; write A-B, A- or A,B-C']);
});

test.for([
	[["src/**", "!*.test.ts"], "src/[id]/c.ts src/a.ts src/v1/b.ts"],
	[["!**/*.test.ts", "src/**"], "src/[id]/c.ts src/a.ts src/v1/b.ts"],
	[["src/**", "!src/*.test.ts", "!v1/"], "src/[id]/c.ts src/a.ts"],
	[["src/**", "!./src/v1", "!src/[id]"], "src/a.test.ts src/a.ts"],
	[["src/**", "!src/v1/**", "!{a,c}.ts"], "src/a.test.ts"],
	[["src/**", `!${join("src", "v1")}`, "!*.test.ts"], "src/[id]/c.ts src/a.ts"],
	[["!odd.ts:1"], "!odd.ts"],
])("%j gives %s", async ([paths, expected]) => {
	expect((await shown(await start({ files: PROJECT }), ...paths)).join(" ")).toBe(expected);
});

test.for([
	[["src/a.ts", "!a.ts"], ["src/a.ts: a ! pattern leaves it out"]],
	[["src/v1/*", "!*.ts"], ["src/v1/*: a ! pattern leaves out every file that matches"]],
	[
		["src/v1/b.ts", "!./v1"],
		["!./v1: it matches none of the files that the other paths name", "src/v1/b.ts"],
	],
	[["src/a.ts", "!./src"], ["src/a.ts: a ! pattern leaves it out"]],
	[["!*.py"], ["!*.py: it matches none of the files that the other paths name"]],
	[
		["src/a.ts", "!"],
		["!: a pattern must follow the !", "src/a.ts"],
	],
	[
		["src/a.ts", "!{1..5000}"],
		["!{1..5000}: a range may hold at most 1,000 numbers", "src/a.ts"],
	],
])("%j says what happened", async ([paths, expected]) => {
	expect(await shown(await start({ files: PROJECT }), ...paths)).toEqual(expected);
});

test("a pattern is not counted as a file", async () => {
	expect((await (await start({ files: PROJECT })).call(bulk(["src/a.ts", "!nope"]))).text).toMatch(/^\[1 file · /);
});

test("a pattern holds for files outside the working folder", async () => {
	const pi = await start({ files: named("../other/a.ts", "../other/a.test.ts") });
	for (const pattern of ["!*.test.ts", "!**/*.test.ts", "!../other/*.test.ts"])
		expect(await shown(pi, "../other/*", pattern)).toEqual([expect.stringMatching(/other\/a\.ts$/)]);
});

test("a pattern that is too slow is named and not applied", async () => {
	const name = `${"a".repeat(60)}.ts`;
	expect(await shown(await start({ files: named(name) }), "*.ts", "!+(a|aa)b")).toEqual([
		expect.stringContaining("takes too long to match, and was not applied"),
		name,
	]);
});
