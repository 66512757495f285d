// The rules for playing a recorded conversation again, which `what-if` and the benchmark share. They need no pi.
export { type CacheBlock, callsIn, IMAGE, reasoningIn, textsOf, tokensOfBlocks } from "./blocks.ts";
export { findLost, needsOf, sourcesIn } from "./find-lost.ts";
export { cacheLostBetween, costOfTotals, createMeter, type Totals } from "./meter.ts";
export { type ExtraTurn, RECOVERY_OUTPUT_TOKENS, recoveryTurn } from "./recovery.ts";
export { measureRecording, recordedTokens, type Sizes } from "./sizes.ts";
