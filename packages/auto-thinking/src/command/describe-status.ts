// The text of `/auto-thinking status`.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { describeAnswers } from "@pi-lean/core/settings";
import { formatCount, formatDollars } from "@pi-lean/core/text";
import { REASONS } from "../deciding/choose-level.ts";
import { type Decision, decisions, stepUps } from "../deciding/decisions.ts";
import { type Price, priceChange } from "../deciding/price-change.ts";
import { describeFailures } from "../deciding/step-up.ts";
import { backoffMsLeft } from "../rating/model-classifier/backoff.ts";
import { dataFolder, type Runtime } from "../runtime/runtime.ts";
import { CONFIG } from "../settings/config.ts";

function describeDecision({ rating, approved, level, reason, classifier, ms }: Decision): string {
	const why = new Map(Object.entries(REASONS)).get(reason) ?? reason;
	const rated = approved ? `an approval, of a reply rated ${approved}` : `rated ${rating}`;
	return `${rated} by ${classifier} in ${ms} ms; level ${level}, because ${why}`;
}

function describeLatest(ctx: ExtensionContext): string[] {
	const conversation = conversationOf(ctx.sessionManager);
	const [decision, step] = [decisions.allIn(conversation).at(-1), stepUps.allIn(conversation).at(-1)];
	const hasSteppedSince = step && step.position > (decision?.position ?? 0);
	return [
		`Last decision: ${decision ? describeDecision(decision.data) : "none yet"}`,
		...(hasSteppedSince ? [`Since then: up to ${step.data.level}, because ${describeFailures(step.data)}`] : []),
	];
}

function describePrice({ tokens, dollars, isCostly, whyFree }: Price): string {
	if (whyFree) return `free, because ${whyFree}`;
	const cost = `${formatCount(tokens)} tokens would miss the cache${dollars > 0 ? ` (~${formatDollars(dollars)})` : ""}`;
	return `${cost}, ${isCostly ? "so it takes more than one close rating" : "which is cheap enough to follow each rating"}`;
}

export async function describeStatus(ctx: ExtensionContext, runtime: Runtime): Promise<string> {
	const activity = runtime.refresh(ctx);
	const { whyInactive, config, allowed, problems } = activity;
	const { failureStreak } = runtime;
	const seconds = Math.ceil(backoffMsLeft(failureStreak, config.classifier, Date.now()) / 1000);
	return [
		whyInactive ? `auto-thinking is not active: ${whyInactive}.` : "auto-thinking is active.",
		`Classifier: ${config.classifier ?? "none"}`,
		`Bounds: ${config.minLevel} to ${config.maxLevel}. This model can have: ${allowed.join(", ") || "none of them"}`,
		...describeLatest(ctx),
		...(whyInactive ? [] : [`A change now: ${describePrice(await priceChange(runtime.pi, ctx))}`]),
		...(failureStreak ? [`Last failure (${failureStreak.failures} in a row): ${failureStreak.cause}`] : []),
		...(seconds > 0 ? [`Backing off for ${seconds} s more. /auto-thinking on tries again at once.`] : []),
		...problems.map((problem) => `Config: ${problem}`),
		...describeAnswers(CONFIG, activity),
		`Logs: ${dataFolder("logs")}`,
	].join("\n");
}
