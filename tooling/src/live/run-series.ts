// One run, as a process of its own: gives pi the tasks of a series in turn, then runs the checks and stores the result.
// Its argument is the run's folder, which holds the plan.
import { copyFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SessionManager, type SessionStats } from "@earendil-works/pi-coding-agent";
import { type Conversation, conversationOf, hasFailed } from "@pi-lean/core/session";
import { messageOf } from "@pi-lean/core/text";
import { openRpc, type Rpc } from "../harness/rpc.ts";
import { createScratch } from "../harness/scratch.ts";
import { passes } from "./checks.ts";
import { preparePi } from "./prepare-pi.ts";
import { changesSince, createProject } from "./project.ts";
import { countPlayers, endRelay, installRelayCommand } from "./relay/files.ts";
import { RELAY, readRun, storeResult } from "./runs.ts";
import { loadSeries, type MadeCall } from "./series.ts";

const [folder = "."] = process.argv.slice(2);
const { plan } = readRun(folder);
const series = await loadSeries(plan.seriesFile);
const scratch = createScratch({}, "work");
const isRelayed = plan.model === RELAY;

async function statsOf(pi: Rpc): Promise<SessionStats> {
	const response = await pi.send({ type: "get_session_stats" });
	if (response.command !== "get_session_stats" || !response.success) throw new Error("pi gave no statistics");
	return response.data;
}

const conversationIn = ({ sessionFile }: SessionStats): Conversation | undefined =>
	sessionFile && existsSync(sessionFile) ? conversationOf(SessionManager.open(sessionFile)) : undefined;

/** Returns the calls that were made during each task, and why the run ended early, if it did. */
async function giveTasks(pi: Rpc): Promise<{ callsByTask: MadeCall[][]; stopped?: string }> {
	const isTooCostly = async () => (await statsOf(pi)).cost > plan.maxCost;
	async function abortIfTooCostly(): Promise<void> {
		if (await isTooCostly()) await pi.send({ type: "abort" });
	}
	// This fails only if pi has exited, which the running task reports.
	pi.onTurnEnd(() => void abortIfTooCostly().catch(() => {}));
	const callsByTask: MadeCall[][] = [];
	for (const { prompt } of series.tasks) {
		await pi.run(prompt);
		const { calls = [], replies = [] } = conversationIn(await statsOf(pi)) ?? {};
		const newCalls = calls.slice(callsByTask.flat().length);
		callsByTask.push(
			newCalls.map(({ tool, args, result }) => ({ tool, args, isError: result?.message.isError ?? true })),
		);
		if (await isTooCostly()) return { callsByTask, stopped: `it cost over $${plan.maxCost}` };
		const last = replies.at(-1)?.message;
		if (!last || hasFailed(last)) return { callsByTask, stopped: `the model failed: ${last?.errorMessage}` };
	}
	return { callsByTask };
}

async function run(): Promise<void> {
	const firstCommit = createProject(series, scratch);
	const pi = await openRpc(scratch, preparePi(plan, series, scratch));
	try {
		await statsOf(pi);
		if (series.agentFiles?.["mcp.json"]) await pi.waitForMcpServers();
		if (isRelayed) process.send?.(installRelayCommand(scratch.root));
		const { callsByTask, stopped } = await giveTasks(pi);
		const { sessionFile, assistantMessages, tokens, cost } = await statsOf(pi);
		if (sessionFile && existsSync(sessionFile)) copyFileSync(sessionFile, join(folder, "session.jsonl"));
		const checks = series.tasks.flatMap((task, index) =>
			task.checks.map((check) => ({
				task: index + 1,
				name: check.name,
				passed: passes(check, series, scratch, callsByTask[index] ?? []),
			})),
		);
		const players = isRelayed ? countPlayers(scratch.root) : undefined;
		storeResult(folder, { stopped, replies: assistantMessages, tokens, cost, players, checks });
		writeFileSync(join(folder, "changes.diff"), changesSince(firstCommit, scratch));
		if (isRelayed) endRelay(scratch.root);
	} finally {
		await pi.close();
	}
}

try {
	await run();
	// A relayed run's command stays, to tell its player that the conversation is over.
	if (isRelayed)
		for (const path of [scratch.cwd, join(scratch.root, "addons")]) rmSync(path, { recursive: true, force: true });
	else scratch.remove();
} catch (error) {
	console.error(`${messageOf(error)}\nThe run's files are in ${scratch.root}.`);
	process.exitCode = 1;
}
