// What is used: recording, and the answer to pi-xray's question about it. The report is imported when it is first needed,
// so that pi's start does not pay for it.
import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { usage } from "@pi-lean/core/events";
import type { Watch } from "@pi-lean/core/inventory";
import { startRecording } from "./recording/recorder.ts";

export { COMMAND } from "./recording/recorder.ts";

export const loadUsageReport = () => import("./report/show-report.ts");

export function registerUsage(pi: ExtensionAPI, watch: Watch): void {
	// Only a command's context holds the prompt's parts, so a question about usage must come from a command.
	let commandContext: ExtensionCommandContext | undefined;
	startRecording(pi, watch, (ctx) => {
		commandContext = ctx;
	});
	usage.answer(pi.events, () => {
		const ctx = commandContext;
		return ctx && loadUsageReport().then(({ usageAnswer }) => usageAnswer({ pi, ctx, watch }));
	});
}
