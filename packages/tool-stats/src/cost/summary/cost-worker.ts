// The worker thread that builds one cost report and ends.
import { parentPort, workerData } from "node:worker_threads";
import { buildCostReport } from "./build-cost-report.ts";
import type { Job, News } from "./read-cost.ts";

const { period, ...places }: Job = workerData;
const post = (news: News) => parentPort?.postMessage(news);
let lastPercent = 0;

function onProgress(share: number): void {
	const percent = Math.floor(100 * share);
	if (percent !== lastPercent) post({ share });
	lastPercent = percent;
}

post({ report: await buildCostReport(period, { ...places, onProgress }) });
