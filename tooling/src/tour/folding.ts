import type { Message } from "@earendil-works/pi-ai";
import { textsOf } from "@pi-lean/core/cost/simulation";
import { formatCount, textOf } from "@pi-lean/core/text";
import { type Pi, printedCalls, type Turn } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { heading, quote, showCall, showCommand } from "./show.ts";

const OTHER_WORK: Turn[] = Array.from({ length: 24 }, (_, step) => [["bash", { command: `echo step ${step + 1}` }]]);

const sizeOf = (request: Message[] = []): number => countTokens(request.flatMap(textsOf).join("\n"));

export async function showFolding(pi: Pi, file: string): Promise<void> {
	heading("Folding and recall, by pi-smart-reader");
	await pi.restart("new");
	const firstRequest = pi.requests.length;
	const firstNotice = pi.notices.length;
	await pi.run("Read the whole file, then do the steps.", [[["read", { path: file }]], ...OTHER_WORK]);
	console.log(
		`In a new conversation the model reads the file's text, and ${OTHER_WORK.length} turns go to other work.`,
	);
	const notice = pi.notices.slice(firstNotice).find(({ text }) => text.startsWith("smart-reader"));
	if (notice) quote(notice.text);
	else {
		console.log("A fold would not pay yet, so it is asked for.");
		await showCommand(pi, "/smart-reader fold");
	}
	const before = Math.max(...pi.requests.slice(firstRequest).map(sizeOf));
	await pi.run("Thanks.", ["Done."]);
	const request = pi.requests.at(-1);
	const record = textOf(request?.find(({ role }) => role === "toolResult")?.content ?? "");
	const [recall] = printedCalls(record);
	if (!recall) return;
	console.log(
		`\nThe messages went from ${formatCount(before)} tokens to ${formatCount(sizeOf(request))}. They now start with:`,
	);
	quote(record);
	await showCall(pi, "Any call comes back exactly as it was, and nothing runs again.", [recall[0], { id: "1" }]);
}
