import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { guardWrites } from "@pi-lean/core/guard";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { tell, trackFailures } from "@pi-lean/core/ui";
import { bulkReadTool } from "./reading/index.ts";
import { readSettings } from "./settings.ts";

export default function bulkRead(pi: ExtensionAPI): void {
	const { settings, problems } = readSettings(process.env);
	if (!settings.off) pi.registerTool(bulkReadTool(pi, settings));
	guardWrites(pi, "bulk_read", trackFailures("bulk-read"));
	pi.on("session_shutdown", stopIdleWorkers);
	pi.on("session_start", (_event, ctx) => {
		for (const problem of problems.splice(0)) tell(ctx, `bulk-read: ${problem}`, "warning");
	});
}
