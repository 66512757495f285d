// Asks pi-smart-reader to fold or pin single calls.
import { type CallMark, callMarks, MarkedCalls } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";
import { checkedAs } from "@pi-lean/core/text";

/** Sets the marks, and returns all marked calls. Undefined without pi-smart-reader. Rejects if a mark is refused. */
export async function markCalls({ pi, ctx }: Host, marks: CallMark[]): Promise<MarkedCalls | undefined> {
	const answers: Promise<unknown>[] = [];
	callMarks.emit(pi.events, { ctx, marks, respond: (answer) => answers.push(answer) });
	return answers.length > 0 ? checkedAs(MarkedCalls, await Promise.race(answers), "the marked calls") : undefined;
}
