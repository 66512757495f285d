import type { ExtensionContext, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { PROJECT_ACTION_DESCRIPTION } from "@pi-lean/core/settings";
import { messageOf } from "@pi-lean/core/text";
import { completionsOf, tell } from "@pi-lean/core/ui";
import { LEVELS } from "../levels.ts";
import type { Rater } from "../rating/index.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { saveSwitchState } from "../runtime/switch-state.ts";
import { saveBound } from "./save-bound.ts";

const USAGE = "/auto-thinking status | on | off | min LEVEL | max LEVEL | project";

const ACTIONS = [
	{ label: "status", description: "The level and its reason, and the last 30 days" },
	{ label: "on", description: "Rate prompts in this conversation" },
	{ label: "off", description: "Leave the level alone in this conversation" },
	{ label: "min", description: "Save the lowest level that is chosen" },
	{ label: "max", description: "Save the highest level that is chosen" },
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

async function run(args: string, ctx: ExtensionContext, runtime: Runtime, rater: Rater): Promise<void> {
	const [action = "", ...rest] = args.trim().toLowerCase().split(/\s+/);
	const argument = rest.join(" ");
	// The session can end while a file is read or written, and `ctx` must not be touched after that.
	const tellIfOpen = (text: string, level?: "error") => runtime.hasShutDown() || tell(ctx, text, level);
	if (action === "project") await runtime.consent.runCommand(ctx, argument);
	else if (action === "min" || action === "max") {
		try {
			tellIfOpen(await saveBound(action, argument, ctx, runtime));
		} catch (error) {
			tellIfOpen(`auto-thinking: ${messageOf(error)}. Nothing was saved.`, "error");
		}
	} else if (!argument && (action === "on" || action === "off")) tell(ctx, switchOnOrOff(action, ctx, runtime, rater));
	else if (!argument && (action === "status" || action === "")) {
		const { describeStatus } = await import("./describe-status.ts");
		if (!runtime.hasShutDown()) tellIfOpen(await describeStatus(ctx, runtime, rater));
	} else tell(ctx, `auto-thinking: "${args.trim()}" is not a command. Use ${USAGE}`, "error");
}

export const autoThinkingCommand = (
	runtime: Runtime,
	rater: Rater,
): Omit<RegisteredCommand, "name" | "sourceInfo"> => ({
	description: "The thinking level for each prompt: status, on, off, min, max, project",
	getArgumentCompletions(typed) {
		const [, bound] = /^\s*(min|max) /.exec(typed) ?? [];
		return completionsOf(
			bound ? LEVELS.map((level) => ({ label: level, value: `${bound} ${level}` })) : ACTIONS,
			typed,
		);
	},
	handler: (args, ctx) => run(args, ctx, runtime, rater),
});
