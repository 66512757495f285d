// /smart-reader fold, unfold and folds. Each returns what to tell the user, or throws.

import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { formatCount, textOf } from "@pi-lean/core/text";
import { setEarlyFoldingPaused } from "../state/conversation.ts";
import { describeCompaction, describePayback } from "./describe-folds.ts";
import { mustSendWholeFirst } from "./others/later-hooks.ts";
import { KEPT_AT_PROMPT, KEPT_INSIDE_RUN } from "./planning/decide-fold.ts";
import type { FoldedRequest } from "./planning/plan-fold.ts";
import { requireRecall } from "./recall/route.ts";
import { isRecordResult } from "./record/record-turn.ts";
import { mustWaitForRunToEnd } from "./record/void-reasoning.ts";
import { comingRequest, fold } from "./request/fold-request.ts";
import { removeBoundReasoning, unfoldIfItFits } from "./request/unfold.ts";
import type { History } from "./state.ts";

/** Waits until the model is idle, since a reply in progress is based on the present text. */
async function requestToChange(ctx: ExtensionCommandContext): Promise<FoldedRequest> {
	await ctx.waitForIdle();
	const request = comingRequest(ctx);
	if (mustWaitForRunToEnd(request.conversation, ctx.model))
		throw new Error(
			"the last run ended on a tool call, and this model would refuse a change before it. Let it answer first",
		);
	return request;
}

export async function foldNow(ctx: ExtensionCommandContext, history: History): Promise<string> {
	requireRecall(history.pi, conversationOf(ctx.sessionManager));
	if (mustSendWholeFirst(history.pi, conversationOf(ctx.sessionManager)))
		throw new Error(
			"send a prompt first. Another extension may redact your requests, and a fold must see one go out to respect that",
		);
	const request = await requestToChange(ctx);
	const isBetweenRuns = request.turns.at(-1)?.reply.calls.length === 0;
	// A new prompt needs only the model's last answer.
	const keptTurns = isBetweenRuns ? KEPT_AT_PROMPT : KEPT_INSIDE_RUN;
	const notice = fold(request, Math.max(0, request.turns.length - keptTurns), ctx, history);
	setEarlyFoldingPaused(history.pi, request.conversation, false);
	return notice ? `${notice}.` : "smart-reader: nothing to fold. No earlier call would get shorter.";
}

export async function unfold(ctx: ExtensionCommandContext, { pi }: History): Promise<string> {
	const { conversation, messages } = await requestToChange(ctx);
	const { fits, restored, tokens, limit } = unfoldIfItFits(pi, ctx, messages);
	if (!fits)
		throw new Error(
			`unfolded, the context would hold ~${formatCount(tokens)} tokens, and only ${formatCount(limit)} fit. Run /compact first`,
		);
	setEarlyFoldingPaused(pi, conversation, true);
	const hasRemovedReasoning = removeBoundReasoning(ctx) > 0;
	const compaction = describeCompaction(conversation);
	const nothingRestored = compaction ? "nothing can be unfolded" : "nothing is folded";
	return [
		`smart-reader: ${restored > 0 ? `unfolded ~${formatCount(restored)} tokens` : nothingRestored}.`,
		compaction,
		hasRemovedReasoning &&
			"Earlier reasoning is left out for good, so that this model can also go on without smart-reader.",
		"Only a filling window folds again, until /smart-reader fold or on.",
	]
		.filter(Boolean)
		.join(" ");
}

export async function showFolds(ctx: ExtensionCommandContext): Promise<string> {
	const { conversation, record } = comingRequest(ctx);
	const paybacks = describePayback(conversation, ctx.model);
	if (paybacks.length === 0) return "smart-reader: nothing has been folded in this conversation.";
	const results = record.filter(isRecordResult);
	const text = results.map((message) => ("content" in message ? textOf(message.content) : "")).join("\n");
	return [
		...(text ? ["The entries, as the model gets them between your prompts and its own prose:", text, ""] : []),
		...paybacks,
	].join("\n");
}
