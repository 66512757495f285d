// pi as users run it: its own command, in its own process.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Message } from "@earendil-works/pi-ai";
import { REPO_ROOT, type Scratch } from "./scratch.ts";
import { resultsIn, SCRIPTED, type SentResult, type Turn } from "./script.ts";

export const PI_CLI = join(REPO_ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");

export interface ScriptedRun {
	stdout: string;
	stderr: string;
	requests: Message[][];
	results: SentResult[];
}

const logOf = ({ agentDir }: Scratch): string => join(agentDir, "requests.jsonl");

/** What the scripted model of a pi process has been sent. */
export const requestsIn = (scratch: Scratch): Message[][] =>
	scratch
		.read(logOf(scratch))
		.split("\n")
		.filter(Boolean)
		.map((line) => JSON.parse(line));

/** Writes the script for a pi process, and returns the arguments that make pi use it. */
export function scriptArguments(scratch: Scratch, turns: Turn[]): string[] {
	scratch.write({ [join(scratch.agentDir, "script.json")]: JSON.stringify(turns), [logOf(scratch)]: "" });
	return ["-e", join(import.meta.dirname, "scripted-extension.ts"), "--model", `${SCRIPTED.provider}/${SCRIPTED.id}`];
}

interface RunOptions {
	/** With turns, pi gets the scripted model. */
	turns?: Turn[];
	env?: Record<string, string | undefined>;
	/** The program of another pi than the workspace's. */
	cli?: string;
	/** The program that runs pi, if it is not this Node. */
	runtime?: string;
}

/** Runs pi to its end. Rejects if it exits with an error. */
export async function runPi(scratch: Scratch, args: string[], run: RunOptions = {}): Promise<ScriptedRun> {
	const { turns, env, cli = PI_CLI, runtime = process.execPath } = run;
	const all = [cli, ...(turns ? scriptArguments(scratch, turns) : []), ...args];
	const options = { cwd: scratch.cwd, env: { ...process.env, ...scratch.env, ...env }, maxBuffer: 64 * 1024 * 1024 };
	const running = promisify(execFile)(runtime, all, options);
	running.child.stdin?.end();
	const output = await running;
	const requests = turns ? requestsIn(scratch) : [];
	return { ...output, requests, results: resultsIn(requests.at(-1)) };
}
