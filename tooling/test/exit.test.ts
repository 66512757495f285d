import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { REPO_ROOT } from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "./packages.ts";

/** The timers, watchers and processes that are left in a process once pi has done every package's job and closed. */
function leftAfter(extension) {
	const script = `
		import { createHook } from "node:async_hooks";
		import { setImmediate, setTimeout } from "node:timers/promises";
		import { startPi } from "${pathToFileURL(join(REPO_ROOT, "tooling/src/harness/index.ts"))}";
		const alive = new Map();
		createHook({
			init(id, type, _, resource) {
				if (/Timeout|FSEVENT|STATWATCHER|PROCESS|WORKER/.test(type) && /packages.[\\w-]+.dist|leaks/.test(new Error().stack)) alive.set(id, type);
			},
			destroy: (id) => alive.delete(id),
		}).enable();
		Error.stackTraceLimit = 100;
		const pi = await startPi({ packages: [${JSON.stringify(REPO_ROOT)}], extensions: [${extension}], files: ${JSON.stringify(FILES)}, model: { reasoning: true } });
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
	expect(leftAfter("")).toEqual([]);
	expect(leftAfter("function leaks() { setInterval(() => {}, 1000).unref(); }")).toEqual(["Timeout"]);
});
