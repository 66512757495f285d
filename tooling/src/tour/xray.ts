import { join } from "node:path";
import { getCurrentSystemPrompt } from "@earendil-works/pi-ai";
import { formatCount } from "@pi-lean/core/text";
import type { Pi } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { heading, showCommand } from "./show.ts";

const DESCRIPTION =
	"Creates, edits and converts slide decks. Use it when the user mentions slides, a deck, a talk or a .pptx file, " +
	"asks for speaker notes, or wants a document turned into a presentation.";

export async function xrayStep(pi: Pi): Promise<void> {
	heading("pi-xray");
	console.log("The tour adds one skill to the scratch agent folder. In pi's TUI, /xray opens a view of the same rows.");
	console.log("These figures are pi's own, and the scripted model counts four characters as a token.");
	const skill = `---\nname: slides\ndescription: ${DESCRIPTION}\n---\n`;
	pi.write({ [join(pi.agentDir, "skills/slides/SKILL.md")]: skill });
	await pi.session.reload();
	async function showRequest(): Promise<void> {
		await pi.run("Carry on.", ["Done."]);
		const prompt = getCurrentSystemPrompt(pi.requests.at(-1) ?? []);
		const listed = prompt.includes("<name>slides</name>") ? "with" : "without";
		console.log(
			`\nthe model was sent a prompt of ${formatCount(countTokens(prompt))} o200k tokens, ${listed} the skill`,
		);
	}
	await showRequest();
	await showCommand(pi, "/xray");
	await showCommand(pi, "/xray off skill slides");
	await showRequest();
}
