import { contentText } from "@earendil-works/pi-ai";
import type { Pi, Turn } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { heading, quote } from "./show.ts";

const OTHER_WORK: Turn[] = Array(30).fill([["bash", { command: "echo ok" }]]);

export async function showFolding(pi: Pi, file: string): Promise<void> {
	heading("Folding, by pi-smart-reader");
	await pi.restart("new");
	const { text } = await pi.call(["read", { path: file }], "Read the whole file.");
	await pi.run("Now something else.", OTHER_WORK);
	await pi.run("Thanks.", ["Done."]);
	const now = contentText(pi.requests.at(-1)?.find(({ role }) => role === "toolResult")?.content ?? "");
	console.log(`In a new conversation the user asks for its text, and ${OTHER_WORK.length} turns go to other work.`);
	if (now === text) console.log("The read stays: it is not code, or folding it would not pay.");
	else {
		console.log(`The read is then folded, from ${countTokens(text)} tokens to ${countTokens(now)}. The model is sent:`);
		quote(now);
	}
}
