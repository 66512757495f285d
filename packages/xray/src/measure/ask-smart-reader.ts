// What xray asks of pi-smart-reader, which may not be installed.
import { type CallMark, callMarks, type FoldedRequest, foldedRequest, MarkedCalls } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";
import { checkedAs } from "@pi-lean/core/text";

/** The messages as they are sent after folds. Undefined without pi-smart-reader or any fold. */
export async function askForFolds({ pi, ctx }: Host): Promise<FoldedRequest | undefined> {
	const answers: Promise<FoldedRequest | undefined>[] = [];
	foldedRequest.emit(pi.events, { ctx, respond: (answer) => answers.push(answer) });
	const answer = await Promise.any(answers).catch(() => undefined);
	return Array.isArray(answer?.messages) ? answer : undefined;
}

/** Sets the marks, and returns all marked calls. Undefined without pi-smart-reader. Rejects if a mark is refused. */
export async function markCalls({ pi, ctx }: Host, marks: CallMark[]): Promise<MarkedCalls | undefined> {
	const answers: Promise<unknown>[] = [];
	callMarks.emit(pi.events, { ctx, marks, respond: (answer) => answers.push(answer) });
	return answers.length > 0 ? checkedAs(MarkedCalls, await Promise.race(answers), "the marked calls") : undefined;
}
