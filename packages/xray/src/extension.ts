import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { noteChangedTools, watchPi } from "@pi-lean/core/inventory";
import { joinLean, settingsOf } from "@pi-lean/core/lean";
import { trackConsent } from "@pi-lean/core/settings";
import { watchCache } from "./cache/index.ts";
import { type CompletionContext, completeArguments } from "./completions.ts";
import { DESCRIPTION } from "./description.ts";
import { loadOnDemand } from "./on-demand/index.ts";
import { keepToolsOff } from "./tools/keep-tools-off.ts";
import { CONFIG } from "./tools/tool-list.ts";

// The command's code is imported on first use, to keep pi's start-up quick.
export default function xray(pi: ExtensionAPI): void {
	const watch = watchPi(pi);
	const tools = keepToolsOff(pi);
	const onDemand = loadOnDemand(pi, tools);
	const misses = watchCache(pi, onDemand.loadedTools);
	const consent = trackConsent(pi, CONFIG, (ctx) => {
		const before = pi.getActiveTools().join();
		tools.reload(ctx);
		onDemand.refresh(ctx);
		if (pi.getActiveTools().join() !== before) noteChangedTools(watch);
	});
	const completionContext: CompletionContext = { pi, watch };
	pi.on("session_start", (_event, ctx) => {
		const isTrusted = ctx.isProjectTrusted();
		completionContext.project = { cwd: ctx.cwd, isProjectTrusted: () => isTrusted };
	});
	const state = { pi, watch, tools, onDemand, misses, consent, pendingReload: { notices: [] } };
	const hostFor = (ctx: ExtensionCommandContext) => ({ ...state, ctx });
	joinLean(pi, {
		name: "xray",
		state: async (ctx) => (await import("./card.ts")).describeState(hostFor(ctx)),
		advice: async (ctx) => (await import("./card.ts")).adviceFor(hostFor(ctx)),
		settings: (ctx) => settingsOf(CONFIG, ctx, () => "It applies from the next conversation. /xray switches at once."),
	});
	pi.registerCommand("xray", {
		description: DESCRIPTION,
		getArgumentCompletions: (prefix) => completeArguments(prefix, completionContext),
		handler: async (args, ctx) => (await import("./command.ts")).runCommand(args, hostFor(ctx)),
	});
}
