import { type FoldedRequest, foldedRequest } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";

/** What pi-smart-reader's folds leave of the context. Nothing without that package, or without folds. */
export async function askForFolds({ pi, ctx }: Host): Promise<FoldedRequest | undefined> {
	const answers: Promise<FoldedRequest | undefined>[] = [];
	foldedRequest.emit(pi.events, { ctx, respond: (answer) => answers.push(answer) });
	const answer = await Promise.any(answers).catch(() => undefined);
	return Array.isArray(answer?.messages) ? answer : undefined;
}
