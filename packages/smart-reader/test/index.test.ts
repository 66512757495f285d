// The index behind map, impact and a symbol without its file: how it is kept, and what it survives.
import { execFileSync } from "node:child_process";
import {
	existsSync,
	readdirSync,
	readFileSync,
	renameSync,
	rmSync,
	statSync,
	symlinkSync,
	truncateSync,
	utimesSync,
	writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { PATIENCE_MS, printedCalls } from "@pi-lean/tooling/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { askForMap, stopIndexing } from "../src/finding/ask-index.ts";
import { find, impact, map, start } from "./setup.ts";

const isWindows = process.platform === "win32";
const files = { "a.ts": "export function alpha() {}\n", "b.ts": 'import { alpha } from "./a";\nalpha();\n' };
const many = (count) =>
	Object.fromEntries(
		Array.from({ length: count }, (_, n) => [
			`d${n % 9}/f${n}.ts`,
			`export function f${n}() {}\n${"// Filler.\n".repeat(200)}`,
		]),
	);
const folderOf = (pi) => join(pi.agentDir, "pi-smart-reader/index");
const indexOf = (pi) =>
	join(
		folderOf(pi),
		readdirSync(folderOf(pi)).find((name) => name.endsWith(".sqlite")),
	);
const textOf = async (pi, call) => (await pi.call(call)).text;
const ALPHA = map(".", "alpha");

/** Makes the next call's time run out as it starts. */
function withNoTime() {
	const now = Date.now;
	vi.spyOn(Date, "now").mockImplementation(() => now() - 60_000);
	onTestFinished(() => vi.restoreAllMocks());
}

test("there is none before its first use, and it is then private and under the agent folder", async () => {
	const pi = await start({ files });
	await pi.call(["smart_read", { path: "a.ts", symbol: "alpha" }]);
	expect(existsSync(folderOf(pi))).toBe(false);
	await pi.call(ALPHA);
	expect(readdirSync(pi.cwd).sort()).toEqual(["a.ts", "b.ts", "long.ts"]);
	if (!isWindows) expect(statSync(folderOf(pi)).mode & 0o077).toBe(0);
	expect((await pi.command("/smart-reader status"))[0].text).toMatch(/^Index: 1 project, \d+ MB in .*index$/m);
	await pi.command("/smart-reader clear");
	expect(readdirSync(folderOf(pi))).toEqual([]);
	expect(await textOf(pi, ALPHA)).toContain("\na.ts · ");
});

test("each use sees an edit that keeps the size and the time, a new file, a move, and a new ignore rule", async () => {
	const pi = await start({ files });
	await pi.call(ALPHA);
	const { atime, mtime } = statSync(join(pi.cwd, "a.ts"));
	pi.write({ "a.ts": files["a.ts"].replace("alpha", "omega"), "c.ts": "export function gamma() {}\n" });
	utimesSync(join(pi.cwd, "a.ts"), atime, mtime);
	expect(await textOf(pi, find(".", "omega, gamma"))).toMatch(/^\[omega · a.ts.*\[gamma · c.ts/s);
	expect(await textOf(pi, ALPHA)).not.toContain("a.ts");
	renameSync(join(pi.cwd, "c.ts"), join(pi.cwd, "d.ts"));
	expect(await textOf(pi, find(".", "gamma"))).toMatch(/^\[gamma · d.ts/);
	pi.write({ ".gitignore": "d.ts\n" });
	expect(await textOf(pi, find(".", "gamma"))).toMatch(/^No symbol/);
	// Asking about an ignored file does not make it part of the project, and a changed rule holds for known files.
	expect(await textOf(pi, impact("d.ts", "gamma"))).toContain("[direct: 1 file]");
	expect(await textOf(pi, find(".", "gamma"))).toMatch(/^No symbol/);
	pi.write({ ".gitignore": "a.ts\n" });
	expect(await textOf(pi, find(".", "gamma, omega"))).toMatch(/^\[gamma · d.ts.*No symbol "omega"/s);
});

test("a new worker answers from what the last one stored, with no time to parse", async () => {
	const pi = await start({ files: { ...many(40), ...files } });
	// Twice, since the time of a file that was only just written is not trusted.
	await pi.call(ALPHA);
	const whole = await textOf(pi, ALPHA);
	await stopIndexing();
	withNoTime();
	expect(await textOf(pi, map(".", "alpha", { wait: false }))).toBe(whole);
});

test("with no time, the likeliest files come first, the rest is counted, and the printed call goes on", async () => {
	const pi = await start({ files: { ...many(200), "d8/zebra.ts": "export function stripes() {}\n" } });
	withNoTime();
	const text = await textOf(pi, map(".", "zebra", { wait: false }));
	expect(text).toMatch(/\nd8\/zebra.ts · .*\[not covered: 192 files not indexed yet.*to wait for the rest: /s);
	const whole = await textOf(pi, printedCalls(text).at(-1));
	expect(whole).toContain("1 of 202 files match");
	expect(whole).not.toContain("not covered");
});

test.for([
	["a symbol", ["smart_read", { path: ".", symbol: "alpha" }], "[alpha · a.ts"],
	["an impact", impact("a.ts", "alpha", { wait: false }), "b.ts\n 1: import"],
])("%s that ran out of time says so, and its printed call finishes it", async ([, call, expected]) => {
	const pi = await start({ files });
	withNoTime();
	const text = await textOf(pi, call);
	expect(text).toContain("3 files not searched yet");
	expect(await textOf(pi, printedCalls(text).at(-1))).toContain(expected);
});

test("what an answer did without is indexed in the background", async () => {
	const pi = await start({ files: { ...many(30), ...files } });
	await pi.call(find(".", "alpha"));
	function indexed() {
		const database = new DatabaseSync(indexOf(pi), { readOnly: true });
		onTestFinished(() => database.close());
		return database.prepare("SELECT count(*) AS count FROM graph").get().count;
	}
	await expect.poll(indexed, { timeout: PATIENCE_MS, interval: 200 }).toBe(33);
});

test("a question that comes just before an idle worker would be ended is answered", async () => {
	const { cwd, agentDir, read } = await start({ files });
	await stopIndexing();
	vi.useFakeTimers({ toFake: ["setInterval"] });
	onTestFinished(() => stopIndexing().finally(vi.useRealTimers));
	const asker = { cwd, agentFolder: agentDir, waits: true, allowedText: async (file) => read(file) };
	const ask = () => askForMap({ ...asker }, cwd, { query: "alpha", page: 1 });
	await ask();
	vi.advanceTimersByTime(60_000);
	const answer = ask();
	vi.advanceTimersByTime(1000);
	expect((await answer).files).toBe(2);
});

test("progress shows while it works, Esc stops it, and the next call works", async () => {
	const updates = [];
	const abortsAtFirstUpdate = (api) =>
		api.on("tool_execution_update", ({ partialResult }, ctx) => {
			if (updates.push(partialResult.content[0].text) === 1) ctx.abort();
		});
	const pi = await start({ files: { ...many(1500), ...files }, before: [abortsAtFirstUpdate] });
	await pi.run("Look.", [[ALPHA]]);
	expect(updates[0]).toMatch(/^indexing: [\d,]+ of 1,503 files$/);
	expect(pi.session.messages.find(({ role }) => role === "toolResult").isError).toBe(true);
	expect(await textOf(pi, find(".", "alpha"))).toContain("[alpha · a.ts");
});

function runSql(path, sql) {
	const database = new DatabaseSync(path);
	database.exec(sql);
	database.close();
}

const DAMAGES = {
	"other bytes": (path) => writeFileSync(path, "Not a database. ".repeat(500)),
	"a cut": (path) => truncateSync(path, 9000),
	"overwritten pages": (path) => writeFileSync(path, readFileSync(path).fill(0x55, 8192)),
	"a missing table": (path) => runSql(path, "DROP TABLE text_terms"),
	"a changed record": (path) => runSql(path, "UPDATE facts SET rest = substr(rest, 1, length(rest) - 2) || x'0000'"),
	"a pipe in its place": (path) => {
		rmSync(path);
		if (!isWindows) execFileSync("mkfifo", [path]);
	},
};

test.for(Object.entries(DAMAGES))("an index with %s is made again", async ([, damage]) => {
	const pi = await start({ files });
	await pi.call(ALPHA);
	const before = await textOf(pi, ALPHA);
	damage(indexOf(pi));
	expect(await textOf(pi, ALPHA)).toBe(before);
	expect(readFileSync(indexOf(pi), "latin1")).toMatch(/^SQLite format 3/);
});

test("where it cannot be written, or another process holds it, the answer comes from memory and says so", async () => {
	const blocked = await start({ files, agentFiles: { "pi-smart-reader/index": "a file" } });
	expect(await textOf(blocked, ALPHA)).toMatch(/\na.ts · .*\[the index is not kept on disk: .*EEXIST/s);
	const pi = await start({ files });
	await pi.call(ALPHA);
	const holder = new DatabaseSync(indexOf(pi), { timeout: PATIENCE_MS });
	onTestFinished(() => holder.close());
	holder.exec("BEGIN IMMEDIATE");
	pi.write({ "c.ts": "export const alphaTwo = 2;\n" });
	expect(await textOf(pi, ALPHA)).toMatch(/\nc.ts · .*\[the index is not kept on disk: .*locked/s);
});

test("indexes that have gone unused, or are too large together, are removed", async () => {
	const names = ["old", "large", "recent"];
	const pi = await start({
		files,
		agentFiles: Object.fromEntries(names.map((name) => [`pi-smart-reader/index/${name}.sqlite`, ""])),
	});
	const [old, large, recent] = names.map((name) => join(folderOf(pi), `${name}.sqlite`));
	utimesSync(old, new Date(0), new Date(0));
	truncateSync(large, 600 * 1024 * 1024);
	await pi.call(ALPHA);
	expect([old, large, recent].map(existsSync)).toEqual([false, false, true]);
});

test.skipIf(isWindows)("pipes, links and binary files are passed over, and what is too large is counted", async () => {
	const pi = await start({
		files: {
			...files,
			"blob.ts": `alpha${"\0".repeat(30)}`,
			"huge.ts": `alpha();${" ".repeat(6_000_000)}`,
			"env/pyvenv.cfg": "",
			"env/x.py": "alpha",
		},
	});
	execFileSync("mkfifo", [join(pi.cwd, "pipe.ts")]);
	symlinkSync(".", join(pi.cwd, "loop"));
	symlinkSync("b.ts", join(pi.cwd, "link.ts"));
	for (const call of [ALPHA, impact("a.ts", "alpha")]) {
		const text = await textOf(pi, call);
		expect(text.match(/^\S+\.(ts|py)\b/gm)).toEqual(["a.ts", "b.ts"]);
		expect(text).toContain("[not covered: 1 file or folder unreadable or over 5 MB]");
	}
});

test("calls in one reply each get their own answer", async () => {
	const pi = await start({ files: { ...files, "@odd/ä b.ts": "export function beta() {}\n" } });
	const results = await pi.run("Look.", [[ALPHA, find(".", "beta"), impact(".", "alpha")]]);
	expect(results.map(({ text }) => text.split(" · ", 2).join(" · ").slice(0, 24))).toEqual([
		'[map of . for "alpha" · ',
		"[beta · @odd/ä b.ts",
		"[impact of alpha · by im",
	]);
});

test("with read pointed elsewhere, the local disk is not searched", async () => {
	const remote = (api) =>
		api.registerTool({
			name: "read",
			label: "read",
			description: "Remote",
			parameters: { type: "object" },
			execute: async () => ({ content: [{ type: "text", text: "let far;\n" }] }),
		});
	const pi = await start({ files, before: [remote] });
	for (const call of [ALPHA, find(".", "alpha")])
		expect(await textOf(pi, call)).toContain("an extension has pointed read elsewhere");
});
