// What a token costs in the next requests.

import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { cacheRulesFor } from "@pi-lean/core/cost";
import { isCacheCold, pricesOf } from "@pi-lean/core/cost/model";
import { stillSendsOld } from "@pi-lean/core/inventory";
import { conversationOf, fateOfReasoning, hasFailed } from "@pi-lean/core/session";

const TOKENS_PER_PRICE = 1e6;

export interface Price {
	/** For a token that comes from the prompt cache, and for one that misses it. */
	cached: number;
	uncached: number;
	/** Those are dollars. For a model with no price they are in input tokens' worth. */
	isInDollars: boolean;
	/** A `lost` one will be missed anyway, for a change that has been made since the last request. */
	cache: "empty" | "cold" | "lost" | "warm";
	reasoning: ReturnType<typeof fateOfReasoning>;
	/** A change to one message also puts the earlier ones out of the cache. */
	missesAllMessages: boolean;
}

export function priceIn({ model, sessionManager }: ExtensionContext, tokens: number, hasPendingChange: boolean): Price {
	const conversation = conversationOf(sessionManager);
	const last = conversation.replies.findLast(({ message }) => !hasFailed(message));
	const { cached, uncached } = pricesOf(model, tokens, last?.message.usage);
	const inputPrice = (model?.cost?.input ?? 0) / TOKENS_PER_PRICE;
	const unit = inputPrice > 0 ? inputPrice : 1;
	const ifWarm = hasPendingChange && !stillSendsOld(model).sections ? "lost" : "warm";
	return {
		cached: cached * unit,
		uncached: uncached * unit,
		isInDollars: inputPrice > 0,
		cache: !last ? "empty" : isCacheCold(conversation, model, Date.now()) ? "cold" : ifWarm,
		reasoning: fateOfReasoning(conversation, model),
		missesAllMessages: cacheRulesFor(model?.id ?? "").matchesAt !== "prefix",
	};
}

/** What a row costs in each request, while the cache is warm. Nothing for a model with no price. */
export const costPerRequest = (tokens: number, { cached, isInDollars }: Price): number | undefined =>
	isInDollars ? tokens * cached : undefined;

/** Most rows cost a fraction of a cent. */
export function formatCost(dollars: number): string {
	if (dollars === 0) return "";
	return dollars < 0.000_05 ? "<$.0001" : `$${dollars.toFixed(dollars < 10 ? 4 : 2)}`;
}
