import { type FoldedRequest, foldedRequest } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";

/** Asks pi-smart-reader for the messages as they are sent after folds. Undefined without that package or any fold. */
export async function askForFolds({ pi, ctx }: Host): Promise<FoldedRequest | undefined> {
	const answers: Promise<FoldedRequest | undefined>[] = [];
	foldedRequest.emit(pi.events, { ctx, respond: (answer) => answers.push(answer) });
	const answer = await Promise.any(answers).catch(() => undefined);
	return Array.isArray(answer?.messages) ? answer : undefined;
}
