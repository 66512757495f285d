// /smart-reader fold, unfold and folds. Each returns what to tell the user, or throws.

import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { windowOf } from "@pi-lean/core/prices";
import { foldEntries, foldsIn, keptFrom } from "@pi-lean/core/session";
import { formatCount } from "@pi-lean/core/text";
import { RECALL_TOOL } from "../state/config.ts";
import { pauseEarlyFolding } from "../state/conversation.ts";
import type { Runtime } from "../state/runtime.ts";
import { describePayback } from "./describe-folds.ts";
import { comingRequest, fold, type Request } from "./fold-request.ts";
import { KEPT_REPLIES } from "./planning/decide-fold.ts";
import { measureRequest } from "./planning/window.ts";
import { mustWaitForRunToEnd } from "./request/void-reasoning.ts";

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
	const folds = foldsIn(conversation).all.filter(({ undoneBy }) => !undoneBy);
	const parts = folds.flatMap((each) => each.parts).filter(({ position }) => position >= keptFrom(conversation));
	const [back, { limit }] = [sum(parts.map(({ tokens }) => tokens)), windowOf(pi, ctx)];
	const tokens = Math.round(measureRequest(conversation, messages).tokens + back);
	if (back > 0 && tokens > limit)
		throw new Error(
			`unfolded, the context would hold ~${formatCount(tokens)} tokens, and only ${formatCount(limit)} fit`,
		);
	if (back > 0) foldEntries.append(pi, { version: 2, type: "unfold" });
	pauseEarlyFolding(pi, conversation, true);
	const compacted =
		folds.length > 0 && conversation.compactions.length > 0
			? " What a compaction took stays out, and smart_recall reaches it."
			: "";
	const what = back > 0 ? `unfolded ~${formatCount(back)} tokens` : "nothing is folded";
	return `smart-reader: ${what}.${compacted} Only a filling window folds again, until /smart-reader fold or on.`;
}

export async function showFolds(ctx: ExtensionCommandContext): Promise<string> {
	const { conversation, folded } = comingRequest(ctx);
	const paybacks = describePayback(conversation, ctx.model);
	if (paybacks.length === 0) return "smart-reader: nothing has been folded in this conversation.";
	const text = folded.record.map((block) => (block.type === "text" ? block.text : "[image]")).join("\n");
	return [...(text ? ["The record, as the model gets it:", text, ""] : []), ...paybacks].join("\n");
}
