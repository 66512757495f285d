import type { Pi } from "../harness/index.ts";
import { heading, showCommand } from "./show.ts";

export async function toolStatsStep(pi: Pi): Promise<void> {
	heading("pi-tool-stats");
	console.log("It has recorded the calls above. Advice on what to prune takes 14 days and 10 conversations.");
	await showCommand(pi, "/tool-stats 7");
}
