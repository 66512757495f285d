// pnpm train FILE.jsonl: rebuilds src/rating/built-in/weights.json from the real prompts in that file and the written ones
// here, and prints how the method does on repositories that it has not seen.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rateWithModel } from "../src/rating/built-in/model.ts";
import { fingerprintOf, fit } from "./fit.ts";
import { readPromptsInArgument, readWrittenPrompts, stop } from "./prompts.ts";
import { score } from "./score.ts";

const real = readPromptsInArgument("pnpm train");
const written = readWrittenPrompts();
const sources = new Set(real.map(({ source }) => source));
if (sources.size < 2) stop("Cross-validation needs prompts with at least two values of `source`. Nothing was written.");

// One person's prompts are much alike, so a random split would flatter the method.
const answered = [...sources].flatMap((heldOut) => {
	const model = fit(
		real.filter(({ source }) => source !== heldOut),
		written,
	);
	const held = real.filter(({ source }) => source === heldOut);
	return held.map((each) => ({ ...each, answer: rateWithModel(model, each.prompt) }));
});
const rows = [...sources].map((name) => [name, score(answered.filter(({ source }) => source === name))]);
console.log("Each source, rated by weights that were made without it:");
console.table({ ...Object.fromEntries(rows), all: score(answered) });

const { weights, scale } = fit(real, written);
const file = { fingerprint: fingerprintOf(written), scale, base64: Buffer.from(weights.buffer).toString("base64") };
writeFileSync(
	join(import.meta.dirname, "../src/rating/built-in/weights.json"),
	`${JSON.stringify(file, null, "\t")}\n`,
);
