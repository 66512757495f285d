// What keeps the tests that start a process steady on a busy machine.
import { expect, test } from "vitest";
import { createScratch, openRpc, openTerminal } from "../src/harness/vitest.ts";

const [BEGIN_FRAME, END_FRAME] = ["\u001b[?2026h", "\u001b[?2026l"];
const status = (state) => `\u001b]7501;state=${state}:app=pi\u001b\\`;

/** A program that stalls between two writes, for far longer than the harness takes to look. */
function stalling(first, second) {
	const write = (text) => `process.stdout.write(${JSON.stringify(text)})`;
	const scratch = createScratch({
		"stall.js": `${write(first)}; setTimeout(() => ${write(second)}, 500); process.stdin.resume();`,
	});
	return openTerminal(scratch, [], { program: "stall.js" });
}

// Windows' pseudo-console draws the screen itself, and may not keep these sequences in their place among the text.
const testUnlessWindows = test.skipIf(process.platform === "win32");

testUnlessWindows("a frame is not read until it is whole", async () => {
	expect(await stalling(`${BEGIN_FRAME}top`, ` bottom${END_FRAME}`).waitFor("top")).toContain("top bottom");
});

testUnlessWindows("the screen is not read while pi is working", async () => {
	const terminal = stalling(`${status("working")}reply`, ` ended${status("done")}`);
	expect(await terminal.waitFor("reply")).toContain("reply ended");
});

test("a key's effect must not be on the screen before the key", async () => {
	const terminal = stalling("ready", "");
	await terminal.waitFor("ready");
	await expect(terminal.press("x", "ready")).rejects.toThrow('showed ready before "x" was typed');
});

test("over RPC, a refusal and an exit are errors, and not endless waits", async () => {
	const quits = 'export default (pi) => pi.registerCommand("die", { handler: () => process.exit(3) });';
	const rpc = await openRpc(createScratch({ "quits.ts": quits }), ["-e", "quits.ts"], []);
	await expect(rpc.send({ type: "set_model", provider: "no", modelId: "such" })).rejects.toThrow(
		"pi refused set_model",
	);
	await expect(rpc.command("/die")).rejects.toThrow("pi exited with 3");
});
