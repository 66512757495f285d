// `pi-smart-reader what-if`, on sessions that the real pi has recorded.
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import { priced, startPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { DECLARATION_TOKENS } from "../src/history/what-if/standing-prompt.ts";
import { whatIf } from "../src/history/what-if/what-if.ts";
import { CONFIG } from "../src/state/config.ts";
import { config, FILES, idle, open, READ_ALL, say } from "./folding-setup.ts";

const WORK = [...READ_ALL, ...idle(40)];
const costOf = (pi) => pi.session.getSessionStats().cost;
const estimatesOf = async (...paths) => (await whatIf({ paths, config: CONFIG.defaults, onProgress() {} })).estimates;

async function recordPlain(turns, options) {
	const files = { ...FILES, "empty/.keep": "" };
	const pi = await startPi({ extensions: [priced], files, tools: ["read", "write", "edit", "bash", "ls"], ...options });
	await pi.run("Tidy the shop.", turns);
	return pi;
}

const run = ({ cwd, env }, ...args) =>
	spawnSync(process.execPath, [join(import.meta.dirname, "../dist/cli.js"), "what-if", ...args], {
		cwd,
		env: { ...process.env, ...env },
		encoding: "utf8",
	});

test("the estimate is within 0.05 of what the same conversation costs with folding", async () => {
	const plain = await recordPlain(WORK);
	const [estimate] = await estimatesOf(plain.session.sessionFile);
	const folded = await open({ after: [priced] });
	await folded.run("Tidy the shop.", WORK);
	expect(estimate.cost).toBeCloseTo(costOf(plain), 10);
	expect(costOf(folded) / costOf(plain)).toBeLessThan(0.7);
	expect(estimate.withFolding / estimate.cost).toBeCloseTo(costOf(folded) / costOf(plain), 1);
	const standingOf = ({ requests: [[system]] }) => estimateTokens(JSON.stringify([system.sections, system.toolsAdded]));
	const declared = standingOf(folded) - standingOf(plain);
	expect(Math.abs(DECLARATION_TOKENS / declared - 1)).toBeLessThan(0.15);
});

test("a reply that needs folded text pays for one more turn", async () => {
	const edits = [{ oldText: 'input = transform(input, "BODY of a3", 17);', newText: "" }];
	const pi = await recordPlain([...WORK, [["edit", { path: "a.ts", edits }]]]);
	expect(await estimatesOf(pi.session.sessionFile)).toMatchObject([{ recoveries: 1, replies: 52 }]);
});

test("a fork's copied history is paid once, and a compaction starts both sides afresh", async () => {
	const pi = await recordPlain(WORK, { agentFiles: { "settings.json": '{"compaction": {"keepRecentTokens": 1}}' } });
	const [before] = await estimatesOf(pi.session.sessionFile);
	await pi.compact();
	await pi.run("Go on.", idle(3));
	SessionManager.forkFrom(pi.session.sessionFile, pi.cwd, join(pi.agentDir, "sessions"));
	const [after, ...others] = await estimatesOf(join(pi.agentDir, "sessions"));
	expect([others, after.replies, after.folds]).toEqual([[], before.replies + 4, before.folds]);
	expect(after.cost).toBeCloseTo(costOf(pi), 10);
	expect(after.cost - after.withFolding).toBeCloseTo(before.cost - before.withFolding, 2);
});

test("the command finds pi's sessions, follows the user's config, states its limits and changes nothing", async () => {
	const pi = await recordPlain(WORK);
	const filesNow = () => globSync(`${pi.agentDir}/**/*.*`).map((file) => [file, pi.read(file)]);
	const before = filesNow();
	const { stdout } = run(pi);
	expect(stdout).toMatch(
		/^Folding would have saved about \$0\.\d\d \([4-7]\d%\) of the \$0\.\d\d that 1 session cost\.\n/,
	);
	expect(stdout).toMatch(/ 51 +\d {2}Tidy the shop\.\n\n.*cannot show how a live model would react/s);
	expect(filesNow()).toEqual(before);
	for (const [path, text] of Object.entries(config({ foldEarly: false })))
		pi.write({ [join(pi.agentDir, path)]: text });
	expect(run(pi, pi.session.sessionFile).stdout).toMatch(
		/^Folding would have added about .*\nNo fold would have been made/,
	);
});

test("inside pi it gives the same, and prices the sessions for another model by that model's cache rules", async () => {
	const plain = await recordPlain(WORK);
	const pi = await open();
	pi.write({ [join(pi.agentDir, "sessions/old.jsonl")]: plain.read(plain.session.sessionFile) });
	expect(await say(pi, "what-if")).toBe(run(plain).stdout.trimEnd());
	const dollarsOn = async (model) =>
		Number(/ of the \$([\d.]+) that 1 session would cost on /.exec(await say(pi, `what-if --model ${model}`))[1]);
	expect(await dollarsOn("anthropic/claude-opus-5-6")).toBeGreaterThan(2 * (await dollarsOn("claude-haiku-4-5")));
	expect(await say(pi, "what-if --model nobody/none")).toContain('pi knows no model "nobody/none"');
	expect(run(plain, "--model", "scripted-model").stdout).toContain("would cost on scripted-model");
	expect(run(plain, "--model", "none").stderr).toContain("no session has prices for none");
});

test("a model's dearer tier counts for the requests that reach it", async () => {
	const plain = await recordPlain([...READ_ALL, ...idle(5)]);
	const cost = { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 };
	const tiers = [{ inputTokensAbove: 10_000, input: 8, output: 40, cacheRead: 0.8, cacheWrite: 10 }];
	const models = [
		{ id: "flat", cost },
		{ id: "tiered", cost: { ...cost, tiers } },
	];
	const local = { baseUrl: "http://127.0.0.1:1", api: "openai-completions", apiKey: "unused", models };
	const pi = await open({ agentFiles: { "models.json": JSON.stringify({ providers: { local } }) } });
	const dollarsOn = async (id) =>
		Number(
			/\$([\d.]+) that 1 session/.exec(await say(pi, `what-if --model local/${id} ${plain.session.sessionFile}`))[1],
		);
	const ratio = (await dollarsOn("tiered")) / (await dollarsOn("flat"));
	expect(ratio).toBeGreaterThan(1.4);
	expect(ratio).toBeLessThan(2);
});

test("a session that ran with pi-smart-reader is not replayed, and one with no prices is in tokens", async () => {
	const [folded, free] = [await open({ after: [priced] }), await recordPlain(idle(1), { extensions: [] })];
	await folded.run("Work.", WORK);
	const { stdout } = run(free, folded.session.sessionFile, free.session.sessionFile);
	expect(stdout).toMatch(/^Folding would have added about \d+% on 1 session with no recorded prices/);
	expect(stdout).toMatch(
		/Not replayed: 1 session for \$0\.\d\d that ran with pi-smart-reader\. pi-lean saved \$0\.\d\d there/,
	);
});

test("a sub-agent that ran with pi-smart-reader is not replayed either", async () => {
	const child = await open({ tools: ["read", "ls"], agentFiles: { "SYSTEM.md": '<active_agent name="scout"/>' } });
	await child.run("Look.", idle(2));
	expect(run(child, child.session.sessionFile).stdout).toMatch(/^Not replayed: 1 session/);
});

test("a path that is missing, foreign or empty gets its cause", async () => {
	const pi = await recordPlain([]);
	const causes = ["gone", "a.ts", "empty"].map((path) => run(pi, path)).map(({ status, stderr }) => [status, stderr]);
	expect(causes).toEqual([
		[1, "pi-smart-reader: gone: there is no such file or folder\n"],
		[1, `pi-smart-reader: ${join(pi.cwd, "a.ts")}: it is not a session file\n`],
		[1, "pi-smart-reader: no session with a reply in empty\n"],
	]);
});
