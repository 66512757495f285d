// Makes a run's folder, and starts the process that carries the run out.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RelayFiles } from "./relay/files.ts";
import { type Plan, storePlan } from "./runs.ts";

const RUNNER = join(import.meta.dirname, "run-series.ts");

export function createRunFolder(parent: string, plan: Plan): string {
	for (let number = 1; ; number++) {
		const folder = join(parent, `${plan.series}-${plan.setUp}-${number}`);
		// Nothing is returned for a folder that exists, so two commands at once never take the same one.
		if (!mkdirSync(folder, { recursive: true })) continue;
		storePlan(folder, plan);
		return folder;
	}
}

export async function runToEnd(folder: string): Promise<void> {
	const [exitCode] = await once(fork(RUNNER, [folder]), "exit");
	if (exitCode !== 0) throw new Error(`The run in ${folder} failed.`);
}

/** Starts a relayed run, which outlives this process and its shell. Resolves when a player can begin. */
export async function startInBackground(folder: string): Promise<RelayFiles & { pid?: number }> {
	const logFile = join(folder, "log.txt");
	const log = openSync(logFile, "a");
	const child = fork(RUNNER, [folder], { detached: true, stdio: ["ignore", log, log, "ipc"] });
	const files = await new Promise<RelayFiles>((resolve, reject) => {
		child.once("message", resolve);
		child.once("exit", () => reject(new Error(`The run did not start: ${readFileSync(logFile, "utf8")}`)));
	});
	child.disconnect();
	child.unref();
	return { ...files, pid: child.pid };
}
