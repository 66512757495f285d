// pnpm bench:classifier FILE.jsonl: the built-in classifier on `{source, prompt, label}` lines, beside length alone.
import { classifyPrompt } from "../src/index.ts";
import { RATINGS, type Rating } from "../src/levels.ts";
import { type Labelled, readPromptsInArgument, readWrittenPrompts } from "./prompts.ts";
import { score } from "./score.ts";

/** The commonest label among the written prompts of about the same length. */
function byLength(training: Labelled[]): (prompt: string) => Rating {
	const sizeOf = (prompt: string) => Math.min(20, Math.round(2 * Math.log2(1 + prompt.length)));
	return (prompt) => {
		const alike = training.filter((each) => sizeOf(each.prompt) === sizeOf(prompt));
		const count = (label: Rating) => alike.filter((each) => each.label === label).length;
		return RATINGS.reduce((best, label) => (count(label) > count(best) ? label : best));
	};
}

const lines = readPromptsInArgument("pnpm bench:classifier");
const classifiers = { "built-in": classifyPrompt, "length alone": byLength(readWrittenPrompts()) };
const rows = ["real", "written"].flatMap((set) => {
	const own = lines.filter(({ source }) => source.startsWith("written") === (set === "written"));
	return Object.entries(classifiers).map(([name, ratePrompt]) => [
		`${set}, ${name}`,
		score(own.map((each) => ({ ...each, answer: ratePrompt(each.prompt) }))),
	]);
});
console.table(Object.fromEntries(rows));

const times = [...lines.map(({ prompt }) => prompt), "a pasted log line\n".repeat(120_000)].map((prompt) => {
	const start = performance.now();
	classifyPrompt(prompt);
	return performance.now() - start;
});
const [paste = 0, p99 = 0] = [times.at(-1), times.toSorted((a, b) => a - b)[Math.floor(0.99 * times.length)]];
console.log(`p99: ${p99.toFixed(2)} ms. A 2 MB paste: ${paste.toFixed(2)} ms.`);
