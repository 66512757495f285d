import type { Message } from "@earendil-works/pi-ai";
import { textsOf } from "@pi-lean/core/cost/simulation";
import { formatCount, textOf } from "@pi-lean/core/text";
import { type Pi, printedCalls, type Turn } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { heading, quote, showCall } from "./show.ts";

const OTHER_WORK: Turn[] = Array.from({ length: 24 }, (_, step) => [["bash", { command: `echo step ${step + 1}` }]]);

const sizeOf = (request: Message[] = []): number => countTokens(request.flatMap(textsOf).join("\n"));

/**
 * In a new conversation, the model reads the file's text and goes on to other work, until that read is folded.
 * Returns the notice, if the fold came by itself, the record that the model then gets, and the tokens of the messages.
 */
export async function runUntilFolded(pi: Pi, file: string) {
	await pi.restart("new");
	const firstRequest = pi.requests.length;
	const firstNotice = pi.notices.length;
	await pi.run("Read the whole file, then do the steps.", [[["read", { path: file }]], ...OTHER_WORK]);
	const notice = pi.notices.slice(firstNotice).find(({ text }) => text.startsWith("smart-reader"));
	if (!notice) await pi.command("/smart-reader fold");
	const before = Math.max(...pi.requests.slice(firstRequest).map(sizeOf));
	await pi.run("Thanks.", ["Done."]);
	const request = pi.requests.at(-1);
	const record = textOf(request?.find(({ role }) => role === "toolResult")?.content ?? "");
	return { notice, record, before, after: sizeOf(request) };
}

export async function showFolding(pi: Pi, file: string): Promise<void> {
	heading("Folding and recall, by pi-smart-reader");
	const { notice, record, before, after } = await runUntilFolded(pi, file);
	console.log(
		`In a new conversation the model reads the file's text, and ${OTHER_WORK.length} turns go to other work.`,
	);
	if (notice) quote(notice.text);
	else console.log("A fold would not pay yet, so the user types /smart-reader fold.");
	const [recall] = printedCalls(record);
	if (!recall) return;
	console.log(`\nThe messages went from ${formatCount(before)} tokens to ${formatCount(after)}. They now start with:`);
	quote(record);
	await showCall(pi, "Any call comes back exactly as it was, and nothing runs again.", [recall[0], { id: "1" }]);
}
