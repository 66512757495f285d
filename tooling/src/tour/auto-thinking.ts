import type { Pi, Turn } from "../harness/index.ts";
import { heading, showCommand } from "./show.ts";

const PROPOSAL =
	"Done. I also saw that two processes can corrupt the file when they write at once. I could look for the root cause, " +
	"and redesign the locking. Shall I?";
const FAILING: Turn = [["bash", { command: "sh build.sh" }]];
const ATTEMPTED_FIX: Turn = [["write", { path: "build.env", content: "TARGET=node\n" }]];

/** Each prompt, and the model's replies to it. */
const RUNS: [prompt: string, turns: Turn[]][] = [
	["add a way to filter the list by date", ["Done."]],
	["rename getSession to findSession", [PROPOSAL]],
	["yes, do it", ["Done."]],
	["still broken, run it again", ["Done."]],
	["fix the typo in SECURITY.md", ["Done."]],
	["there's a security hole in auth, fix it", ["Done."]],
	["commit and push", ["Done."]],
	["bump the version. ultrathink", ["Done."]],
	["run the build", [FAILING, ATTEMPTED_FIX, FAILING, "I will try another way."]],
];

export async function autoThinkingStep(pi: Pi): Promise<void> {
	heading("pi-auto-thinking");
	console.log(
		"In a new conversation, the built-in classifier rates each prompt. The levels that the model was sent:\n",
	);
	await pi.restart("new");
	for (const [prompt, turns] of RUNS) {
		const from = pi.levels.length;
		await pi.run(prompt, turns);
		console.log(`  ${[...new Set(pi.levels.slice(from))].join(" → ").padEnd(12)}  ${prompt}`);
		if (turns.includes(PROPOSAL)) console.log(`  ${"".padEnd(12)}    The reply: ${PROPOSAL}`);
	}
	console.log(`\nThe footer: ${pi.footer.get("pi-lean")}`);
	await showCommand(pi, "/auto-thinking");
}
