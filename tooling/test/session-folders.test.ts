// Which sessions the bill and what-if take in, in pi and from a shell.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, paidReply, REPO_ROOT, runPi, usageOf } from "../src/harness/vitest.ts";

const TOOL_STATS = join(REPO_ROOT, "packages/tool-stats");
const paying = (dollars) => usageOf({ output: dollars * 50_000 });

function sessionText(id, cwd, ...messages) {
	const timestamp = new Date().toISOString();
	const entries = messages.map((message, at) => ({ type: "message", id: `${id}${at}`, parentId: null, message }));
	const lines = [{ type: "session", version: 3, id, cwd }, ...entries].map((entry) =>
		JSON.stringify({ ...entry, timestamp }),
	);
	return `${lines.join("\n")}\n`;
}

function inShell({ cwd, env }, name, ...args) {
	const program = join(REPO_ROOT, "packages", name, "dist/cli.js");
	return spawnSync(process.execPath, [program, ...args], { cwd, env: { ...process.env, ...env }, encoding: "utf8" })
		.stdout;
}

async function costInPi(scratch, ...flags) {
	await runPi(scratch, ["-e", TOOL_STATS, ...flags, "-p", "/tool-stats json report.json"], { turns: [] });
	return JSON.parse(scratch.read("report.json")).cost;
}

test("a project's sessionDir is searched only if the project is trusted, and the report says so", async () => {
	const scratch = createScratch({ ".pi/settings.json": '{"sessionDir": "kept"}' });
	scratch.write({ "kept/a.jsonl": sessionText("a", scratch.cwd, paidReply(paying(5))) });
	const costInShell = () => JSON.parse(inShell(scratch, "tool-stats", "cost", "--json"));
	const refused = { total: 0, problems: [expect.stringMatching(/kept was not searched.*not trusted/)] };
	expect([costInShell(), await costInPi(scratch)]).toMatchObject([refused, refused]);
	scratch.write({ [join(scratch.agentDir, "trust.json")]: JSON.stringify({ [join(scratch.cwd, "..")]: true }) });
	const counted = { total: 5, problems: [] };
	expect([costInShell(), await costInPi(scratch)]).toMatchObject([counted, counted]);
});

test("a session that pi has opened from some other folder is in the bill", async () => {
	const scratch = createScratch();
	const file = join(scratch.home, "a.jsonl");
	scratch.write({ [file]: sessionText("a", scratch.cwd, paidReply(paying(5))) });
	expect((await costInPi(scratch, "--session", file)).total).toBe(5);
});

test("what-if counts a sub-agent once", () => {
	const scratch = createScratch();
	const sessionFile = join(scratch.agentDir, "sessions/parent/a/run-0/session.jsonl");
	const details = { results: [{ sessionFile, usage: { ...paying(4), cost: 4 } }] };
	const result = { role: "toolResult", toolName: "subagent", content: [], usage: paying(4), details };
	scratch.write({
		[join(scratch.agentDir, "sessions/parent.jsonl")]: sessionText("a", scratch.cwd, paidReply(paying(1)), result),
		[sessionFile]: sessionText("b", scratch.cwd, paidReply(paying(4))),
	});
	const report = inShell(scratch, "smart-reader", "what-if");
	expect(report).toContain("$5.00");
	expect(report).not.toContain("$9.00");
});
