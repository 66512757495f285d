import type { Pi } from "../harness/index.ts";
import { heading, showCommand } from "./show.ts";

const PROMPTS = [
	"rename getSession to findSession",
	"add a way to filter the list by date",
	"two processes sometimes corrupt the file when they write at once. find the root cause",
	"yes, do it",
];

export async function autoThinkingStep(pi: Pi): Promise<void> {
	heading("pi-auto-thinking");
	console.log("In a new conversation, the built-in classifier rates each prompt. The level that the model was sent:\n");
	await pi.restart("new");
	for (const prompt of PROMPTS) {
		await pi.run(prompt, ["Done."]);
		console.log(`  ${pi.levels.at(-1)?.padEnd(6)}  ${prompt}`);
	}
	await showCommand(pi, "/auto-thinking");
}
