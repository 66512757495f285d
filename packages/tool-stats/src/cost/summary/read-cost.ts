// The report is built in a worker thread, so that pi's screen stays alive and the memory is given back afterwards.
import { Worker } from "node:worker_threads";
import type { ScanOptions } from "../scan/scan-sessions.ts";
import type { CostReport } from "./build-cost-report.ts";

export type Job = Omit<ScanOptions, "onProgress"> & { period: number };
export type News = { share: number } | { report: CostReport };

/** Nearly all that is read is garbage at once. Left alone, V8 would set over 100 MB aside for it. */
const YOUNG_GENERATION_MB = 24;

/** For the last `period` local days, today included. */
export function readCost(period: number, { onProgress, ...places }: ScanOptions): Promise<CostReport> {
	const job: Job = { period, ...places };
	const worker = new Worker(new URL("./cost-worker.ts", import.meta.url), {
		workerData: job,
		// The host's flags may be ones that a worker refuses.
		execArgv: [],
		resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
	});
	return new Promise((resolve, reject) => {
		worker.on("message", (news: News) => ("report" in news ? resolve(news.report) : onProgress(news.share)));
		worker.on("error", reject);
		worker.on("exit", () => reject(new Error("the reading of the session files was stopped")));
	});
}
