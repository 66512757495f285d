// Caps on spending, through the real pi. Every reply costs a dollar.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createAgentSession, DefaultResourceLoader, SessionManager } from "@earendil-works/pi-coding-agent";
import {
	createScratch,
	openTerminal,
	PATIENCE_MS,
	PROCESS_TEST_MS,
	requestsIn,
	runPi,
	usageOf,
} from "@pi-lean/tooling/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import toolStats from "../dist/pi-tool-stats.ts";
import { dollarsIn } from "../src/limits/budgets/wording.ts";
import { pathOf, save, session } from "./cost-setup.ts";
import { BUILT, DAY, jsonLines, start } from "./setup.ts";

vi.setConfig({ testTimeout: PROCESS_TEST_MS });

afterEach(() => void delete process.env.PI_TOOL_STATS_PARENT);

const paying = (dollars) => usageOf({ output: dollars * 50_000 });
const DOLLAR_A_REPLY = `(pi) => pi.on("message_end", ({ message }) =>
	message.role === "assistant" && message.content.length > 0 ? { message: { ...message, usage: ${JSON.stringify(paying(1))} } } : undefined)`;
const dollarAReply = (pi) =>
	pi.on("message_end", ({ message }) =>
		message.role === "assistant" && message.content.length > 0
			? { message: { ...message, usage: paying(1) } }
			: undefined,
	);
const PRICED = { cost: { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 } };
const CONFIG = "pi-tool-stats/config.json";

const startWith = (config, { after = [], ...options } = {}) =>
	start({
		model: PRICED,
		after: [dollarAReply, ...after],
		agentFiles: config ? { [CONFIG]: typeof config === "string" ? config : JSON.stringify(config) } : {},
		...options,
	});
const calls = (count) => Array.from({ length: count }, () => [["read", { path: "none" }]]);
const footer = (pi) => pi.footer.get("pi-lean")?.replace("lean: ", "");
const told = (pi, level) => pi.notices.filter((notice) => notice.level === level).map(({ text }) => text);
const budget = async (pi, words = "") => (await pi.command(`/tool-stats budget ${words}`)).at(-1).text;
const spent = (id, dollars, { usage = paying(dollars), ...options } = {}) =>
	session(id, { daysAgo: 0, ...options })
		.say()
		.reply({ usage });
const journalOf = ({ agentDir }) =>
	join(agentDir, "pi-tool-stats/spending", `${new Date().toISOString().slice(0, 7)}.jsonl`);

test("there is no cap by default", async () => {
	const pi = await startWith();
	await pi.run("Work.", calls(3));
	expect([pi.requests.length, pi.notices, footer(pi)]).toEqual([4, [], undefined]);
	expect(await budget(pi)).toContain("No cap applies here");
});

test("one warning comes at 80%, the run stops at the cap, and goes on once the cap is raised", async () => {
	const pi = await startWith();
	await budget(pi, "10");
	expect(footer(pi)).toBe("$0.00/$10 today");
	await pi.run("Work.", calls(20));
	expect([pi.requests.length, footer(pi)]).toEqual([10, "$10.00/$10 today"]);
	expect(told(pi, "question")).toEqual(["tool-stats: $10.00 spent today, of a cap of $10."]);
	expect(told(pi, "warning")).toEqual([
		"tool-stats: $8.00 spent today, of a cap of $10.",
		expect.stringMatching(/^tool-stats stopped before the next request: \$10\.00 spent today/),
	]);
	await pi.command(/\/tool-stats budget \d+/.exec(told(pi, "warning")[1])[0]);
	await pi.run("Go on.", ["Finished."]);
	expect(pi.requests.at(-1).filter(({ role }) => role === "toolResult")).toHaveLength(10);
	expect(JSON.stringify(pi.requests.at(-1).filter(({ content }) => content.length > 0))).not.toContain("cap of");
	expect(footer(pi)).toBe("$11.00/$16 today");
});

test("the user goes on for the stated amount, in other processes too, and is then asked again", async () => {
	const pi = await startWith({ budget: { day: 4 } }, { chooses: "Go on for $2 more" });
	await pi.run("Work.", calls(4));
	expect([told(pi, "question").length, footer(pi)]).toEqual([1, "$5.00/$6 today"]);
	await pi.restart("new");
	await pi.run("Work.", calls(1));
	expect(told(pi, "question").slice(1)).toEqual([
		"tool-stats: $6.00 spent today, of a cap of $4, which you raised to $6 for today.",
	]);
	expect(told(pi, "warning")).toHaveLength(1);
});

test("setting a cap again takes back what was allowed beyond it, and no other cap's allowance", async () => {
	const pi = await startWith({ budget: { day: 4 } }, { chooses: "Go on for $2 more" });
	await pi.run("Work.", calls(4));
	await budget(pi, "50 week");
	expect(footer(pi)).toBe("$5.00/$6 today · $5.00/$50 week");
	await budget(pi, "4");
	await pi.restart("new");
	await budget(pi, "off week");
	expect(footer(pi)).toBe("$5.00/$4 today");
	await pi.run("Work.", ["Done."]);
	expect(footer(pi)).toBe("$6.00/$7 today");
});

test("what was spent before the cap was set counts once, in its own period and project", async () => {
	const pi = await startWith();
	await pi.run("Hello.", ["Hi."]);
	const other = spent("other", 2);
	const fork = { entries: [{ ...other.entries[0], id: "fork" }, ...other.entries.slice(1)] };
	const covered = spent("plan", 8, { provider: "openai-codex" });
	save(pi, other, fork, covered, spent("here", 4, { cwd: pi.cwd }), spent("old", 100, { daysAgo: 40 }));
	await budget(pi, "50");
	await budget(pi, "month $200");
	await budget(pi, "--project 30");
	await budget(pi, "session 9.5");
	expect(footer(pi)).toBe("$1.00/$9.50 session · $7.00/$50 today · $7.00/$200 month · $5.00/$30 today here");
	await budget(pi, "off month");
	await budget(pi, "subscriptions on");
	expect(footer(pi)).toBe("$1.00/$9.50 session · $15.00/$50 today · $5.00/$30 today here");
	await budget(pi, "off");
	expect(footer(pi)).toBe("$5.00/$30 today here");
	await budget(pi, "off --project");
	expect([footer(pi), JSON.parse(pi.read(join(pi.agentDir, CONFIG)))]).toEqual([
		undefined,
		{ countSubscriptions: true },
	]);
});

test("a cap that was written by hand holds from the first request, and pi's start reads no session", async () => {
	const pi = await startWith({ budget: { week: 5 } }, { prepare: (scratch) => save(scratch, spent("a", 6)) });
	await expect.poll(() => footer(pi), { timeout: PATIENCE_MS }).toBe("$0.00/$5 week");
	expect(existsSync(journalOf(pi))).toBe(false);
	await pi.run("Work.", ["Done."]);
	expect([pi.requests.length, footer(pi)]).toEqual([0, "$6.00/$5 week"]);
});

test("a new day starts from nothing", async () => {
	const pi = await startWith({ budget: { day: 1 } });
	await pi.run("Work.", calls(1));
	vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + DAY, shouldAdvanceTime: true });
	onTestFinished(vi.useRealTimers);
	await pi.run("Work.", calls(1));
	expect([pi.requests.length, footer(pi)]).toEqual([2, "$1.00/$1 today"]);
});

test("a session's cap counts what it spent before it was resumed, and no other session", async () => {
	const prepare = (scratch) => save(scratch, spent("old", 3, { daysAgo: 70, cwd: scratch.cwd }), spent("other", 9));
	const pi = await startWith({ budget: { session: 4 } }, { prepare, resume: "sessions/project/old.jsonl" });
	await pi.run("Work.", calls(3));
	expect([pi.requests.length, footer(pi)]).toEqual([1, "$4.00/$4 session"]);
	await pi.restart("new");
	await pi.run("Work.", ["Done."]);
	expect(footer(pi)).toBe("$1.00/$4 session");
});

test("a sub-agent counts once, for the session that started it, and a tool's own payment counts too", async () => {
	const tools = (pi) => {
		const tool = (name, execute) => pi.registerTool({ name, description: name, parameters: {}, execute });
		tool("search", async () => ({ content: [], usage: paying(2) }));
		tool("subagent", async (_id, _args, _signal, _update, { sessionManager }) => {
			const sessionFile = sessionManager.getSessionFile().replace(".jsonl", "/run/run-0/session.jsonl");
			scratch.write({ [sessionFile]: jsonLines(spent("child", 4).entries) });
			return { content: [], usage: paying(4), details: { results: [{ sessionFile, usage: paying(4) }] } };
		});
	};
	const scratch = await startWith({ budget: { session: 8, day: 100 } }, { after: [tools] });
	await scratch.run("Work.", [[["search", {}]], [["subagent", {}]]]);
	expect([scratch.requests.length, footer(scratch)]).toEqual([2, "$8.00/$8 session · $8.00/$100 today"]);
	rmSync(journalOf(scratch));
	expect(await budget(scratch)).toContain("$8.00 spent today");
});

test("spending by a pi without this package is found while a reply comes in", async () => {
	const pi = await startWith({ budget: { day: 50 } });
	await budget(pi);
	await pi.restart("new");
	const other = spent("other", 2);
	save(pi, other);
	await pi.run("Work.", ["Done."]);
	await expect.poll(() => budget(pi), { timeout: PATIENCE_MS }).toContain("$3.00 spent");
	appendFileSync(pathOf(pi, "other"), jsonLines(other.reply({ usage: paying(4) }).entries.slice(-1)));
	await pi.restart("new");
	await pi.run("Work.", ["Done."]);
	await expect.poll(() => budget(pi), { timeout: PATIENCE_MS }).toContain("$8.00 spent");
});

test("a request that costs nothing is not held up", async () => {
	const prepare = (scratch) => save(scratch, spent("a", 6));
	const pi = await start({ prepare, agentFiles: { [CONFIG]: '{"budget": {"day": 5}}' } });
	await pi.run("Work.", calls(1));
	expect([pi.requests.length, told(pi, "question")]).toEqual([2, []]);
});

test("at the cap, cache warming and compaction stop too", async () => {
	const pi = await startWith({ budget: { day: 2 } });
	const decision = { type: "cache_warming_decision", action: "warm" };
	const decide = () => pi.session.extensionRunner.emitCacheWarmingDecision(decision);
	await pi.run("word ".repeat(30_000), ["Done."]);
	expect(await decide()).toBe("warm");
	pi.session.sessionManager.appendUsage("cache_warm", "scripted", "scripted-model", paying(0.5));
	await pi.run("word ".repeat(30_000), ["Done."]);
	expect([await decide(), footer(pi)]).toEqual(["stop", "$2.50/$2 today"]);
	await expect(pi.compact()).rejects.toThrow(/cancelled/i);
});

test("a project's config can lower a cap, and cannot raise or remove one", async () => {
	const project = JSON.stringify({ budget: { day: 100, session: 2 }, projectBudgets: { "/a": {} } });
	const pi = await startWith({ budget: { day: 3 } }, { files: { [`.pi/${CONFIG}`]: project } });
	await pi.run("Work.", calls(5));
	expect(pi.requests).toHaveLength(2);
	expect(told(pi, "warning").join("\n")).toMatch(/"budget": {"day":100} is ignored.*raise the cap in .*config\.json/s);
	await pi.restart("new");
	await pi.run("Work.", calls(5));
	expect(pi.requests).toHaveLength(3);
});

test.for([
	["the journal", { budget: { day: 5 } }, /spending.*cannot be read: it is a directory/],
	["a cap's amount", { budget: { day: "five" } }, /"budget" must be a table of dollars/],
	["a cap's period", { budget: { daily: 5 } }, /"budget" must be a table of dollars/],
	["the config", "day = 5", /is not valid JSON/],
])("if %s cannot be read, no request is made until the user says so", async ([, config, cause]) => {
	const prepare = (scratch) => mkdirSync(journalOf(scratch), { recursive: true });
	const stopped = await startWith(config, { prepare });
	await stopped.run("Work.", ["Done."]);
	expect([stopped.requests.length, footer(stopped)]).toEqual([0, "budget unknown"]);
	expect(told(stopped, "question")).toEqual([expect.stringMatching(cause)]);
	const going = await startWith(config, { prepare, chooses: "Go on without" });
	await going.run("Work.", calls(1));
	expect([going.requests.length, told(going, "question").length]).toEqual([2, 1]);
});

test("a project's cap does not stand in for the user's cap that cannot be read", async () => {
	const pi = await startWith({ budget: { day: "2" } }, { files: { [`.pi/${CONFIG}`]: '{"budget": {"day": 1000}}' } });
	await pi.run("Work.", ["Done."]);
	expect([pi.requests.length, footer(pi)]).toEqual([0, "budget unknown"]);
});

test("a config with a BOM and a stray comma keeps its cap, and a torn journal its total", async () => {
	const pi = await startWith('\uFEFF{"budget": {"day": 3},}\r\n');
	await pi.run("Work.", ["Done."]);
	appendFileSync(journalOf(pi), '{"version":1,"type":"pay');
	await pi.run("Work.", ["Done."]);
	await pi.restart("new");
	await pi.run("Work.", calls(3));
	expect(pi.requests).toHaveLength(3);
});

test("bad words change nothing", async () => {
	const pi = await startWith();
	for (const words of ["-5", "20 year", "week", "2,50", "1e3", "5 6", "subscriptions maybe", "sub-agents on"])
		expect((await pi.command(`/tool-stats budget ${words}`)).at(-1).level).toBe("error");
	expect(existsSync(join(pi.agentDir, CONFIG))).toBe(false);
	expect(["20", "$2.50", "1,000", ".5", "0,500", ""].map(dollarsIn)).toEqual([
		20,
		2.5,
		1000,
		0.5,
		undefined,
		undefined,
	]);
});

const installIn = (scratch) =>
	scratch.write({
		[join(scratch.agentDir, "extensions/stats.ts")]: `export { default } from ${JSON.stringify(BUILT)};`,
		[join(scratch.agentDir, "extensions/dollar.ts")]: `export default ${DOLLAR_A_REPLY};`,
	});

function scratchWithCap(day) {
	const scratch = createScratch();
	installIn(scratch);
	scratch.write({ [join(scratch.agentDir, CONFIG)]: JSON.stringify({ budget: { day } }) });
	return scratch;
}

test("with nobody to ask, the run stops, says why, and resumes as it says; an unsaved session counts too", async () => {
	const scratch = scratchWithCap(3);
	await runPi(scratch, ["--no-session", "-p", "Work."], { turns: ["Done."] });
	const { code, stderr } = await runPi(scratch, ["-p", "Work."], { turns: calls(5) }).catch((error) => error);
	expect([code, requestsIn(scratch).length]).toEqual([1, 2]);
	expect(stderr.match(/stopped before the next request: \$3\.00 spent today/g)).toHaveLength(1);
	const [, raise, file] = /(\/tool-stats budget \d+)\. Then resume with pi --session (\S+)/.exec(stderr);
	const json = await runPi(scratch, ["--mode", "json", "Work."], { turns: ["Done."] }).catch((error) => error);
	expect(requestsIn(scratch)).toEqual([]);
	expect(json.stdout).toMatch(/"stopReason":"aborted".*stopped before the next request/);
	const { results, requests } = await runPi(scratch, ["--session", file, "-p", raise, "Go on."], { turns: ["Done."] });
	expect([results, requests[0].filter(({ role }) => role === "toolResult").length]).toEqual([[], 2]);
	expect(readdirSync(join(scratch.agentDir, "pi-tool-stats/spending"))).toHaveLength(1);
});

test.for([
	["nested as a sub-agent's is", ({ agentDir }) => ["--session", join(agentDir, "sessions/a/b/run-0/session.jsonl")]],
	["in a folder of its own", () => ["--session-dir", "Ann's sessions"]],
])("the printed command resumes a session that is %s, from any folder", async ([, storageIn]) => {
	const scratch = scratchWithCap(1);
	const { stderr } = await runPi(scratch, [...storageIn(scratch), "-p", "Work."], { turns: calls(2) }).catch(
		(error) => error,
	);
	const [, raise, printed] = /(\/tool-stats budget \d+)\. Then resume with pi (.*)/.exec(stderr);
	const words = execFileSync("sh", ["-c", `printf '%s\\n' ${printed}`], { encoding: "utf8" })
		.trimEnd()
		.split("\n");
	const elsewhere = { ...scratch, cwd: scratch.home };
	const { requests } = await runPi(elsewhere, [...words, "-p", raise, "Go on."], { turns: ["Done."] });
	expect(JSON.stringify(requests[0].filter(({ role }) => role === "user"))).toMatch(/Work\..*Go on\./);
});

const subAgentTool = (execute) => (pi) =>
	pi.registerTool({ name: "subagent", description: "", parameters: {}, execute });
const DELEGATE = [["subagent", {}]];

/** A pi whose sub-agent is another process. */
async function startParent(config, { isSaved, isNamed, turns }) {
	async function execute() {
		const sessionFile = join(parent.agentDir, "sessions/elsewhere/child.jsonl");
		const storage = isSaved ? ["--session", sessionFile] : ["--no-session"];
		await runPi(parent, [...storage, "-p", "Help."], { turns }).catch(() => {});
		const usage = paying(requestsIn(parent).length);
		return { content: [], usage, details: isNamed ? { results: [{ sessionFile, usage }] } : {} };
	}
	const parent = await startWith(config, { after: [subAgentTool(execute)] });
	installIn(parent);
	return parent;
}

test.for([
	["no file", {}],
	["a file elsewhere", { isSaved: true }],
	["a file that the result names", { isSaved: true, isNamed: true }],
])("a sub-agent in a process of its own, with %s, counts once and stops at its parent's cap", async ([, child]) => {
	const parent = await startParent({ budget: { session: 4 } }, { ...child, turns: calls(9) });
	await parent.run("Work.", [DELEGATE]);
	expect([parent.requests.length, requestsIn(parent).length, footer(parent)]).toEqual([1, 3, "$4.00/$4 session"]);
	expect(await budget(parent, "100")).toContain("$4.00 spent today");
});

test("a sub-agent that ran before there was a cap counts once", async () => {
	const parent = await startParent(undefined, { turns: calls(2) });
	await parent.run("Work.", [DELEGATE]);
	expect(await budget(parent, "20")).toContain("$5.00 spent today");
});

test.for([
	["no file", ({ cwd }) => SessionManager.inMemory(cwd), "$4.00/$4 session · $4.00/$100 today"],
	[
		"a file that names its parent",
		({ cwd, agentDir, session }) =>
			SessionManager.create(cwd, join(agentDir, "elsewhere"), { parentSession: session.sessionFile }),
		"$4.00/$4 session · $4.00/$100 today",
	],
	[
		"an unrelated file",
		({ cwd, agentDir }) => SessionManager.create(cwd, join(agentDir, "elsewhere")),
		"$4.00/$4 session · $8.00/$100 today",
	],
])("a session in the same process, with %s, shares the cap only if it is a sub-agent", async ([kind, open, shown]) => {
	async function execute() {
		const { cwd, agentDir } = parent;
		const { model, modelRuntime } = parent.session;
		const resourceLoader = new DefaultResourceLoader({ cwd, agentDir, extensionFactories: [toolStats, dollarAReply] });
		await resourceLoader.reload();
		const { session } = await createAgentSession({
			cwd,
			agentDir,
			resourceLoader,
			model,
			modelRuntime,
			sessionManager: open(parent),
		});
		onTestFinished(() => session.dispose());
		await session.bindExtensions({});
		await session.prompt("Help.");
		return { content: [], usage: kind === "an unrelated file" ? undefined : paying(session.getSessionStats().cost) };
	}
	const parent = await startWith({ budget: { session: 4, day: 100 } }, { after: [subAgentTool(execute)] });
	await parent.run("Work.", [DELEGATE, ...calls(12)]);
	expect(footer(parent)).toBe(shown);
});

test("three processes at once share one cap, and each overshoots by at most one request", async () => {
	const scratch = scratchWithCap(12);
	const runs = await Promise.allSettled([1, 2, 3].map(() => runPi(scratch, ["-p", "Work."], { turns: calls(40) })));
	expect(runs.map(({ reason }) => reason?.code)).toEqual([1, 1, 1]);
	const { length } = requestsIn(scratch);
	expect(length).toBeGreaterThanOrEqual(12);
	expect(length).toBeLessThanOrEqual(14);
});

test("in the terminal, the request waits for an amount", async () => {
	const scratch = scratchWithCap(1);
	const { press, waitFor } = openTerminal(scratch, ["Work."], { turns: [...calls(1), "Finished."], rows: 24 });
	await waitFor(/of a cap of \$1.*→ Stop.*another amount/s, { whileWorking: true });
	expect(requestsIn(scratch)).toHaveLength(1);
	await press("jjj\r", "How many more dollars?", { whileWorking: true });
	expect(await press("7\r", "Finished.")).toContain("$2.00/$8 today");
});
