import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { usage } from "@pi-lean/core/events";
import { watchPi } from "@pi-lean/core/inventory";
import { completionsOf } from "@pi-lean/core/ui";
import { registerLimits } from "./limits/index.ts";
import { COMMAND, startRecording } from "./recording/recorder.ts";

const ARGUMENTS = [
	{ value: "budget", label: "budget", description: "Cap spending: 20, 100 week, 5 session, 10 --project, off" },
	{ value: "cost", label: "cost", description: "What pi cost in dollars, why, and what to do about it" },
	{ value: "import", label: "import", description: "Back-fill from pi's session files" },
	{ value: "json ", label: "json", description: "Write the report to a file" },
];

// The report is imported when it is first needed, so that pi's start-up does not pay for it.
export default function toolStats(pi: ExtensionAPI): void {
	const watch = watchPi(pi);
	// Only a command's context holds the prompt's parts, so a question about usage must come from a command.
	let asker: ExtensionCommandContext | undefined;
	startRecording(pi, watch, (ctx) => {
		asker = ctx;
	});
	const limits = registerLimits(pi);
	usage.on(pi.events, ({ respond }) => {
		const ctx = asker;
		if (!ctx) return;
		const answer = import("./report/build-report.ts").then(({ usageAnswer }) => usageAnswer({ pi, ctx, watch }));
		// A rejection that the asker does not handle would end pi.
		answer.catch(() => {});
		respond(answer);
	});
	pi.registerCommand(COMMAND, {
		description: "What is used, what it costs and what to prune: [days], cost [days], import, json FILE [days]",
		getArgumentCompletions: (prefix) => completionsOf(ARGUMENTS, prefix),
		handler: async (args, ctx) => (await import("./command.ts")).runCommand(args, { pi, ctx, watch }, limits),
	});
}
