import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { guardWrites } from "@pi-lean/core/guard";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { tell, trackFailures } from "@pi-lean/core/ui";
import { orderCalls } from "./ordering/index.ts";
import { bulkReadTool } from "./reading/index.ts";
import { readSettings } from "./settings.ts";

export default function bulkRead(pi: ExtensionAPI): void {
	const { settings, problems } = readSettings(process.env);
	if (!settings.off) pi.registerTool(bulkReadTool(pi, settings));
	const failures = trackFailures("bulk-read");
	if (settings.ordersCalls) orderCalls(pi, failures);
	guardWrites(pi, "bulk_read", failures);
	pi.on("session_shutdown", stopIdleWorkers);
	pi.on("session_start", (_event, ctx) => {
		for (const problem of problems.splice(0)) tell(ctx, `bulk-read: ${problem}`, "warning");
	});
}
