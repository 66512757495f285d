// What a token costs in the next requests.

import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { cacheRulesFor, TOKENS_PER_PRICE } from "@pi-lean/core/cost";
import { isCacheCold, pricesOf } from "@pi-lean/core/cost/model";
import { appendsChanges } from "@pi-lean/core/inventory";
import { conversationOf, fateOfReasoning, lastAnswer } from "@pi-lean/core/session";

export interface Price {
	/** The price of a token that is read from the prompt cache. */
	cached: number;
	/** The price of a token that misses the cache. */
	uncached: number;
	/** Whether the prices are in dollars. For a model without prices, the unit is the price of one input token. */
	isInDollars: boolean;
	/** `lost` means that an earlier change, made since the last request, already makes the next request miss. */
	cache: "empty" | "cold" | "lost" | "warm";
	/** What the provider would do with the context's reasoning if the tools or the system prompt changed. */
	reasoning: ReturnType<typeof fateOfReasoning>;
	/** Whether a change to one message also makes all earlier messages miss the cache. */
	missesAllMessages: boolean;
}

export function priceIn({ model, sessionManager }: ExtensionContext, tokens: number, hasPendingChange: boolean): Price {
	const conversation = conversationOf(sessionManager);
	const last = lastAnswer(conversation);
	const { cached, uncached } = pricesOf(model, tokens, last?.message.usage);
	const inputPrice = (model?.cost?.input ?? 0) / TOKENS_PER_PRICE;
	const unit = inputPrice > 0 ? inputPrice : 1;
	const unexpiredCache = hasPendingChange && !appendsChanges(model).sections ? "lost" : "warm";
	return {
		cached: cached * unit,
		uncached: uncached * unit,
		isInDollars: inputPrice > 0,
		cache: !last ? "empty" : isCacheCold(conversation, model, Date.now()) ? "cold" : unexpiredCache,
		reasoning: fateOfReasoning(conversation, model),
		missesAllMessages: cacheRulesFor(model?.id ?? "").matchesAt !== "prefix",
	};
}

/** What a row costs in each request, while the cache is warm. Undefined for a model without prices. */
export const costPerRequest = (tokens: number, { cached, isInDollars }: Price): number | undefined =>
	isInDollars ? tokens * cached : undefined;

/** A row's cost in each request, if it has one. Shows four decimals, since most rows cost a fraction of a cent. */
export function formatCost(tokens: number, price: Price): string {
	const dollars = costPerRequest(tokens, price);
	if (!dollars) return "";
	return dollars < 0.000_05 ? "<$.0001" : `$${dollars.toFixed(dollars < 10 ? 4 : 2)}`;
}
