// The forms that a glob in `exclude` can take, through pi.
import { expect, test } from "vitest";
import { isExcluded } from "../src/state/exclude.ts";
import { isOutline, LONG, read, start } from "./setup.ts";

const LONG_NAME = `${"a".repeat(60)}.ts`;
const FILES = ["gen/a.ts", "gen/keep.ts", "app/(auth)/page.ts", "app/[id]/page.ts", "app/auth/page.ts", LONG_NAME];

const startWith = (exclude) =>
	start({
		files: Object.fromEntries(FILES.map((path) => [path, LONG])),
		agentFiles: { "pi-smart-reader/config.json": JSON.stringify({ exclude }) },
	});

async function filesLeftAlone(pi) {
	const results = await pi.run("Look.", [FILES.map((path) => read(path))]);
	return FILES.filter((_, index) => !isOutline(results[index]));
}

test.for([
	[["gen", "!gen/keep.ts"], ["gen/a.ts"]],
	[
		["!gen/keep.ts", "gen"],
		["gen/a.ts", "gen/keep.ts"],
	],
	[["!gen"], []],
	[
		["app", "!(auth)"],
		["app/[id]/page.ts", "app/auth/page.ts"],
	],
	[["gen/!(keep).ts"], ["gen/a.ts"]],
	[["gen/[!a]*"], ["gen/keep.ts"]],
	[["app/(auth)"], ["app/(auth)/page.ts"]],
	[
		["app\\(auth)", ".\\gen\\k*.ts"],
		["gen/keep.ts", "app/(auth)/page.ts"],
	],
	[["gen\\"], ["gen/a.ts", "gen/keep.ts"]],
	[["app/\\[id\\]"], ["app/[id]/page.ts"]],
	[[`${"*a".repeat(20)}*b`], []],
])("%j leaves alone %j", async ([exclude, expected]) => {
	expect(await filesLeftAlone(await startWith(exclude))).toEqual(expected);
});

test("a file on which a glob is too slow is left alone, and status names the glob", async () => {
	const pi = await startWith(["+(a|aa)b"]);
	expect(await filesLeftAlone(pi)).toEqual([LONG_NAME]);
	const [status] = await pi.command("/smart-reader status");
	expect(status.text).toContain('"+(a|aa)b" in "exclude" cannot be used: it takes too long to match');
});

test("a glob that cannot be compiled leaves every read alone, and status names it", async () => {
	const pi = await startWith(["{1..99999}"]);
	expect(await filesLeftAlone(pi)).toEqual(FILES);
	const [status] = await pi.command("/smart-reader status");
	expect(status.text).toContain('"{1..99999}" in "exclude" cannot be used: a range may hold at most');
});

test("matches that are each a little slow cannot add up without a pause", async () => {
	const ask = (name) => isExcluded(["+(a|aa)b"], `/project/${name}`, "/project");
	expect(() => {
		for (let n = 0; n < 10_000; n++) ask(`${"a".repeat(28)}${n}`);
	}).toThrow("takes too long");
	await new Promise(setImmediate);
	expect(ask("aab")).toBe(true);
});
