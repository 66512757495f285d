import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { REPO_ROOT } from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "./packages.ts";

/**
 * The timers, watchers and processes that are left in a process once pi has done every package's job and closed. One
 * more extension leaks a timer on purpose, to show that a leak is found.
 */
function leftAfterClosing() {
	const script = `
		import { createHook } from "node:async_hooks";
		import { setImmediate, setTimeout } from "node:timers/promises";
		import { startPi } from "${pathToFileURL(join(REPO_ROOT, "tooling/src/harness/index.ts"))}";
		const alive = new Map();
		createHook({
			init(id, type, _, resource) {
				if (!/Timeout|FSEVENT|STATWATCHER|PROCESS|WORKER/.test(type)) return;
				const { stack } = new Error();
				if (/packages.[\\w-]+.dist/.test(stack)) alive.set(id, type);
				else if (/leaks/.test(stack)) alive.set(id, type + " on purpose");
			},
			destroy: (id) => alive.delete(id),
		}).enable();
		Error.stackTraceLimit = 100;
		const pi = await startPi({ packages: [${JSON.stringify(REPO_ROOT)}], extensions: [function leaks() { setInterval(() => {}, 1000).unref(); }], files: ${JSON.stringify(FILES)}, model: { reasoning: true } });
		for (const { call, command } of ${JSON.stringify(PACKAGES)}) await (call ? pi.call(call) : pi.command(command));
		await pi.session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
		await pi.close();
		// A thread takes a moment to end. One that is left to its own timer would take half a minute.
		for (let tries = 0; tries < 200 && [...alive.values()].includes("WORKER"); tries++) await setTimeout(100);
		// A handle closes at the end of one turn of the event loop, and the hook hears of it in the next.
		await setImmediate();
		await setImmediate();
		console.log(JSON.stringify([...alive.values()]));`;
	return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { input: script, encoding: "utf8" }));
}

test("no timer, watcher or process outlives pi, not even one that would let it exit", () => {
	expect(leftAfterClosing()).toEqual(["Timeout on purpose"]);
});
