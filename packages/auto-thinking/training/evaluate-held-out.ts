// pnpm bench:stakes: the built-in classifier on the prompts in held-out/. It prints only totals, so that no single
// prompt of these can guide a change.
import { classifyPrompt } from "../src/index.ts";
import { HELD_OUT_SETS, readPromptFile } from "./prompts.ts";
import { spreadOf } from "./score.ts";

const rows = HELD_OUT_SETS.map((name) => [
	name,
	spreadOf(readPromptFile(`held-out/${name}.txt`).map(({ prompt }) => classifyPrompt(prompt))),
]);
console.table(Object.fromEntries(rows));
