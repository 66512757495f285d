// The rules for playing a recorded conversation again, which `what-if` and the benchmark share. They need no pi.
export { blocksOf, callsIn, FRAME_TOKENS } from "./blocks.ts";
export { findLost, needsOf, sourcesIn } from "./find-lost.ts";
export { type ExtraTurn, recoveryTurn } from "./recovery.ts";
