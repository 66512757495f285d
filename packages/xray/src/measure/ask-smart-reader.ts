// What xray asks of pi-smart-reader, which may not be installed.
import { type CallMark, callMarks, FoldedRequest, firstAnswer, foldedRequest, MarkedCalls } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";
import { checkedAs, parsedAs } from "@pi-lean/core/text";

/** The messages as they are sent after folds. Undefined without pi-smart-reader or any fold. */
export async function askForFolds({ pi, ctx }: Host): Promise<FoldedRequest | undefined> {
	return parsedAs(FoldedRequest, await firstAnswer(foldedRequest.ask(pi.events, { ctx })));
}

/** Sets the marks, and returns all marked calls. Undefined without pi-smart-reader. Rejects if a mark is refused. */
export async function markCalls({ pi, ctx }: Host, marks: CallMark[]): Promise<MarkedCalls | undefined> {
	const [answer] = callMarks.ask(pi.events, { ctx, marks });
	return answer && checkedAs(MarkedCalls, await answer, "the marked calls");
}
