// The report is built in a worker thread, so that pi's screen stays alive and the memory is given back afterwards.
import { connectToWorker } from "@pi-lean/core/workers";
import type { ScanOptions } from "../scan/scan-sessions.ts";
import { type PackageName, withInstallSteps } from "./advise.ts";
import type { CostReport } from "./build-cost-report.ts";
import type { CostFunctions } from "./cost-worker.ts";
import type { CostQuery } from "./query.ts";

/** Parsed entries are discarded at once. Without a limit, V8 would reserve over 100 MB for such short-lived objects. */
const YOUNG_GENERATION_MB = 24;

interface ReadOptions extends ScanOptions {
	/** What went wrong in finding the folders. */
	problems: string[];
	isInstalled(name: PackageName): boolean;
}

export async function readCost(query: CostQuery, options: ReadOptions): Promise<CostReport> {
	const { onProgress, problems, isInstalled, ...scanOptions } = options;
	const { remote, stop } = connectToWorker<CostFunctions>(new URL("./cost-worker.ts", import.meta.url), {
		name: "The reading of the session files",
		host: { onProgress },
		resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
	});
	const report = await remote.buildReport(query, scanOptions).finally(() => void stop("its work is done"));
	return {
		...report,
		advice: withInstallSteps(report.advice, isInstalled),
		problems: [...report.problems, ...problems],
	};
}
