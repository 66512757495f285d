// pnpm train: rebuilds src/builtin/weights.json, and prints how the method does on prompts that it has not seen.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rateWithModel } from "../src/classifier/model.ts";
import { fit, shuffled } from "./fit.ts";
import { readPrompts } from "./prompts.ts";
import { score } from "./score.ts";

const FOLDS = 5;

const prompts = readPrompts();
const { weights, scale } = fit(prompts);
const file = { scale, base64: Buffer.from(weights.buffer).toString("base64") };
writeFileSync(join(import.meta.dirname, "../src/classifier/weights.json"), `${JSON.stringify(file, null, "\t")}\n`);

const mixed = shuffled(prompts, FOLDS);
const answered = Array.from({ length: FOLDS }, (_, fold) => {
	const model = fit(mixed.filter((_prompt, index) => index % FOLDS !== fold));
	const held = mixed.filter((_prompt, index) => index % FOLDS === fold);
	return held.map((each) => ({ ...each, answer: rateWithModel(model, each.prompt) }));
});
console.table({ [`${FOLDS}-fold cross-validation`]: score(answered.flat()) });
