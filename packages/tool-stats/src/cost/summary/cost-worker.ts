// The worker thread that builds a cost report.
import { connectToHost } from "@pi-lean/core/workers";
import type { ScanOptions } from "../scan/scan-sessions.ts";
import { buildCostReport } from "./build-cost-report.ts";
import type { CostQuery } from "./query.ts";

const functions = {
	buildReport: (query: CostQuery, places: Omit<ScanOptions, "onProgress">) =>
		buildCostReport(query, { ...places, onProgress }),
};

export type CostFunctions = typeof functions;

const host = connectToHost<Pick<ScanOptions, "onProgress">>(functions, ["onProgress"]);
let lastPercent = 0;

/** The scan reports every entry, and only each new percent is worth a message. */
function onProgress(share: number): void {
	const percent = Math.floor(100 * share);
	if (percent !== lastPercent) host.onProgress(share);
	lastPercent = percent;
}
