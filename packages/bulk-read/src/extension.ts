import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { readSettings } from "./settings.ts";
import { bulkReadTool } from "./tool.ts";

export default function bulkRead(pi: ExtensionAPI): void {
	const { settings, problems } = readSettings(process.env);
	if (!settings.off) pi.registerTool(bulkReadTool(pi, settings));
	pi.on("tool_call", async (event, ctx) => {
		if (event.toolName !== "write" && event.toolName !== "edit") return undefined;
		try {
			return await (await import("@pi-lean/core/guard")).guardChange(event, ctx, pi);
		} catch (error) {
			// An error from this hook would block the call.
			return void tell(ctx, `bulk-read: the write guard failed, and let the call pass: ${messageOf(error)}`, "warning");
		}
	});
	pi.on("session_shutdown", stopIdleWorkers);
	pi.on("session_start", (_event, ctx) => {
		for (const problem of problems.splice(0)) tell(ctx, `bulk-read: ${problem}`, "warning");
	});
}
