// Folding and pinning single calls, which pi-smart-reader does.
import { type CallMark, callMarks, MarkedCalls } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";
import { checkedAs } from "@pi-lean/core/text";

/** Sets the marks, and returns how all calls now stand. Nothing without that package. Rejects if it refuses a mark. */
export async function markCalls({ pi, ctx }: Host, marks: CallMark[]): Promise<MarkedCalls | undefined> {
	const answers: Promise<unknown>[] = [];
	callMarks.emit(pi.events, { ctx, marks, respond: (answer) => answers.push(answer) });
	return answers.length > 0 ? checkedAs(MarkedCalls, await Promise.race(answers), "the marked calls") : undefined;
}
