import { conversationOf } from "@pi-lean/core/session";
import type { RatedPrompt } from "../rated-prompt.ts";
import { BUILT_IN } from "../settings/config.ts";
import { minimumLevelFor } from "../work-kinds.ts";
import { findProposal } from "./find-proposal.ts";
import { excerptOf } from "./model-classifier/excerpt.ts";
import { type RatingContext, rateWithModelClassifier } from "./model-classifier/rate-with-model.ts";
import { isContinuation } from "./phrases/continuation.ts";
import { rateLocally, withoutSkillTags } from "./rate-locally.ts";

async function rateWithConfiguredClassifier(prompt: string, cancelled: AbortSignal, context: RatingContext) {
	const conversation = conversationOf(context.ctx.sessionManager);
	const local = rateLocally(prompt, conversation);
	const { classifier } = context.config;
	if (classifier === null || classifier === BUILT_IN) return local;

	// Only short approvals are recognised here. The model finds longer ones itself, and rates the work that they approve.
	const isApproval = isContinuation(prompt);
	const proposal = isApproval ? findProposal(prompt, conversation) : undefined;
	if (isApproval && !proposal) return local;

	// A minimum level that the prompt's words or stakes set must hold even if the model gives no rating.
	const setsMinimum = local.signal || minimumLevelFor(local.kind);
	const fallback = setsMinimum ? local : undefined;
	const ifItFails = fallback ? "the built-in classifier rates this prompt" : "the level stays";
	const excerpt = excerptOf(prompt, proposal, conversation);
	const rating = await rateWithModelClassifier({ classifier, excerpt, cancelled, ifItFails }, context);
	if (!rating) return fallback;
	return { ...local, classifier, rating: isApproval ? "keep" : rating, approved: isApproval ? rating : undefined };
}

export async function ratePrompt(text: string, context: RatingContext): Promise<RatedPrompt | undefined> {
	const { ctx, runtime } = context;
	const cancelled = AbortSignal.any([runtime.shutdown.signal, ...(ctx.signal ? [ctx.signal] : [])]);
	const startedAt = performance.now();
	const rated = await rateWithConfiguredClassifier(withoutSkillTags(text), cancelled, context);
	return rated && !cancelled.aborted ? { ...rated, ms: Math.round(performance.now() - startedAt) } : undefined;
}
