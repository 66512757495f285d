// A model's name does not always tell whether its reasoning is bound (shared/src/session/bound-reasoning.ts). If the
// provider refuses a folded request with an error about reasoning, the guess is reversed and the request is sent again.
import { isRetryableAssistantError } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
	bindsReasoning,
	type Conversation,
	conversationOf,
	foldEntries,
	foldsIn,
	hasThinking,
	lastAnswer,
	type Reply,
	reasoningRules,
} from "@pi-lean/core/session";
import { tell } from "@pi-lean/core/ui";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";

/** Providers and gateways word this error differently, so the pattern is broad. A wrong guess is undone. */
const ABOUT_REASONING = /thinking|reasoning|signature/i;

/** The latest reply, if it is an error about reasoning, and that model has reasoning from before a fold or unfold. */
function refusalIn(conversation: Conversation): Reply | undefined {
	const { replies } = conversation;
	const last = replies.at(-1);
	if (last?.message.stopReason !== "error" || isRetryableAssistantError(last.message)) return undefined;
	// Many models have "thinking" in their names, so the name is taken out of the error first.
	if (!ABOUT_REASONING.test((last.message.errorMessage ?? "").replaceAll(last.message.model, ""))) return undefined;
	const changedAt = foldsIn(conversation).lastChange?.position ?? -1;
	const hasOlderReasoning = (reply: Reply) =>
		reply.position < changedAt && reply.message.model === last.message.model && hasThinking(reply);
	return replies.some(hasOlderReasoning) ? last : undefined;
}

/** Retries the refused request. A handler that stayed would stop pi's cache warming, so this one removes itself. */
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
	const answeredAt = lastAnswer(conversation)?.position ?? -1;
	const promptAt = conversation.entries.findLastIndex(
		(each) => each.type === "message" && each.message.role === "user",
	);
	// A rule is a stored guess. One that is newer than the last answer and prompt means that the retry was refused.
	const wasRetry = reasoningRules.allIn(conversation).some(({ position }) => position > Math.max(answeredAt, promptAt));
	const binds = !bindsReasoning(conversation, refusal.message);
	reasoningRules.append(pi, { version: 1, provider, model, binds });
	// Both rules have been refused, so the cause lies elsewhere. Reversing the rule twice has restored the original one.
	if (wasRetry) return;

	// A model that binds its reasoning may refuse any fold inside a run, so a fold that was just made there is retracted.
	const unansweredFolds = foldEntries.allIn(conversation).filter(({ position }) => position > answeredAt);
	if (unansweredFolds.length > 0 && mustWaitForRunToEnd(conversationOf(ctx.sessionManager), ctx.model))
		foldEntries.append(pi, { version: 2, type: "retract", entries: unansweredFolds.map(({ entryId }) => entryId) });
	const remedy = binds ? "Reasoning from before a fold is left out" : "All its reasoning is sent back";
	tell(ctx, `smart-reader: ${model} refused the folded conversation. ${remedy} from now on. Trying again.`);
	sendAgain(pi, refusal);
}
