// The session's record of each level that this extension chose. A "decision" is made for a prompt. A "step up" raises
// the level during a run because a check keeps failing, and a "step down" restores it when the check passes.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Conversation, conversationOf, entryType, type Stored } from "@pi-lean/core/session";
import * as z from "zod/mini";
import { LEVELS, RATINGS } from "../levels.ts";
import { WORK_KINDS } from "../work-kinds.ts";

const Decision = z.object({
	rating: z.enum(RATINGS),
	/** For an approval, the rating of the reply that it approves. */
	approved: z.optional(z.enum(RATINGS)),
	/** The kind of work in the prompt, or in the reply that it approves. */
	kind: z.optional(z.enum(WORK_KINDS)),
	/** The work was rated `high` only for its size, and starts at `medium`. */
	startsLower: z.optional(z.boolean()),
	/** The allowed level that the prompt called for. */
	wanted: z.optional(z.enum(LEVELS)),
	level: z.enum(LEVELS),
	reason: z.string(),
	classifier: z.string(),
	ms: z.number(),
});
export type Decision = z.infer<typeof Decision>;

const StepUp = z.object({
	version: z.literal(1),
	level: z.enum(LEVELS),
	/** The start of the command, or the edit, that kept failing. */
	attempt: z.string(),
	failures: z.number(),
	failedFixes: z.optional(z.number()),
	/** The level to go back to when the check passes. */
	from: z.optional(z.enum(LEVELS)),
});
export type StepUp = z.infer<typeof StepUp>;

const StepDown = z.object({ version: z.literal(1), level: z.enum(LEVELS) });

export const decisions = entryType("pi-auto-thinking/decision", () => Decision);
export const stepUps = entryType("pi-auto-thinking/step-up", () => StepUp);
export const stepDowns = entryType("pi-auto-thinking/step-down", () => StepDown);

/** The latest decision in which a prompt called for a level. A prompt such as "go on" continues that decision's work. */
export const decisionInForce = (conversation: Conversation): Stored<Decision> | undefined =>
	decisions.allIn(conversation).findLast(({ data }) => data.wanted !== undefined);

/** The latest step up after the entry at position `since`, and the step down that followed it. */
export function latestStepsSince(conversation: Conversation, since: number) {
	const up = stepUps.allIn(conversation).at(-1);
	const down = stepDowns.allIn(conversation).at(-1);
	if (!up || up.position < since) return {};
	return { up: up.data, down: down && down.position > up.position ? down.data : undefined };
}

export const hasDecisions = (ctx: ExtensionContext): boolean =>
	decisions.allIn(conversationOf(ctx.sessionManager)).length > 0;

/** Whether an earlier prompt that called for a level has had no reply yet, and so goes in the coming request too. */
export function isRatedPromptWaiting(conversation: Conversation): boolean {
	const { entries, replies } = conversation;
	const decision = decisionInForce(conversation);
	if (decision?.repliesBefore !== replies.length) return false;
	// A decision is stored before its prompt, so it stays on the branch when the user goes back to edit that prompt.
	return entries.slice(decision.position).some((entry) => entry.type === "message" && entry.message.role === "user");
}
