import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, REPO_ROOT, startPi } from "../src/harness/vitest.ts";

test("/reload runs the new code after a rebuild, also where it is imported on first use", async () => {
	const manifest = { name: "pi-probe", type: "module", pi: { extensions: ["./dist/pi-probe.ts"] } };
	const probe = createScratch({
		"package.json": JSON.stringify(manifest),
		"src/extension.ts": `export default (pi) => pi.registerCommand("probe", {
			handler: async (_, ctx) => ctx.ui.notify((await import("./word.ts")).word),
		});`,
	});
	function buildWith(word) {
		probe.write({ "src/word.ts": `export const word = "${word}";` });
		execFileSync(process.execPath, [join(REPO_ROOT, "tooling/src/build/build.ts")], { cwd: probe.cwd });
	}
	buildWith("old");
	const pi = await startPi({ packages: [probe.cwd] });
	expect(await pi.command("/probe")).toMatchObject([{ text: "old" }]);
	buildWith("new");
	await pi.session.reload();
	expect(await pi.command("/probe")).toMatchObject([{ text: "new" }]);
});
