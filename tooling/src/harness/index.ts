// The real pi with a scripted model. Tests, the tour and benchmarks all go through this.
export { runPi, type ScriptedRun } from "./cli.ts";
export { type Pi, type PiOptions, startPi } from "./in-process.ts";
export { printedCalls } from "./printed-calls.ts";
export { createScratch, REPO_ROOT, type Scratch } from "./scratch.ts";
export type { Call, SentResult, Turn } from "./script.ts";
export { openTerminal, type Terminal } from "./terminal.ts";
