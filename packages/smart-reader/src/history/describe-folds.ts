// The folds of this conversation, in words for the user.

import { calculateContextTokens, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Prices, priceOfChange } from "@pi-lean/core/cost";
import { pricesOf } from "@pi-lean/core/cost/model";
import {
	type Conversation,
	conversationOf,
	type Fold,
	foldsIn,
	isOwnCompaction,
	latestCompactionDetails,
	RECALL_TOOL,
	type Reply,
} from "@pi-lean/core/session";
import { formatCount, parsedAs, plural, sum } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { isEarlyFoldingPaused } from "../state/conversation.ts";
import { reasonToStandDown } from "./others/stand-down.ts";
import { canAddToSubAgents, describeSubAgents } from "./others/sub-agents.ts";
import { canRecall } from "./recall/route.ts";
import type { History } from "./state.ts";

type Model = ExtensionContext["model"];

/** What the provider changed in a request, as a reply's diagnostics report it. */
const Transformations = z.array(
	z.object({ id: z.optional(z.unknown()), path: z.optional(z.unknown()), reason: z.optional(z.string()) }),
);

/** How many thinking blocks the provider has dropped because earlier text changed. It reports each one repeatedly. */
function droppedReasoning(replies: Reply[]): number {
	const dropped = replies
		.flatMap(({ message }) => message.diagnostics ?? [])
		.filter(({ type }) => type.endsWith("_input_transformations"))
		.flatMap(({ details }) => parsedAs(Transformations, details?.transformations) ?? [])
		.filter(({ reason = "" }) => /prefix.*mismatch/.test(reason));
	return new Set(dropped.map(({ id, path }) => id ?? path)).size;
}

function presentPrices({ replies }: Conversation, model: Model): Prices {
	const usage = replies.at(-1)?.message.usage;
	return pricesOf(model, usage ? calculateContextTokens(usage) : 0, usage);
}

const savingOf = ({ parts }: Fold): number => sum(parts.map(({ tokens }) => tokens));

/** Tells the user that a compaction has made earlier folds permanent. Undefined if no fold came before one. */
export function describeCompaction(conversation: Conversation): string | undefined {
	const compaction = conversation.compactions.at(-1);
	const hasEarlierFold = foldsIn(conversation).all.some(({ position }) => position < (compaction?.position ?? 0));
	if (!compaction || !hasEarlierFold) return undefined;
	const what = isOwnCompaction(latestCompactionDetails(conversation))
		? `smart-reader compacted the conversation after reply ${compaction.repliesBefore}, because its unfolded history was getting too long for pi to summarise`
		: `The conversation was compacted after reply ${compaction.repliesBefore}`;
	return `${what}. What a compaction took stays out of the context, and smart_recall reaches it.`;
}

const obstacleToFolding = (ctx: ExtensionContext, { pi }: History): string | undefined =>
	canRecall(pi, conversationOf(ctx.sessionManager)) ? reasonToStandDown(pi, ctx) : `${RECALL_TOOL} is not active`;

/** For `/lean`. */
export function summariseFolding(ctx: ExtensionContext, history: History) {
	const inForce = foldsIn(conversationOf(ctx.sessionManager)).all.filter(({ undoneBy }) => !undoneBy);
	return {
		foldedCalls: sum(inForce.map(({ calls }) => calls)),
		obstacle: obstacleToFolding(ctx, history),
		canServeSubAgents: canAddToSubAgents(history.pi, ctx),
	};
}

/** The lines for the status. */
export function describeFolding(ctx: ExtensionContext, history: History): string[] {
	const { pi, settings } = history;
	const conversation = conversationOf(ctx.sessionManager);
	const { foldAtPercent, foldAtTokens, foldEarly } = settings(ctx).config;
	const limit = `over ${foldAtPercent}% of the window${foldAtTokens ? ` or ${formatCount(foldAtTokens)} tokens` : ""}`;
	const early = isEarlyFoldingPaused(conversation)
		? ". Earlier folds are paused until /smart-reader fold or on"
		: ", and earlier when it pays";
	const obstacle = obstacleToFolding(ctx, history);
	const when = obstacle ? `no new folds, because ${obstacle}` : `${limit}${foldEarly ? early : ""}`;
	return [`Folding: ${when}`, ...describeFolds(conversation), ...describeSubAgents(pi, ctx)];
}

function describeFolds(conversation: Conversation): string[] {
	const { all } = foldsIn(conversation);
	if (all.length === 0) return [];
	const inForce = all.filter(({ undoneBy }) => !undoneBy);
	const dropped = droppedReasoning(conversation.replies.slice(all[0]?.repliesBefore));
	return [
		`Folded: ${plural(sum(inForce.map(({ calls }) => calls)), "call")}, ${formatCount(sum(inForce.map(savingOf)))} tokens`,
		...(dropped > 0 ? [`Reasoning dropped by the provider: ${plural(dropped, "block")}`] : []),
		...[describeCompaction(conversation) ?? []].flat(),
	];
}

/** A line for each fold, which says when the fold's savings make up for its cache miss. */
export function describePayback(conversation: Conversation, model: Model): string[] {
	const prices = presentPrices(conversation, model);
	return foldsIn(conversation).all.map((fold, index) => {
		const change = { missedTokens: fold.resent, savedTokens: Math.max(1, savingOf(fold)) };
		const requests = priceOfChange(change, prices).paybackRequests;
		const requestsLeft = requests - (conversation.replies.length - fold.repliesBefore);
		const paid = requests > 0 ? `It paid back after ${plural(requests, "request")}` : "It cost no cache miss";
		const state = fold.undoneBy
			? "It has been unfolded"
			: requestsLeft > 0
				? `It pays back in ${plural(requestsLeft, "more request")}`
				: paid;
		return `Fold ${index + 1}, after reply ${fold.repliesBefore}: ${plural(fold.calls, "call")}, ~${formatCount(savingOf(fold))} tokens less in each request. ${state}.`;
	});
}
