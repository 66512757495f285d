// Tokens, prices and caches. Nothing here needs pi at run time.
export { type ByKind, type Prices, pricesIn, sentOf, totalOf, USUAL_PRICES, USUAL_REQUEST_PRICES } from "./payment.ts";
export { estimateTokens, roughTokens } from "./tokens.ts";
