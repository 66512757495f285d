// The harness for tests: whatever is started here is cleaned up when the test ends.
import { onTestFinished } from "vitest";
import { isolateEnvironment } from "./environment.ts";
import * as harness from "./index.ts";
import { PATIENCE_MS } from "./patience.ts";

export { MCP_SERVER, printedCalls, REPO_ROOT, requestsIn, runPi } from "./index.ts";
export { PATIENCE_MS, PROCESS_TEST_MS } from "./patience.ts";

isolateEnvironment();

function cleanedUp<T>(started: T, clean: (started: T) => void | Promise<void>): T {
	onTestFinished(() => clean(started), PATIENCE_MS);
	return started;
}

export const startPi: typeof harness.startPi = async (options) =>
	cleanedUp(await harness.startPi(options), (pi) => pi.close());

export const createScratch: typeof harness.createScratch = (files) =>
	cleanedUp(harness.createScratch(files), (scratch) => scratch.remove());

export const openTerminal: typeof harness.openTerminal = (...args) =>
	cleanedUp(harness.openTerminal(...args), (terminal) => terminal.close());

export const openRpc: typeof harness.openRpc = async (...args) =>
	cleanedUp(await harness.openRpc(...args), (rpc) => rpc.close());

export { paidReply, usageOf } from "./payments.ts";
export { default as priced, PRICES } from "./priced.ts";
export { skill, toolsFile, words } from "./resources.ts";
