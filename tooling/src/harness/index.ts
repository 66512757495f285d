// The real pi with a scripted model. Tests, the tour and benchmarks all go through this.
import { join } from "node:path";

export { requestsIn, runPi, type ScriptedRun } from "./cli.ts";
export { type Pi, type PiOptions, startPi } from "./in-process.ts";
export { printedCalls } from "./printed-calls.ts";
export { openRpc, type Rpc } from "./rpc.ts";
export { createScratch, REPO_ROOT, type Scratch } from "./scratch.ts";
export type { Call, SentResult, Turn } from "./script.ts";
export { openTerminal, type Terminal } from "./terminal.ts";

/** A program that serves MCP over stdio. Its argument is how many tools it has. */
export const MCP_SERVER = join(import.meta.dirname, "mcp-server.ts");
