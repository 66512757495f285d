// A model's name does not always tell whether its reasoning is bound to the text before it. If the provider refuses a
// folded request over its reasoning, the other rule is tried, and the run goes on.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
	bindsReasoning,
	type Conversation,
	conversationOf,
	foldEntries,
	foldsIn,
	hasFailed,
	type Reply,
	reasoningRules,
} from "@pi-lean/core/session";
import { tell } from "@pi-lean/core/ui";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";

/** Providers and gateways each have their own words, so this is wide. A wrong lesson is taken back. */
const ABOUT_REASONING = /thinking|reasoning|signature/i;

const lastAnswerAt = ({ replies }: Conversation): number =>
	replies.findLast(({ message }) => !hasFailed(message))?.position ?? -1;

/** The latest reply, if it is such a refusal of a request in which a fold had changed the text before some reasoning. */
function refusalIn(conversation: Conversation): Reply | undefined {
	const { replies } = conversation;
	const last = replies.at(-1);
	if (last?.message.stopReason !== "error" || !ABOUT_REASONING.test(last.message.errorMessage ?? "")) return undefined;
	const changedAt = foldsIn(conversation).lastChange?.position ?? -1;
	const hasOlderReasoning = ({ position, message }: Reply) =>
		position < changedAt &&
		message.model === last.message.model &&
		message.content.some(({ type }) => type === "thinking");
	return replies.some(hasOlderReasoning) ? last : undefined;
}

/** A handler that stayed would stop pi's cache warming, so this one removes itself. */
function sendAgain(pi: ExtensionAPI, refusal: Reply): void {
	const unsubscribe = pi.on("agent_before_settle", (event, ctx) => {
		unsubscribe();
		if (conversationOf(ctx.sessionManager).replies.at(-1) !== refusal) return undefined;
		const withoutRefusal = { type: "context_edit", targetId: refusal.entryId, replacement: null } as const;
		return { entries: [...event.entries, withoutRefusal], continue: true };
	});
}

/** For pi's `agent_end` event. */
export function learnFromRefusal(pi: ExtensionAPI, ctx: ExtensionContext): void {
	const conversation = conversationOf(ctx.sessionManager);
	const refusal = refusalIn(conversation);
	if (!refusal) return;
	const { provider, model } = refusal.message;
	const answeredAt = lastAnswerAt(conversation);
	const promptAt = conversation.entries.findLastIndex(
		(each) => each.type === "message" && each.message.role === "user",
	);
	const hasTriedBoth = reasoningRules
		.allIn(conversation)
		.some(({ position }) => position > Math.max(answeredAt, promptAt));
	const binds = !bindsReasoning(conversation, refusal.message);
	reasoningRules.append(pi, { version: 1, provider, model, binds });
	// Neither rule helps, so the cause lies elsewhere. The entry above has put the first rule back.
	if (hasTriedBoth) return;

	// Such a model takes no fold inside a run, so one that was just made there has to wait.
	const unanswered = foldEntries.allIn(conversation).filter(({ position }) => position > answeredAt);
	if (unanswered.length > 0 && mustWaitForRunToEnd(conversationOf(ctx.sessionManager), ctx.model))
		foldEntries.append(pi, { version: 2, type: "retract", entries: unanswered.map(({ entryId }) => entryId) });
	const remedy = binds ? "Reasoning from before a fold is left out" : "All its reasoning is sent back";
	tell(ctx, `smart-reader: ${model} refused the folded conversation. ${remedy} from now on. Trying again.`);
	sendAgain(pi, refusal);
}
