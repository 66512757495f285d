// Tokens, prices and caches. Nothing here needs pi at run time.

export {
	type CacheRules,
	CLAUDE_CACHE,
	cacheRulesFor,
	MAX_MARKERS,
	MISS_NOISE_TOKENS,
} from "./cache-rules.ts";
export {
	type ByKind,
	byKind,
	dollarsOf,
	type Prices,
	paymentOf,
	pricesIn,
	sentOf,
	standingTokenPrice,
	totalOf,
	USUAL_PRICES,
} from "./payment.ts";
export { costOfMiss, priceOfChange } from "./price-of-change.ts";
export { estimateTokens, roughTokens } from "./rough-tokens.ts";
export {
	CHARS_PER_TOKEN,
	charsThatFit,
	contentTokens,
	IMAGE_TOKENS,
	RESERVED_TOKENS,
	scaleOfGrowth,
	TOKENS_PER_PRICE,
} from "./tokens.ts";
