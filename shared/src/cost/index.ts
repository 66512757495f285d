// Tokens, prices and caches. Nothing here needs pi at run time.

export {
	type CacheRules,
	CLAUDE_CACHE,
	cacheRulesFor,
	MARKER_LOOK_BACK_BLOCKS,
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
	USUAL_REQUEST_PRICES,
} from "./payment.ts";
export { costOfMiss, priceOfChange } from "./price-of-change.ts";
export { CHARS_PER_TOKEN, charsThatFit, contentTokens, estimateTokens, IMAGE_TOKENS, roughTokens } from "./tokens.ts";
