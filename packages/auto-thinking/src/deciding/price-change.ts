// What a change of thinking level would cost now. On most models it discards the prompt cache.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { costOfMiss, sentOf, TOKENS_PER_PRICE } from "@pi-lean/core/cost";
import { isCacheCold, isSignedInWithChatGpt, pricesOf } from "@pi-lean/core/cost/model";
import { callMarks, comingFold, firstAnswer, MarkedCalls } from "@pi-lean/core/events";
import { type Conversation, conversationOf, foldsIn, hasCompatFlag, lastAnswer } from "@pi-lean/core/session";
import { parsedAs } from "@pi-lean/core/text";
import { levelOfLastReply } from "../runtime/last-level.ts";

/**
 * A change is costly if its cache miss costs more than this many output tokens, which is more than the run
 * after a hard prompt usually writes. At the usual prices that is a cache of 17,000 tokens.
 */
const COSTLY_OUTPUT_TOKENS = 4000;

export interface Price {
	/** The cached tokens that would be sent at the full price. */
	tokens: number;
	/** What the cache miss adds to the bill. Zero on a model without prices. */
	dollars: number;
	isCostly: boolean;
	/** Completes "free, because ...". */
	whyFree?: string;
}

const free = (whyFree: string): Price => ({ tokens: 0, dollars: 0, isCostly: false, whyFree });

/**
 * Whether pi tells the model of a new level inside the conversation, which keeps the prompt cache. pi cannot turn
 * thinking on that way.
 */
export async function doesChangeKeepCache(pi: ExtensionAPI, ctx: ExtensionContext): Promise<boolean> {
	if (!hasCompatFlag(ctx.model, "supportsMidConvoEffort") || pi.getThinkingLevel() === "off") return false;
	return !(await isSignedInWithChatGpt(ctx));
}

/** The first of the calls that the user has marked for pi-smart-reader to fold in the next request. */
async function firstCallToFold({ calls }: Conversation, pi: ExtensionAPI, ctx: ExtensionContext) {
	const answer = await firstAnswer(callMarks.ask(pi.events, { ctx, marks: [] }));
	const callNumbers = parsedAs(MarkedCalls, answer)?.toFold ?? [];
	return calls[Math.min(...callNumbers) - 1];
}

export async function priceChange(pi: ExtensionAPI, ctx: ExtensionContext): Promise<Price> {
	const { model } = ctx;
	const conversation = conversationOf(ctx.sessionManager);
	const last = lastAnswer(conversation);
	if (!last) return free("nothing is cached yet");
	if (isCacheCold(conversation, model, Date.now())) return free("the cache is cold");
	const haveFoldsChanged = (foldsIn(conversation).lastChange?.position ?? 0) > last.position;
	if (haveFoldsChanged) return free("a fold breaks the cache anyway");
	const { usage } = last.message;
	// Some servers report no usage.
	const cachedTokens = (usage && sentOf(usage)) || (ctx.getContextUsage()?.tokens ?? 0);
	const hasLevelChanged = levelOfLastReply(pi, ctx) !== pi.getThinkingLevel();
	// All three start now, because `ctx` must not be touched after a wait during which the session ended.
	const [keepsCache, toFold, willFold] = await Promise.all([
		doesChangeKeepCache(pi, ctx),
		firstCallToFold(conversation, pi, ctx),
		firstAnswer(comingFold.ask(pi.events, { ctx })),
	]);
	if (keepsCache) return free("this model keeps its cache");
	if (willFold === true) return free("a fold breaks the cache anyway");
	if (hasLevelChanged) return free("the level has changed since the last request");

	// The fold of a marked call leaves cached only what came before that call.
	const tokens = toFold?.reply.message.usage ? sentOf(toFold.reply.message.usage) : cachedTokens;
	const prices = pricesOf(model, cachedTokens, usage);
	const missCost = costOfMiss(tokens, prices);
	if (missCost <= 0) return free("this model charges the same for cached text");
	return {
		tokens,
		dollars: (missCost * (model?.cost?.input ?? 0)) / TOKENS_PER_PRICE,
		isCostly: missCost > COSTLY_OUTPUT_TOKENS * prices.output,
	};
}
