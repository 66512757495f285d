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
// The first rating is slower, because it compiles the patterns.
const firstTime = timeOf("add a way to filter the list by date");
const classifiers = { "built-in": classifyPrompt, "length alone": byLength(readWrittenPrompts()) };
const rows = ["real", "written"].flatMap((set) => {
	const own = lines.filter(({ source }) => source.startsWith("written") === (set === "written"));
	return Object.entries(classifiers).map(([name, ratePrompt]) => [
		`${set}, ${name}`,
		score(own.map((each) => ({ ...each, answer: ratePrompt(each.prompt) }))),
	]);
});
console.table(Object.fromEntries(rows));

function timeOf(prompt: string): number {
	const start = performance.now();
	classifyPrompt(prompt);
	return performance.now() - start;
}
function timeAt(share: number, prompts: string[]): string {
	const times = prompts.map(timeOf).sort((a, b) => a - b);
	return `${(times[Math.floor(share * times.length)] ?? 0).toFixed(2)} ms`;
}
const prompts = lines.map(({ prompt }) => prompt);
const paste = "a pasted log line\n".repeat(120_000);
console.log(
	`The first rating: ${firstTime.toFixed(2)} ms. Median: ${timeAt(0.5, prompts)}. p99: ${timeAt(0.99, prompts)}.`,
);
console.log(`A 2 MB paste: ${timeAt(0.5, Array(5).fill(paste))}.`);
