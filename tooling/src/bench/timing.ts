import { execFileSync } from "node:child_process";

/** Runs a script in a new process, which has nothing loaded or cached, and returns the JSON that the script prints. */
export const inNewProcess = (...args: string[]) =>
	JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));

export function median(values: readonly number[]): number {
	const sorted = values.toSorted((a, b) => a - b);
	const middle = (sorted.length - 1) / 2;
	return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
	const start = performance.now();
	await work();
	return performance.now() - start;
}

export function timeOf(work: () => unknown): number {
	const start = performance.now();
	work();
	return performance.now() - start;
}

/** The milliseconds of processor time that all threads of this process use, which other load changes little. */
export function processorTimeOf(work: () => unknown): number {
	const before = process.cpuUsage();
	work();
	const { user, system } = process.cpuUsage(before);
	return (user + system) / 1000;
}
