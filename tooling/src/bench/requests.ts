// pnpm bench:requests: what the five packages add to each request of a long session, and how long status takes there.
// Every figure is from a new process, which resumes the session and makes real calls.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fauxAssistantMessage, fauxToolCall, type ToolCall } from "@earendil-works/pi-ai";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { REPO_ROOT, type Scratch, startPi, type Turn } from "../harness/index.ts";
import { resultFor } from "../harness/script.ts";
import { timeHooks } from "./time-hooks.ts";
import { median, millisecondsOf } from "./timing.ts";

const FILES = 200;
const TURNS_PER_PROMPT = 10;
const KEPT_TURNS = 20;
const WARM_UP_REQUESTS = 5;
const TIMED_REQUESTS = 40;
const RUNS = 3;

interface Case {
	turns: number;
	/** The turns between compactions. With 0 there are none, and the window is made large enough for the session. */
	compactsEvery: number;
}

const CASES: Case[] = [
	{ turns: 500, compactsEvery: 0 },
	{ turns: 5000, compactsEvery: 300 },
	{ turns: 5000, compactsEvery: 0 },
];

const pathOf = (turn: number) => `src/f${turn % FILES}.ts`;
const sourceOf = (turn: number) =>
	Array.from({ length: 30 }, (_, n) => `export const value${turn % FILES}x${n} = compute(${n});\n`).join("");

function callAt(turn: number): [ToolCall, result: string] {
	const path = pathOf(turn);
	if (turn % 3 === 0) return [fauxToolCall("read", { path }), sourceOf(turn)];
	if (turn % 3 === 1)
		return [fauxToolCall("bash", { command: `make step${turn}` }), `step ${turn} is done\n`.repeat(40)];
	return [fauxToolCall("edit", { path, edits: [{ oldText: "compute(1)", newText: `compute(${turn})` }] }), "Replaced."];
}

function writeSession({ cwd, agentDir }: Scratch, { turns, compactsEvery }: Case): void {
	const session = SessionManager.create(cwd, agentDir);
	const replies: string[] = [];
	for (let turn = 0; turn < turns; turn++) {
		if (turn % TURNS_PER_PROMPT === 0)
			session.appendMessage({ role: "user", content: `Task ${turn}.`, timestamp: turn });
		const [call, text] = callAt(turn);
		replies.push(session.appendMessage(fauxAssistantMessage([call], { stopReason: "toolUse", timestamp: turn })));
		session.appendMessage(resultFor(call, text, turn));
		if (turn > 0 && turn % compactsEvery === 0)
			session.appendCompaction("A summary.", replies.at(-KEPT_TURNS) ?? "", 0);
	}
	cpSync(session.getSessionFile() ?? "", join(agentDir, "long.jsonl"));
}

async function measure(each: Case, isPlain: boolean): Promise<Record<string, number>> {
	const pi = await startPi({
		packages: isPlain ? [] : [REPO_ROOT],
		files: Object.fromEntries(Array.from({ length: FILES }, (_, n) => [pathOf(n), sourceOf(n)])),
		model: { reasoning: true },
		prepare: (scratch) => writeSession(scratch, each),
		resume: "long.jsonl",
	});
	try {
		const status = () => (isPlain ? 0 : millisecondsOf(() => pi.command("/smart-reader status")));
		const reads = (count: number) => Array.from({ length: count - 1 }, (_, n): Turn => [["read", { path: pathOf(n) }]]);
		const firstStatus = await status();
		const spent = timeHooks(pi);
		await pi.run("Go on.", reads(WARM_UP_REQUESTS));
		const first = spent();
		const whole = await millisecondsOf(() => pi.run("Go on.", reads(TIMED_REQUESTS)));
		const hooks = (spent() - first) / TIMED_REQUESTS;
		return { request: whole / TIMED_REQUESTS, hooks, first, firstStatus, status: await status() };
	} finally {
		pi.close();
	}
}

function compare(each: Case, index: number) {
	const runs = (setUp: string): Record<string, number>[] =>
		Array.from({ length: RUNS }, () =>
			JSON.parse(execFileSync(process.execPath, [import.meta.filename, `${index}`, setUp], { encoding: "utf8" })),
		);
	const plain = runs("plain");
	const ours = runs("ours");
	const middle = (results: typeof ours, key: string) =>
		Number(median(results.map((result) => result[key] ?? 0)).toFixed(1));
	return {
		...each,
		"in our hooks": middle(ours, "hooks"),
		"whole request": middle(ours, "request"),
		"in plain pi": middle(plain, "request"),
		[`hooks, first ${WARM_UP_REQUESTS} together`]: middle(ours, "first"),
		"first status": middle(ours, "firstStatus"),
		"later status": middle(ours, "status"),
	};
}

const [index, setUp] = process.argv.slice(2);
const chosen = CASES[Number(index)];
if (chosen) console.log(JSON.stringify(await measure(chosen, setUp === "plain")));
else console.table(CASES.map(compare));
