// /smart-reader fold, unfold and folds. Each returns what to tell the user, or throws.

import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";

import { formatCount } from "@pi-lean/core/text";
import { RECALL_TOOL } from "../state/config.ts";
import { pauseEarlyFolding } from "../state/conversation.ts";
import type { Runtime } from "../state/runtime.ts";
import { describeCompaction, describePayback } from "./describe-folds.ts";
import { KEPT_REPLIES } from "./planning/decide-fold.ts";
import { mustWaitForRunToEnd } from "./record/void-reasoning.ts";
import { comingRequest, fold, type Request } from "./request/fold-request.ts";
import { removeBoundReasoning, unfoldIfItFits } from "./request/unfold.ts";

/** A reply that is on its way was made over the text as it is, so a change waits for it. */
async function requestToChange(ctx: ExtensionCommandContext): Promise<Request> {
	await ctx.waitForIdle();
	const request = comingRequest(ctx);
	if (mustWaitForRunToEnd(request.conversation, ctx.model))
		throw new Error(
			"the last run ended on a tool call, and this model would refuse a change before it. Let it answer first",
		);
	return request;
}

export async function foldNow(ctx: ExtensionCommandContext, runtime: Runtime): Promise<string> {
	if (!runtime.pi.getActiveTools().includes(RECALL_TOOL))
		throw new Error(`${RECALL_TOOL} is not active, so the model could not get back what is folded`);
	const request = await requestToChange(ctx);
	const notice = fold(request, Math.max(0, request.turns.length - KEPT_REPLIES), ctx, runtime);
	pauseEarlyFolding(runtime.pi, request.conversation, false);
	return notice
		? `${notice}.`
		: `smart-reader: nothing to fold. The last ${KEPT_REPLIES} replies stay whole, and no call before them would get shorter.`;
}

export async function unfold(ctx: ExtensionCommandContext, { pi }: Runtime): Promise<string> {
	const { conversation, messages } = await requestToChange(ctx);
	const { fits, restored, tokens, limit } = unfoldIfItFits(pi, ctx, messages);
	if (!fits)
		throw new Error(
			`unfolded, the context would hold ~${formatCount(tokens)} tokens, and only ${formatCount(limit)} fit. Run /compact first`,
		);
	pauseEarlyFolding(pi, conversation, true);
	const hasRemovedReasoning = removeBoundReasoning(ctx) > 0;
	const compaction = describeCompaction(conversation);
	const outcome = compaction ? "nothing can be unfolded" : "nothing is folded";
	return [
		`smart-reader: ${restored > 0 ? `unfolded ~${formatCount(restored)} tokens` : outcome}.`,
		compaction,
		hasRemovedReasoning &&
			"Earlier reasoning is left out for good, so that this model can also go on without smart-reader.",
		"Only a filling window folds again, until /smart-reader fold or on.",
	]
		.filter(Boolean)
		.join(" ");
}

export async function showFolds(ctx: ExtensionCommandContext): Promise<string> {
	const { conversation, folded } = comingRequest(ctx);
	const paybacks = describePayback(conversation, ctx.model);
	if (paybacks.length === 0) return "smart-reader: nothing has been folded in this conversation.";
	const text = folded.record.map((block) => (block.type === "text" ? block.text : "[image]")).join("\n");
	return [...(text ? ["The record, as the model gets it:", text, ""] : []), ...paybacks].join("\n");
}
