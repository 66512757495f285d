import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { watchPi } from "@pi-lean/core/inventory";
import { joinLean } from "@pi-lean/core/lean";
import { completionsOf } from "@pi-lean/core/ui";
import { registerLimits } from "./limits/index.ts";
import { COMMAND, registerUsage } from "./usage/index.ts";

const ARGUMENTS = [
	{ value: "cost", label: "cost", description: "What pi cost and why: today, week, month, --project, --format html" },
	{ value: "budget", label: "budget", description: "Cap spending: 20, 100 week, 5 session, 10 --project, off" },
	{ value: "import", label: "import", description: "Add the uses in pi's session files" },
	{ value: "json ", label: "json", description: "Write the report to a file" },
];

export default function toolStats(pi: ExtensionAPI): void {
	const watch = watchPi(pi);
	registerUsage(pi, watch);
	const limits = registerLimits(pi);
	const card = () => import("./card.ts");
	joinLean(pi, {
		name: "tool-stats",
		state: async (ctx) => (await card()).describeState({ pi, ctx }, limits),
		spending: async (ctx) => (await card()).describeSpending({ pi, ctx }, limits),
		advice: async (ctx) => (await card()).adviceFor({ pi, ctx }, limits),
		settings: limits.settings,
	});
	pi.registerCommand(COMMAND, {
		description: "What is used, what it costs and what to prune: [days], cost [period], budget, import, json FILE",
		getArgumentCompletions: (prefix) => completionsOf(ARGUMENTS, prefix),
		// The reports are imported when they are first needed, so that pi's start does not pay for them.
		handler: async (args, ctx) => (await import("./command.ts")).runCommand(args, { pi, ctx, watch }, limits),
	});
}
