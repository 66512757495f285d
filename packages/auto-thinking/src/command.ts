import type { ExtensionContext, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { completionsOf, tell } from "@pi-lean/core/ui";
import { REASONS } from "./deciding/choose-level.ts";
import { type Decision, decisionsOnBranch, saveSwitchState } from "./deciding/conversation.ts";
import { dataFolder, type Runtime } from "./deciding/runtime.ts";
import { backoffMsLeft } from "./rating/backoff.ts";

const ACTIONS = [
	{ label: "status", description: "Whether it is active, and its last decision" },
	{ label: "on", description: "Rate prompts in this conversation" },
	{ label: "off", description: "Leave the level alone in this conversation" },
].map((action) => ({ ...action, value: action.label }));

function describeDecision({ rating, level, reason, classifier, ms }: Decision): string {
	const why = new Map(Object.entries(REASONS)).get(reason) ?? reason;
	return `rated ${rating} by ${classifier} in ${ms} ms; level ${level}, because ${why}`;
}

function describeStatus(ctx: ExtensionContext, runtime: Runtime): string {
	const { whyInactive, config, allowed, problems } = runtime.refresh(ctx);
	const { failureStreak } = runtime;
	const last = decisionsOnBranch(ctx).at(-1);
	const seconds = Math.ceil(backoffMsLeft(failureStreak, config.classifier, Date.now()) / 1000);
	return [
		whyInactive ? `auto-thinking is not active: ${whyInactive}.` : "auto-thinking is active.",
		`Classifier: ${config.classifier ?? "none"}`,
		`Bounds: ${config.minLevel} to ${config.maxLevel}. This model can have: ${allowed.join(", ") || "none of them"}`,
		`Last decision: ${last ? describeDecision(last) : "none yet"}`,
		...(failureStreak ? [`Last failure (${failureStreak.failures} in a row): ${failureStreak.cause}`] : []),
		...(seconds > 0 ? [`Backing off for ${seconds} s more. /auto-thinking on tries again at once.`] : []),
		...problems.map((problem) => `Config: ${problem}`),
		`Logs: ${dataFolder("logs")}`,
	].join("\n");
}

function switchOnOrOff(state: "on" | "off", ctx: ExtensionContext, runtime: Runtime): string {
	// First take note of any level that the user has just set. If its event arrived after this command, it would pause
	// auto-thinking again.
	runtime.refresh(ctx);
	saveSwitchState(runtime.pi, state);
	runtime.failureStreak = undefined;
	const { whyInactive } = runtime.refresh(ctx);
	if (state === "off")
		return `auto-thinking is off for this conversation. The level stays ${runtime.pi.getThinkingLevel()}.`;
	return `auto-thinking is on for this conversation${whyInactive ? `, but not active: ${whyInactive}` : ""}.`;
}

export const autoThinkingCommand = (runtime: Runtime): Omit<RegisteredCommand, "name" | "sourceInfo"> => ({
	description: "The thinking level for each prompt: status, on, off",
	getArgumentCompletions: (prefix) => completionsOf(ACTIONS, prefix),
	async handler(args, ctx) {
		const action = args.trim().toLowerCase() || "status";
		if (action === "on" || action === "off") tell(ctx, switchOnOrOff(action, ctx, runtime));
		else if (action === "status") tell(ctx, describeStatus(ctx, runtime));
		else tell(ctx, `auto-thinking: "${args.trim()}" is not a command. Use /auto-thinking status | on | off`, "error");
	},
});
