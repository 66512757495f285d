// The tour: the real pi with every package loaded, driven by a scripted model, on a copy of a real file.
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { getPackageDir, VERSION } from "@earendil-works/pi-coding-agent";
import { messageOf, printable } from "@pi-lean/core/text";
import { typedArguments } from "../command-line.ts";
import { type Pi, REPO_ROOT, startPi } from "../harness/index.ts";
import { autoThinkingStep } from "./auto-thinking.ts";
import { bulkReadStep } from "./bulk-read.ts";
import { showFolding } from "./folding.ts";
import { heading, showCommand } from "./show.ts";
import { smartReaderStep } from "./smart-reader.ts";
import { xrayStep } from "./xray.ts";

const STEPS = [smartReaderStep, bulkReadStep, xrayStep, toolStatsStep, autoThinkingStep, showFolding];
const SAMPLE_FILE = "dist/core/session-manager.js";

async function toolStatsStep(pi: Pi): Promise<void> {
	heading("pi-tool-stats");
	console.log("It has recorded the calls above. Advice on what to prune takes 14 days and 10 conversations.");
	await showCommand(pi, "/tool-stats 7");
}

async function tour(given: string | undefined): Promise<void> {
	const source = given ? resolve(process.env.PI_LEAN_CALLER_CWD ?? ".", given) : join(getPackageDir(), SAMPLE_FILE);
	const file = basename(source);
	using pi = await startPi({
		packages: [REPO_ROOT],
		files: { [file]: readFileSync(source) },
		contextWindow: 200_000,
		model: { reasoning: true, thinkingLevelMap: { xhigh: "xhigh" }, compat: { supportsMidConvoEffort: true } },
	});
	console.log(`pi-lean tour: the real pi ${VERSION} in a scratch folder, with a SCRIPTED MODEL.`);
	console.log("No AI takes part and nothing leaves this machine. The calls are scripted; the results are real.");
	console.log(
		`File: a copy of ${given ? printable(given) : `pi's own ${SAMPLE_FILE}`}. Tokens are counted with o200k.`,
	);
	for (const step of STEPS) await step(pi, file);
}

await tour(typedArguments()[0]).catch((error: unknown) => {
	console.error(`The tour stopped: ${printable(messageOf(error))}`);
	process.exitCode = 1;
});
