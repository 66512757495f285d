// The built packages in pi's own command: on screen, and in the modes without one.
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, openRpc, openTerminal, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { FILES } from "./packages.ts";

const CTRL_O = "\u000f";

test("smart-reader's results are one line with the saving, and expand to harmless text", async () => {
	const scratch = createScratch({
		...FILES,
		"odd.js": 'function odd() {\n  return "\u001b[2J\t語";\n}\n',
		"plain.txt": "plain words\n",
	});
	const turns = [
		[
			["read", { path: "long.py" }],
			["smart_read", { path: "odd.js", symbol: "odd" }],
			["smart_read", { path: "odd.js", symbol: "even" }],
			["read", { path: "plain.txt" }],
		],
		"All read.",
	];
	const terminal = openTerminal(scratch, ["-e", REPO_ROOT, "Look."], { turns, rows: 200 });
	const collapsed = await terminal.waitFor("All read.");
	expect(collapsed).toMatch(
		/read long.py *\n *outline of 480 lines · ~[\d,]+ → \d+ tokens \(\d+% saved\) .*to expand *\n *\n/,
	);
	expect(collapsed).toMatch(/smart_read odd.js odd *\n *3 of 3 lines · /);
	expect(collapsed).toContain('No symbol "even" in odd.js');
	expect(collapsed).not.toContain("def step0");
	const expanded = await terminal.press(CTRL_O, "plain words");
	expect(expanded).toContain("1-12 def step0(value)");
	expect(expanded).toContain(String.raw`return "\u001b[2J   語";`);
});

test("bulk_read's result is a list of files, and expands to the text", async () => {
	const scratch = createScratch({ ...FILES, "語.txt": "plain\u001b[2J words\n" });
	const turns = [[["bulk_read", { paths: ["語.txt", "long.py", "gone.txt"] }]], "All read."];
	const terminal = openTerminal(scratch, ["-e", REPO_ROOT, "Look."], { turns, cols: 40, rows: 200 });
	const collapsed = await terminal.waitFor("All read.");
	expect(collapsed).toMatch(
		/bulk_read 3 paths\s+語.txt · 1 line\s+long.py · outline of 480 lines\s+gone.txt · no such file\s+\S+ to expand/,
	);
	expect(collapsed).not.toContain("def step0");
	expect(await terminal.press(CTRL_O, "1-12 def step0(value)")).toContain(String.raw`1|plain\u001b[2J words`);
});

test("a command answers as text over RPC, and on stderr in print mode", async () => {
	const scratch = createScratch();
	const rpc = await openRpc(scratch, ["-e", REPO_ROOT], []);
	expect(await rpc.command("/smart-reader threshold 120")).toBe(
		`Threshold: 120 lines, saved in ${join(scratch.agentDir, "pi-smart-reader/config.json")}.`,
	);
	const { stderr } = await runPi(scratch, ["-e", REPO_ROOT, "-p", "/smart-reader status"], { turns: [] });
	expect(stderr).toContain("Threshold: 120 lines");
});

test.for(["press", "async press"])("an error in a view's %s closes the view, and pi goes on", async (method) => {
	const scratch = createScratch({
		"failing.ts": `
			import { openScreen } from ${JSON.stringify(join(REPO_ROOT, "shared/src/ui/screen.ts"))};
			const view = { render: () => ["The view is open."], ${method}() { throw new Error("the key failed"); } };
			export default (pi) => pi.registerCommand("view", { handler: (_args, ctx) => openScreen(ctx, () => view) });`,
	});
	const terminal = openTerminal(scratch, ["-e", "./failing.ts", "Hello."], { turns: ["Ready.", "Still here."] });
	await terminal.waitFor("Ready.");
	await terminal.press("/view\r", "The view is open.");
	expect(await terminal.press("x", "the key failed")).not.toContain("The view is open.");
	await terminal.press("Again.\r", "Still here.");
});
