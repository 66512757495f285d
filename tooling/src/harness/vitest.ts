// The harness for tests: whatever is started here is cleaned up when the test ends.
import { onTestFinished } from "vitest";
import * as harness from "./index.ts";
import { PATIENCE_MS } from "./patience.ts";

export { MCP_SERVER, printedCalls, REPO_ROOT, requestsIn, runPi } from "./index.ts";
export { PATIENCE_MS, PROCESS_TEST_MS } from "./patience.ts";

/** git sets its variables in a hook. With them, the commands for a scratch repository would reach the real one. */
const INHERITED = /^(PI_|BULK_READ_|GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$)/;

// The settings and the clock of whoever runs the tests are kept out of them.
for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];
// A zone where it is about noon and the clocks never change, so that no test crosses into another day.
const hoursBehind = new Date().getUTCHours() - 12;
process.env.TZ = `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}`;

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
