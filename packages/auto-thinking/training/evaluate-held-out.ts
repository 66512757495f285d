// pnpm bench:stakes: the built-in classifier on the prompts in held-out/. It prints only totals, so that no single
// prompt of these can guide a change.
import { classifyPrompt } from "../src/index.ts";
import { readPromptFile } from "./prompts.ts";
import { spreadOf } from "./score.ts";

const SETS = ["risky", "look-alike", "fault", "order"];

const rows = SETS.flatMap((name) => {
	const prompts = readPromptFile(`held-out/${name}.txt`);
	const english = prompts.filter(({ section }) => section === "en");
	const spreadAmong = (some: typeof prompts) => spreadOf(some.map(({ prompt }) => classifyPrompt(prompt)));
	return [
		[name, spreadAmong(prompts)],
		[`${name}, in English`, spreadAmong(english)],
	];
});
console.table(Object.fromEntries(rows));
