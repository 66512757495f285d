import type { ExtensionContext, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { PROJECT_ACTION_DESCRIPTION } from "@pi-lean/core/settings";
import { completionsOf, tell } from "@pi-lean/core/ui";
import type { Rater } from "../rating/index.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { saveSwitchState } from "../runtime/switch-state.ts";

const ACTIONS = [
	{ label: "status", description: "Whether it is active, and its last decision" },
	{ label: "on", description: "Rate prompts in this conversation" },
	{ label: "off", description: "Leave the level alone in this conversation" },
	{ label: "project", description: PROJECT_ACTION_DESCRIPTION },
].map((action) => ({ ...action, value: action.label }));

function switchOnOrOff(state: "on" | "off", ctx: ExtensionContext, runtime: Runtime, rater: Rater): string {
	// First take note of any level that the user has just set. Otherwise pi's event for that change could arrive after
	// this command, and pause auto-thinking again.
	runtime.refresh(ctx);
	saveSwitchState(runtime.pi, state);
	rater.failures.clear();
	const { whyInactive } = runtime.refresh(ctx);
	if (state === "off")
		return `auto-thinking is off for this conversation. The level stays ${runtime.pi.getThinkingLevel()}.`;
	return `auto-thinking is on for this conversation${whyInactive ? `, but not active: ${whyInactive}` : ""}.`;
}

export const autoThinkingCommand = (
	runtime: Runtime,
	rater: Rater,
): Omit<RegisteredCommand, "name" | "sourceInfo"> => ({
	description: "The thinking level for each prompt: status, on, off, project",
	getArgumentCompletions: (prefix) => completionsOf(ACTIONS, prefix),
	async handler(args, ctx) {
		const action = args.trim().toLowerCase() || "status";
		if (action === "on" || action === "off") tell(ctx, switchOnOrOff(action, ctx, runtime, rater));
		else if (action === "status")
			tell(ctx, await (await import("./describe-status.ts")).describeStatus(ctx, runtime, rater));
		else if (/^project(\s|$)/.test(action))
			await runtime.consent.runCommand(ctx, action.slice("project".length).trim());
		else
			tell(
				ctx,
				`auto-thinking: "${args.trim()}" is not a command. Use /auto-thinking status | on | off | project`,
				"error",
			);
	},
});
