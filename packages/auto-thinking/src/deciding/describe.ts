// Explains a decision, a step up or down, and the price of the next change, for the status and the footer. `Reason` in
// choose-level.ts lists the reasons, and rated-prompt.ts defines an "approval".
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { formatCount, formatDollars, printable } from "@pi-lean/core/text";
import { type Level, type Rating, rankOf } from "../levels.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { isRisky, type WorkKind } from "../work-kinds.ts";
import { type Decision, decisionInForce, decisions, latestStepsSince, type StepUp } from "./decisions.ts";
import { priceChange } from "./price-change.ts";

// These two tables complete "the prompt ..." and "the work that you approved ...".
const ABOUT_KIND: Record<WorkKind, string | undefined> = {
	security: "concerns security",
	data: "concerns data that could be lost or wrong",
	money: "concerns money",
	crash: "concerns a crash",
	concurrency: "concerns concurrency",
	production: "concerns production",
	review: "calls for a review",
	fault: "concerns something that does not work",
	design: "calls for design or planning",
	ordinary: undefined,
};
const ABOUT_RATING: Record<Rating, string> = {
	keep: "asks for no new work",
	low: "looks like a small edit, a command or a look-up",
	medium: "looks like an ordinary change or question",
	high: "looks like hard or wide-ranging work",
	xhigh: "looks like very subtle work",
};

/** Why the level differs from the wanted one. With `agreed` the level moved, but only as far as both prompts asked. */
const WHY_NOT_FOLLOWED: Record<string, string> = {
	held: "a change would discard a large prompt cache, so it waits for a second prompt that agrees",
	swinging: "easy and hard prompts have been alternating, and each change would discard a large prompt cache",
	agreed: "the prompt before it called for a smaller change, and each change discards a large prompt cache",
	together: "a harder prompt goes in the same request",
};

function describeWork({ rating, approved: approvedRating, kind = "ordinary", startsLower, reason }: Decision): string {
	if (reason === "asked") return "you asked for careful thought";
	if (reason === "unsolved") return "you said that it still does not work";
	if (reason === "doubt") return "the prompt may be more than an approval";
	const subject = approvedRating ? "the work that you approved" : "the prompt";
	if (startsLower) return `${subject} looks large but ordinary. The level rises if a check still fails after a fix`;
	const ratingOfWork = approvedRating ?? rating;
	const isKindTheReason = reason === "stakes" || ratingOfWork === "high" || ratingOfWork === "xhigh";
	return `${subject} ${(isKindTheReason && ABOUT_KIND[kind]) || ABOUT_RATING[ratingOfWork]}`;
}

function describeDecision(decision: Decision): string {
	const { rating, approved: approvedRating, kind, startsLower, wanted, level, reason } = decision;
	// A prompt that asks for no new work, such as "go on", has no `wanted` level.
	if (!wanted && reason === "bounds") return `${level}, because the level was outside your bounds.`;
	if (!wanted && approvedRating) return `${level}, as before, because you approved work that needs no more than that.`;
	if (!wanted) return `${level}, as before, because the prompt ${ABOUT_RATING.keep}.`;
	const work = describeWork(decision);
	const whyNot = level === wanted ? undefined : WHY_NOT_FOLLOWED[reason];
	if (whyNot) return `${level}, although ${work}. That calls for ${wanted}, but ${whyNot}.`;

	const ratingOfWork = startsLower ? "medium" : (approvedRating ?? rating);
	const wasSetByFloor = ["asked", "unsolved", "stakes", "doubt"].includes(reason);
	const fallsShortOfHighFloor = (reason === "asked" || isRisky(kind)) && rankOf(level) < rankOf("high");
	const wasLimitedByBounds = fallsShortOfHighFloor || (!wasSetByFloor && ratingOfWork !== level);
	return `${level}, because ${work}.${wasLimitedByBounds ? " That is the nearest level that your bounds and the model allow." : ""}`;
}

export function describeFailures({ attempt, failures, failedFixes }: StepUp): string {
	if (!failedFixes) return `${printable(attempt)} failed ${failures} times`;
	return `${printable(attempt)} still failed after ${failedFixes === 1 ? "a fix" : `${failedFixes} fixes`}`;
}

/** The footer names the risk that raised the level, since a short prompt at `high` would otherwise look like an error. */
export const footerNoteFor = ({ kind, level }: Decision): Runtime["footerNote"] =>
	kind && isRisky(kind) ? { level, text: kind } : undefined;

/** The current level and its reason. It can differ from the last decision's after a step up, or while inactive. */
export function describeLevel(ctx: ExtensionContext, current: Level, whyInactive: string | undefined): string[] {
	const conversation = conversationOf(ctx.sessionManager);
	const decision = decisions.allIn(conversation).at(-1)?.data;
	const { up, down } = latestStepsSince(conversation, decisionInForce(conversation)?.position ?? 0);
	const lines: string[] = [];
	if (whyInactive) lines.push(`Thinking level: ${current}. auto-thinking is not active: ${whyInactive}.`);
	else if (!decision) lines.push(`Thinking level: ${current}, until your next prompt is rated.`);
	else if (decision.level === current) lines.push(`Thinking level: ${describeDecision(decision)}`);
	else lines.push(`Thinking level: ${current}.`);
	if (decision && (whyInactive || decision.level !== current))
		lines.push(`The last rated prompt started at ${describeDecision(decision)}`);
	if (up) lines.push(`During the work: up to ${up.level}, because ${describeFailures(up)}.`);
	if (down) lines.push(`  Back to ${down.level} once that succeeded.`);
	return lines;
}

export function describeLatestRating(ctx: ExtensionContext): string[] {
	const decision = decisions.allIn(conversationOf(ctx.sessionManager)).at(-1)?.data;
	if (!decision) return [];
	const { rating, approved: approvedRating, classifier, ms } = decision;
	const ratingOfWork = approvedRating ?? rating;
	const opening = approvedRating ? "An approval, of a reply rated" : "Rated";
	const rated = ratingOfWork === "keep" ? 'Rated "no new work"' : `${opening} ${ratingOfWork}`;
	return [`Last prompt: ${rated} by ${printable(classifier)} in ${ms} ms`];
}

export async function describePriceOfChange(pi: ExtensionAPI, ctx: ExtensionContext): Promise<string> {
	const { tokens, dollars, isCostly, whyFree } = await priceChange(pi, ctx);
	if (whyFree) return `free, because ${whyFree}`;
	const cost = `${formatCount(tokens)} tokens would miss the cache${dollars > 0 ? ` (~${formatDollars(dollars)})` : ""}`;
	return `${cost}, ${isCostly ? "so a change of one level waits for two prompts that agree" : "which is cheap enough to follow each rating"}`;
}
