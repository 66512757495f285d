// The lines of the status that explain a decision, and the price of the next change.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { formatCount, formatDollars } from "@pi-lean/core/text";
import { REASONS } from "./choose-level.ts";
import { type Decision, decisions, stepUps } from "./decisions.ts";
import { priceChange } from "./price-change.ts";
import { describeFailures } from "./step-up.ts";

function describeDecision({ rating, approved, level, reason, classifier, ms }: Decision): string {
	const why = new Map(Object.entries(REASONS)).get(reason) ?? reason;
	const rated = approved ? `an approval, of a reply rated ${approved}` : `rated ${rating}`;
	return `${rated} by ${classifier} in ${ms} ms; level ${level}, because ${why}`;
}

export function describeLatestDecision(ctx: ExtensionContext): string[] {
	const conversation = conversationOf(ctx.sessionManager);
	const decision = decisions.allIn(conversation).at(-1);
	const step = stepUps.allIn(conversation).at(-1);
	const hasSteppedSince = step && step.position > (decision?.position ?? 0);
	return [
		`Last decision: ${decision ? describeDecision(decision.data) : "none yet"}`,
		...(hasSteppedSince ? [`Since then: up to ${step.data.level}, because ${describeFailures(step.data)}`] : []),
	];
}

export async function describePriceOfChange(pi: ExtensionAPI, ctx: ExtensionContext): Promise<string> {
	const { tokens, dollars, isCostly, whyFree } = await priceChange(pi, ctx);
	if (whyFree) return `free, because ${whyFree}`;
	const cost = `${formatCount(tokens)} tokens would miss the cache${dollars > 0 ? ` (~${formatDollars(dollars)})` : ""}`;
	return `${cost}, ${isCostly ? "so it takes more than one close rating" : "which is cheap enough to follow each rating"}`;
}
