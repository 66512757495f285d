// pi-auto-thinking beside pi-smart-reader: where a fold breaks the cache anyway, a change of level costs nothing more.
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO_ROOT, startPi, words } from "../src/harness/vitest.ts";

/** It marks a call to be folded, as xray does. */
const marks = (api) =>
	api.registerCommand("mark", {
		handler: (call, ctx) =>
			new Promise((respond) =>
				api.events.emit("pi-lean/mark-calls/v1", { ctx, marks: [{ call: Number(call), mark: "fold" }], respond }),
			),
	});

/** At level medium, with a cache that is too large to give up for one easy prompt. */
async function withCallsToFold() {
	const pi = await startPi({
		packages: ["auto-thinking", "smart-reader"].map((name) => join(REPO_ROOT, "packages", name)),
		extensions: [marks],
		model: { reasoning: true },
		files: { "notes.txt": words(250) },
		agentFiles: {
			"pi-auto-thinking/config.json": '{"maxLevel": "medium"}',
			"pi-smart-reader/config.json": '{"foldEarly": false}',
		},
	});
	await pi.run("think hard", Array(14).fill([["bash", { command: "cat notes.txt" }]]));
	return pi;
}

test.for([
	["/smart-reader status", "medium", false],
	["/smart-reader fold", "low", true],
	["/mark 1", "low", true],
	["/mark 14", "medium", true],
])("after %s, an easy prompt is answered at %s", async ([command, level, hasFolded]) => {
	const pi = await withCallsToFold();
	await pi.command(command);
	await pi.run("commit and push", ["Done."]);
	expect(pi.levels.slice(-2)).toEqual(["medium", level]);
	expect(pi.notices.some(({ text }) => /^smart-reader: folded \d/.test(text))).toBe(hasFolded);
});

test("the same holds for a fold that pi-smart-reader is about to make by itself", async () => {
	const pi = await withCallsToFold();
	await pi.run("think hard", Array(14).fill([["bash", { command: "cat notes.txt" }]]));
	pi.write({ [join(pi.agentDir, "pi-smart-reader/config.json")]: "{}" });
	await pi.session.reload();
	await pi.run("commit and push", ["Done."]);
	expect(pi.levels.slice(-2)).toEqual(["medium", "low"]);
	expect(pi.notices.at(-1).text).toMatch(/^smart-reader: folded \d/);
});
