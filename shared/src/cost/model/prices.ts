// What the model's own prices and cache say about a request.

import { calculateCost, getPromptCacheTtlMs, type Usage } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Conversation, hasFailed, isVirtual } from "../../session/index.ts";
import { cacheRulesFor } from "../cache-rules.ts";
import { type ByKind, byKind, type Prices, USUAL_REQUEST_PRICES } from "../payment.ts";
import { TOKENS_PER_PRICE } from "../tokens.ts";

type Model = ExtensionContext["model"];

/** Token prices as multiples of the base input price. They depend on `tokens`, since some models have price tiers. */
export function pricesOf(model: Model, tokens: number, lastUsage?: Usage): Prices {
	// A model without prices still pays in time and attention, so it gets the usual prices.
	if (!model || !(model.cost?.input > 0)) return USUAL_REQUEST_PRICES;
	const size = Math.max(1, Math.round(tokens));
	const noUsage = { ...byKind(() => 0), totalTokens: size, cost: { ...byKind(() => 0), total: 0 } };
	// pi prices a made-up request of this size, so that its own rules for tiers hold. It lists prices per million tokens.
	const priceOf = (kind: keyof ByKind, usage: Partial<Usage>) =>
		(calculateCost(model, { ...noUsage, ...usage })[kind] * TOKENS_PER_PRICE) / size / model.cost.input;
	const writesForAnHour =
		model.cost.cacheWrite > 0 && (process.env.PI_CACHE_RETENTION === "long" || (lastUsage?.cacheWrite1h ?? 0) > 0);
	const input = priceOf("input", { input: size });
	return {
		cached: priceOf("cacheRead", { cacheRead: size }) || input,
		uncached: Math.max(input, priceOf("cacheWrite", { cacheWrite: size, cacheWrite1h: writesForAnHour ? size : 0 })),
		output: priceOf("output", { input: size, output: size }),
	};
}

/** When the cache expires, in epoch milliseconds. 0 if it is already lost, and infinity if nothing was cached yet. */
export function cacheExpiresAt({ replies, entries, compactions }: Conversation, model: Model): number {
	const last = replies.findLast(({ message }) => !hasFailed(message));
	if (!last || !model) return Number.POSITIVE_INFINITY;
	const isSameModel = isVirtual(model) || (last.message.provider === model.provider && last.message.model === model.id);
	if (!isSameModel || (compactions.at(-1)?.position ?? 0) > last.position) return 0;
	const lastWarming = entries
		.slice(last.position)
		.findLast((entry) => entry.type === "usage" && entry.kind === "cache_warm");
	const usedAt = Date.parse((lastWarming ?? entries[last.position])?.timestamp ?? "");
	// Few models state how long their cache lasts, so our own rules are the fallback.
	const { lifetimeMs, longLifetimeMs } = cacheRulesFor(last.message.model);
	const wroteForAnHour = replies.findLast(({ message }) => message.usage.cacheWrite > 0)?.message.usage.cacheWrite1h;
	return usedAt + (wroteForAnHour ? longLifetimeMs : (getPromptCacheTtlMs(model, undefined) ?? lifetimeMs));
}

/** Whether the provider has none of the conversation cached, so that a change to it costs nothing. */
export const isCacheCold = (conversation: Conversation, model: Model, now: number): boolean =>
	now > cacheExpiresAt(conversation, model);
