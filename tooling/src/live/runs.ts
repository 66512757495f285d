// What is stored of each run, in a folder of its own: its plan, and once it has ended its result.
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ByKind } from "@pi-lean/core/cost";

export const SET_UPS = ["plain", "lean"] as const;
export type SetUp = (typeof SET_UPS)[number];

/** The value of `--model` for a model that is played from a shell. */
export const RELAY = "relay";

export interface Plan {
	series: string;
	seriesFile: string;
	setUp: SetUp;
	model: string;
	/** The run is stopped once it has cost more than this many dollars. */
	maxCost: number;
	/** The checkout's commit. */
	commit: string;
	startedAt: string;
}

export interface Result {
	/** Why the run ended early. Such a run is listed, and counts in no ratio. */
	stopped?: string;
	replies: number;
	tokens: ByKind;
	/** In dollars. */
	cost: number;
	/** How many models played a relayed run. */
	players?: number;
	checks: { task: number; name: string; passed: boolean }[];
}

export interface Run {
	folder: string;
	plan: Plan;
	result?: Result;
}

const writeJson = (file: string, value: object) => writeFileSync(file, `${JSON.stringify(value, null, "\t")}\n`);
const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));

export const storePlan = (folder: string, plan: Plan): void => writeJson(join(folder, "plan.json"), plan);
export const storeResult = (folder: string, result: Result): void => writeJson(join(folder, "result.json"), result);

export function readRun(folder: string): Run {
	const resultFile = join(folder, "result.json");
	const result = existsSync(resultFile) ? readJson(resultFile) : undefined;
	return { folder, plan: readJson(join(folder, "plan.json")), result };
}

export const readRuns = (parent: string): Run[] =>
	globSync("*/plan.json", { cwd: parent })
		.sort()
		.map((file) => readRun(join(parent, dirname(file))));
