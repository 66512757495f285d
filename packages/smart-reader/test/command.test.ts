import { existsSync, lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { ConfigSchema } from "../src/state/config.ts";
import { functions, isOutline, LONG, read, start, symbol } from "./setup.ts";

const USER = "pi-smart-reader/config.json";
const PROJECT = ".pi/pi-smart-reader/config.json";

const say = async (pi, args) => (await pi.command(`/smart-reader ${args}`.trim())).at(-1);

/** Whether a file of 480 lines that was not read before is outlined. */
async function outlines(pi, path = `fresh${pi.requests.length}.ts`) {
	pi.write({ [path]: LONG });
	return isOutline(await pi.call(read(path)));
}

test("status shows the config, languages, cache, saving and last failure, and the model is sent none of it", async () => {
	const pi = await start({ agentFiles: { [USER]: '{"exclude": ["*.gen.ts"]}' } });
	await say(pi, "clear");
	await pi.run("Look.", [[read("long.ts")], [symbol("long.ts", "step1")]]);
	expect((await say(pi, "")).text.split("\n")).toEqual([
		expect.stringMatching(/^pi-lean has saved [\d.]+k tokens in this conversation \(an estimate, after /),
		"Folding: over 70% of the window, and earlier when it pays",
		"",
		"smart-reader: on",
		"Threshold: 300 lines",
		"Exclude: *.gen.ts",
		"Index: none yet",
		expect.stringMatching(/^Cache: 1 entry, \d+ KB, hit rate 50% \(1 of 2\), pre-generated: 0$/),
		`Config: ${join(pi.agentDir, USER)}. /lean settings changes it`,
		"Last failure: none",
		"Languages: TypeScript, TSX, JavaScript, Python, Rust, Go, Java, C, C++, C#, Ruby, PHP, Kotlin, Bash, Swift, Scala, Dart, Lua, Elixir, Zig, Vue, Svelte, CSS, SQL, Jupyter",
	]);
	expect((await say(pi, "clear")).text).toBe("Outline cache cleared: 1 entry removed.");
	expect((await say(pi, "status")).text).toContain("Cache: 0 entries");
	await pi.run("Thanks.", []);
	expect(JSON.stringify(pi.requests.at(-1))).not.toContain("Threshold");
});

test("an outline that had to be read again shows as a loss", async () => {
	const pi = await start({ files: { "b.ts": LONG, "c.ts": LONG } });
	expect((await say(pi, "status")).text).toMatch(/^pi-lean has saved nothing yet/);
	await pi.run(
		"Look.",
		["long.ts", "b.ts", "c.ts"].flatMap((path) => [[read(path)], [read(path)]]),
	);
	expect((await say(pi, "status")).text).toMatch(/^pi-lean has cost [\d.]+k tokens extra/);
});

test("off and on hold for this conversation only", async () => {
	const pi = await start();
	await say(pi, "off");
	expect(await outlines(pi)).toBe(false);
	expect((await pi.call(symbol("long.ts", "step1"))).isError).toBe(false);
	await pi.session.reload();
	await pi.restart("resume");
	expect(await outlines(pi)).toBe(false);
	expect((await say(pi, "status")).text).toContain("smart-reader: off for this conversation");
	await say(pi, "on");
	expect(await outlines(pi)).toBe(true);
	await say(pi, "off");
	await pi.restart("new");
	expect(await outlines(pi)).toBe(true);
	expect(existsSync(join(pi.agentDir, USER))).toBe(false);
});

test("on overrides enabled: false", async () => {
	const pi = await start({ agentFiles: { [USER]: '{"enabled": false}' } });
	expect(await outlines(pi)).toBe(false);
	await say(pi, "on");
	expect(await outlines(pi)).toBe(true);
});

test("threshold is saved, keeping other keys and a symlink", async () => {
	const pi = await start({ files: { "dotfiles.json": '{"exclude": ["x"], "later": 1}', "short.ts": functions(10) } });
	const file = join(pi.agentDir, USER);
	mkdirSync(dirname(file));
	symlinkSync(join(pi.cwd, "dotfiles.json"), file);
	expect(await say(pi, "threshold 100")).toEqual({ level: "info", text: `Threshold: 100 lines, saved in ${file}.` });
	expect(JSON.parse(pi.read("dotfiles.json"))).toEqual({ exclude: ["x"], later: 1, threshold: 100 });
	expect(lstatSync(file).isSymbolicLink()).toBe(true);
	await pi.restart("new");
	expect(isOutline(await pi.call(read("short.ts")))).toBe(true);
});

test.for([
	"threshold abc",
	"threshold -5",
	"threshold 0",
	"threshold 1.5",
	"threshold 12abc",
	"threshold 1 2",
	"threshold",
	"off now",
	"constructor",
])("/smart-reader %s is an error and changes nothing", async (args) => {
	const pi = await start();
	const { level, text } = await say(pi, args);
	expect(level).toBe("error");
	expect(text).toContain(
		args.startsWith("threshold") ? "must be a whole number of lines, 1 or more" : "is not a command",
	);
	expect(existsSync(join(pi.agentDir, USER))).toBe(false);
	expect((await say(pi, "status")).text).toMatch(/\nsmart-reader: on\nThreshold: 300 lines/);
});

test("a config that cannot be parsed is reported once, read as far as possible, and never overwritten", async () => {
	const broken = '{ // mine\n "threshold": 900 }';
	const pi = await start({ agentFiles: { [USER]: broken } });
	expect(await outlines(pi)).toBe(false);
	expect(pi.notices).toEqual([
		{ level: "warning", text: expect.stringContaining(`${join(pi.agentDir, USER)} is not valid JSON`) },
	]);
	expect(await say(pi, "threshold 50")).toMatchObject({
		level: "error",
		text: expect.stringContaining("is not valid JSON"),
	});
	expect(pi.read(join(pi.agentDir, USER))).toBe(broken);
});

test("a bad value is reported once with its file and key, and the other keys hold", async () => {
	const pi = await start({
		agentFiles: { [USER]: '{"$schema": "x", "threshold": "900", "treshold": 1, "exclude": ["skip.ts"]}' },
	});
	expect([await outlines(pi), await outlines(pi, "skip.ts")]).toEqual([true, false]);
	const file = join(pi.agentDir, USER);
	expect(pi.notices.map(({ text }) => text)).toEqual([
		`smart-reader: ${file}: "threshold" must be a whole number of lines, 1 or more, not "900". It is ignored.`,
		`smart-reader: ${file}: "treshold" is not a setting; the settings are enabled, threshold, exclude, foldAtPercent, foldAtTokens, foldEarly, keepTools, showSaved. It is ignored.`,
	]);
});

test("an entry of keepTools that can match no tool is named", async () => {
	const pi = await start({ agentFiles: { [USER]: '{"keepTools": ["ba*", "re?d"]}' } });
	expect(pi.notices.map(({ text }) => text)).toEqual([expect.stringContaining('only * is a wildcard, not ["re?d"]')]);
});

test.for(["utf8", "utf16le"])("a config saved as %s with a BOM and CRLF is read", async (encoding) => {
	const pi = await start({ agentFiles: { [USER]: Buffer.from('\uFEFF{\r\n  "threshold": 900\r\n}\r\n', encoding) } });
	expect(await outlines(pi)).toBe(false);
	expect(pi.notices).toEqual([]);
});

test("a trusted project overrides key by key, and an untrusted one does not", async () => {
	const options = {
		agentFiles: { [USER]: '{"threshold": 100, "exclude": ["x"]}' },
		files: { [PROJECT]: '{"threshold": 900}' },
	};
	const trusted = await start(options);
	expect(await outlines(trusted)).toBe(false);
	expect((await say(trusted, "status")).text).toContain("Threshold: 900 lines\nExclude: x");
	expect((await say(trusted, "threshold 50")).text).toContain(
		`In this project ${join(trusted.cwd, PROJECT)} sets it to 900.`,
	);
	expect(await outlines(await start({ ...options, projectTrusted: false }))).toBe(true);
});

test("exclude takes globs for paths and for names", async () => {
	const pi = await start({ agentFiles: { [USER]: '{"exclude": ["vendor/**", "*.gen.ts", "**/legacy/*.{ts,js}"]}' } });
	const paths = [
		"vendor/.a/b.ts",
		"src/api.gen.ts",
		"src/legacy/a.ts",
		join(pi.home, "legacy/a.ts"),
		"src/vendor/a.ts",
	];
	const outlined = [];
	for (const path of paths) outlined.push(await outlines(pi, path));
	expect(outlined).toEqual([false, false, false, false, true]);
});

test("arguments complete", async () => {
	const pi = await start();
	const complete = pi.session.extensionRunner.getCommand("smart-reader").getArgumentCompletions;
	expect(complete("o").map(({ value }) => value)).toEqual(["on", "off"]);
	expect([complete("threshold 1"), complete("off")]).toEqual([null, null]);
});

test("the shipped JSON Schema is the config's", async () => {
	const schema = z.toJSONSchema(ConfigSchema, { io: "input" });
	await expect(`${JSON.stringify(schema, null, "\t")}\n`).toMatchFileSnapshot("../config.schema.json");
});
