export { sum } from "./sum.ts";
export { estimateTokens, roughTokens } from "./tokens.ts";
