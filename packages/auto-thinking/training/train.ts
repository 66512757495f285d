// pnpm train FILE.jsonl: rebuilds the weights in src/rating/built-in from the real prompts in that file and the written
// ones here, and prints how the method does on prompts that it has not seen.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { classifyWith } from "../src/rating/built-in/classify-with.ts";
import { isRisky } from "../src/work-kinds.ts";
import { fingerprintOf, fit } from "./fit.ts";
import { type Labelled, readPromptsInArgument, readWrittenPrompts, stop, withKnownKinds } from "./prompts.ts";
import { score, spreadOf } from "./score.ts";
import { kindTrainingSet, ratingTrainingSet } from "./training-sets.ts";

/** The written prompts that are cross-validated too. */
const WRITTEN_SETS: Record<string, (each: Labelled) => boolean> = {
	risky: ({ source, kind }) => source === "stakes" && isRisky(kind),
	"look-alike": ({ source, label }) => source === "stakes" && label !== "high",
	symptom: ({ source, kind }) => source === "symptoms" && isRisky(kind),
	fault: ({ source }) => source === "faults",
	order: ({ source }) => source === "orders",
	approval: ({ source, label }) => label === "keep" && source !== "conversations" && source !== "answers",
};

const real = withKnownKinds(readPromptsInArgument("pnpm train"));
const written = readWrittenPrompts();
const sources = [...new Set(real.map(({ source }) => source))];
if (sources.length < 2)
	stop("Cross-validation needs prompts with at least two values of `source`. Nothing was written.");

// One person's prompts are much alike, so real prompts are split by source: a random split would flatter the method.
const validated = written.filter((each) => Object.values(WRITTEN_SETS).some((isInSet) => isInSet(each)));
const answered = sources.flatMap((source, fold) => {
	const leftOut = new Set([
		...real.filter((each) => each.source === source),
		...validated.filter((_, index) => index % sources.length === fold),
	]);
	const otherReal = real.filter((each) => !leftOut.has(each));
	const otherWritten = written.filter((each) => !leftOut.has(each));
	const models = {
		rating: fit(ratingTrainingSet(otherReal, otherWritten)),
		kind: fit(kindTrainingSet(otherReal, otherWritten)),
	};
	return [...leftOut].map((each) => ({ ...each, answer: classifyWith(models, each.prompt).rating }));
});

const answeredReal = answered.filter(({ source }) => sources.includes(source));
const sourceRows = sources.map((name) => [name, score(answeredReal.filter(({ source }) => source === name))]);
console.log("Each source, rated by weights that were made without it:");
console.table({ ...Object.fromEntries(sourceRows), all: score(answeredReal) });
const setRows = Object.entries(WRITTEN_SETS).map(([name, isInSet]) => [
	name,
	spreadOf(answered.filter((each) => !sources.includes(each.source) && isInSet(each)).map(({ answer }) => answer)),
]);
console.log("Written prompts, each rated by weights that were made without it:");
console.table(Object.fromEntries(setRows));

for (const [name, trainingSetOf] of Object.entries({ rating: ratingTrainingSet, kind: kindTrainingSet })) {
	const { weights, scale } = fit(trainingSetOf(real, written));
	// The real prompts are left out of the fingerprint, since the test that checks it does not have them.
	const fingerprint = fingerprintOf(trainingSetOf([], written));
	const file = { fingerprint, scale, base64: deflateSync(weights).toString("base64") };
	const path = join(import.meta.dirname, `../src/rating/built-in/${name}-weights.json`);
	writeFileSync(path, `${JSON.stringify(file, null, "\t")}\n`);
}
