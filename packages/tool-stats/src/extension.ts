import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { watchPi } from "@pi-lean/core/inventory";
import { COMMAND, startRecording } from "./recorder.ts";

const ARGUMENTS = [
	{ value: "import", label: "import", description: "Back-fill from pi's session files" },
	{ value: "json ", label: "json", description: "Write the report to a file" },
];

// The report is imported when it is first needed, so that pi's start-up does not pay for it.
export default function toolStats(pi: ExtensionAPI): void {
	const watch = watchPi(pi);
	startRecording(pi, watch);
	pi.registerCommand(COMMAND, {
		description: "What is used, what it costs and what to prune: [days], import, json FILE [days]",
		getArgumentCompletions(prefix) {
			const items = prefix.trim() ? ARGUMENTS.filter(({ label }) => label.startsWith(prefix.trimStart())) : [];
			return items.length > 0 ? items : null;
		},
		handler: async (args, ctx) => (await import("./command.ts")).runCommand(args, { pi, ctx, watch }),
	});
}
