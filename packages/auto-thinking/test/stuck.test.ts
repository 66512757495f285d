// Stepping up and back down inside a run. The commands really run, and really fail.
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { KEEPS_CACHE, start } from "./setup.ts";

const bash = (command) => [["bash", { command }]];
const FAILS = bash("sh check.sh");
const edit = (oldText, path = "a.txt") => ["edit", { path, edits: [{ oldText, newText: `${oldText}!` }] }];
const OFF = { "settings.json": '{"defaultThinkingLevel": "off"}' };
const times = (count, turn) => Array(count).fill(turn);

async function startWithFiles(options) {
	const pi = await start({ model: KEEPS_CACHE, ...options });
	pi.write({ "check.sh": "test -e fixed || { echo '1 failed, 4 passed'; exit 1; }", "a.txt": "one", "b.txt": "one" });
	return pi;
}

test("each third failure of a command raises the level one step, within the bounds, and the footer says why", async () => {
	const pi = await startWithFiles({ config: { maxLevel: "high" } });
	await pi.run("rate:low", times(10, FAILS));
	expect(pi.levels).toEqual([...times(3, "low"), ...times(3, "medium"), ...times(5, "high")]);
	expect(pi.shown()).toBe("lean: thinking high (sh check.sh failed 6 times)");
	expect(pi.log().match(/"step up"/g)).toHaveLength(2);
	expect(pi.log()).not.toContain("check.sh");
	expect(JSON.stringify(pi.requests)).not.toContain("3 times");
	await pi.restart("resume");
	expect(await pi.status()).toContain("During the work: up to high, because sh check.sh failed 6 times");
	expect([await pi.levelsFor("low"), pi.shown()]).toEqual([["low"], "lean: thinking low"]);
	expect(await pi.status()).not.toContain("During the work");
});

const write = (path, content) => [["write", { path, content }]];
const FIX = [edit("one")];
const REAL_FIX = write("fixed", "yes");
const TESTS = bash("sh check.sh test");
const newTest = (name) => write(`tests/test_${name}.py`, `def test_${name}():\n    assert False\n`);

/** The level of each request, by its first letter. */
async function levelsOf(turns, options) {
	const pi = await startWithFiles(options);
	await pi.run("rate:medium", turns);
	return pi.levels.map((level) => level[0]).join("");
}

test("a check that still fails after a fix raises the level, and its pass brings the prompt's level back", async () => {
	const pi = await startWithFiles();
	await pi.run("rate:medium", [FAILS, FIX, FAILS]);
	expect([pi.levels, pi.shown()]).toEqual([
		[...times(3, "medium"), "high"],
		"lean: thinking high (sh check.sh still failed after a fix)",
	]);
	await pi.restart("resume");
	await pi.run("rate:keep", [REAL_FIX, FAILS]);
	expect([pi.levels.slice(-3), pi.shown()]).toEqual([["high", "high", "medium"], "lean: thinking medium"]);
	expect(await pi.status()).toContain("up to high, because sh check.sh still failed after a fix.\n  Back to medium");
});

test.for([
	["a fix that works at once", [FAILS, REAL_FIX, FAILS], "mmmm"],
	["a second run with no fix", [FAILS, FAILS], "mmm"],
	["a fix whose edit fails", [FAILS, [edit("absent")], FAILS], "mmmm"],
	["a log that is saved between two runs", [FAILS, bash("echo hello > run.log"), FAILS], "mmmm"],
	["a missing program", [bash("no-such-tool"), FIX, bash("no-such-tool")], "mmmm"],
	["a fix by a command", [FAILS, bash("sed -i s/one/two/ a.txt"), FAILS], "mmmh"],
	["a fix in the same command", [FAILS, bash("echo two > a.txt && sh check.sh | tail")], "mmh"],
	["a narrower run of the check", [FAILS, FIX, bash("sh check.sh cart")], "mmmh"],
	["three fixes that fail", [FAILS, FIX, FAILS, FIX, FAILS, FIX, FAILS, REAL_FIX, FAILS], "mmmhhhhxxm"],
	["the pass of another check", [FAILS, FIX, FAILS, bash("uname"), REAL_FIX, FAILS], "mmmhhhm"],
	["a new failure after the pass", [FAILS, FIX, FAILS, REAL_FIX, FAILS, bash("rm fixed"), FAILS], "mmmhhmmm"],
	["a test first, and then its code", [newTest("a"), TESTS, REAL_FIX, TESTS], "mmmmm"],
	["several tests first", [newTest("a"), TESTS, newTest("b"), TESTS, newTest("c"), TESTS, TESTS], "mmmmmmmm"],
	["a test that is mended to fail properly", [newTest("a"), TESTS, [edit("False", "tests/test_a.py")], TESTS], "mmmmm"],
	["a fix that comes with a new test", [TESTS, FIX, newTest("a"), TESTS], "mmmmm"],
	["a test that is added to the file of its code", [TESTS, write("lib.rs", "#[test]\nfn a() {}"), TESTS], "mmmm"],
	["code that does not satisfy its test", [newTest("a"), TESTS, FIX, TESTS], "mmmmh"],
])("after %s, the levels are right", async ([, turns, levels]) => {
	expect(await levelsOf(turns)).toBe(levels);
});

test("two checks that fail for one cause raise the level once, and it stays until both pass", async () => {
	const other = bash("test -e other || false");
	expect(await levelsOf([FAILS, other, FIX, FAILS, other, REAL_FIX, FAILS, bash("touch other"), other])).toBe(
		"mmmmhhhhhm",
	);
});

test("a level that the user sets after a step up stays when the check passes", async () => {
	const chooses = (api) =>
		api.on("tool_call", ({ toolName }) => void (toolName === "write" && pi.session.setThinkingLevel("xhigh")));
	const pi = await startWithFiles({ before: [chooses] });
	await pi.run("rate:medium", [FAILS, FIX, FAILS, REAL_FIX, FAILS]);
	expect(pi.levels.slice(-3)).toEqual(["high", "xhigh", "xhigh"]);
});

test("a step is no choice of the user's, and still failing keeps it", async () => {
	const pi = await startWithFiles();
	await pi.run("rate:low", times(3, FAILS));
	await pi.run("it still fails, rate:low", ["Done."]);
	expect([pi.levels.at(-1), pi.shown()]).toEqual(["medium", "lean: thinking medium"]);
});

test.for([
	["a command, with other work between", [FAILS, bash("ls"), FAILS, bash("true"), FAILS], "sh check.sh"],
	[
		"a command whose filter hides its exit code",
		[FAILS, bash("sh check.sh 2>&1 | tail -5"), bash("sh  check.sh | head")],
		"sh check.sh",
	],
	["a command in a folder", times(3, bash("cd . && sh check.sh | grep failed")), "sh check.sh"],
	["edits of one file", [[edit("x")], [edit("y", "./a.txt")], [edit("z")]], "editing a.txt"],
	["a command with control characters", times(3, bash("false '\u001b[2J'")), "false '\\u001b[2J'"],
])("it steps up for %s", async ([, turns, attempt]) => {
	const pi = await startWithFiles();
	await pi.run("rate:low", turns);
	expect(pi.levels).toEqual([...times(turns.length, "low"), "medium"]);
	expect(pi.shown()).toBe(`lean: thinking medium (${attempt} failed 3 times)`);
});

test.for([
	["different commands", ["exit 1", "exit 2", "exit 3"].map(bash)],
	["edits of different files", [[edit("x")], [edit("x", "b.txt")], [edit("x")]]],
	["a success between", [FAILS, FAILS, bash("touch fixed"), FAILS, bash("rm fixed"), FAILS, FAILS]],
	["failures in one reply", [[edit("x"), edit("y"), edit("z")]]],
	["a search that finds nothing", times(3, bash("grep nothing a.txt"))],
	["a passing command in which grep finds no failure", times(3, bash("echo passed | grep FAIL"))],
	["a passing command that prints a failure", times(3, bash("echo 1 failed"))],
])("it does not step up for %s", async ([, turns]) => {
	const pi = await startWithFiles();
	await pi.run("rate:low", turns);
	expect([new Set(pi.levels), pi.shown()]).toEqual([new Set(["low"]), "lean: thinking low"]);
});

test("a call in a reply that broke off is no success", async () => {
	const settings = JSON.stringify({ retry: { enabled: true, baseDelayMs: 1 } });
	const pi = await startWithFiles({ agentFiles: { "settings.json": settings } });
	const tries = (more) => fauxAssistantMessage(fauxToolCall("bash", { command: "sh check.sh" }), more);
	const brokenOff = tries({ stopReason: "error", errorMessage: "503 overloaded" });
	pi.model.setResponses([tries(), tries(), brokenOff, tries(), fauxAssistantMessage("Done.")]);
	await pi.session.prompt("rate:low");
	expect(pi.shown()).toBe("lean: thinking medium (sh check.sh failed 3 times)");
});

test("failures do not add up across prompts", async () => {
	const pi = await startWithFiles();
	for (const count of [2, 2]) await pi.run("rate:low", times(count, FAILS));
	expect(pi.levels).toEqual(times(6, "low"));
});

test.for([
	["a change would discard the cache", { model: {} }, "medium"],
	["thinking is off", { config: { minLevel: "off" }, agentFiles: OFF }, "off"],
	["it is not enabled", { config: { enabled: false } }, "medium"],
])("the level stays where %s", async ([, options, level]) => {
	const pi = await startWithFiles(options);
	await pi.run("rate:keep", times(4, FAILS));
	expect(pi.levels).toEqual(times(5, level));
});

test("a level that the user sets during the run wins", async () => {
	const chooses = (api) => api.on("tool_call", () => void pi.session.setThinkingLevel("minimal"));
	const pi = await startWithFiles({ before: [chooses] });
	await pi.run("rate:low", times(4, FAILS));
	expect([pi.levels.slice(1), pi.shown()]).toEqual([times(4, "minimal"), "lean: auto-thinking paused"]);
});
