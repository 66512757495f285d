// pi copies the whole stored history for each request, folded or not. So a very long run must be compacted before it
// ends, or its memory and its time for each request grow without end.
import type { ExtensionContext, TurnEndEvent } from "@earendil-works/pi-coding-agent";
import { windowOf } from "@pi-lean/core/cost/model";
import { conversationOf } from "@pi-lean/core/session";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";
import { COMPACTING, type History } from "../state.ts";
import { isHistoryTooLong, recordAsSummary, tellOfCompaction } from "./compact.ts";
import { roomForRecord } from "./fit-summary.ts";

/** The result for `turn_end`: the event's entries, plus a compaction. Undefined if none can be made. */
function withCompaction({ entries, outcome, toolResults }: TurnEndEvent, ctx: ExtensionContext, history: History) {
	const runGoesOn = outcome === "completed" && toolResults.length > 0;
	if (!runGoesOn || entries.some(({ type }) => type === "compaction")) return undefined;
	if (mustWaitForRunToEnd(conversationOf(ctx.sessionManager), ctx.model)) return undefined;
	// pi's summariser cannot be started from here, so the record may be larger than at the end of a run.
	const compaction = recordAsSummary(history.pi, ctx, roomForRecord(windowOf(history.pi, ctx)));
	return compaction && { entries: [...entries, { type: "compaction" as const, ...compaction }] };
}

/**
 * Call this after a fold, when few messages follow the record and a compaction causes the smallest cache miss. Any
 * `turn_end` handler stops pi's cache warming, so this handler is removed after one turn.
 */
export function compactAfterThisTurn(ctx: ExtensionContext, history: History): void {
	if (!isHistoryTooLong(ctx, history)) return;
	const { pi, failures } = history;
	const stopListening = pi.on("turn_end", (event, ctx) => {
		stopListening();
		return failures.passively(COMPACTING, ctx, async () => {
			const result = withCompaction(event, ctx, history);
			if (result) tellAtNextTurn(history);
			return result;
		});
	});
}

/** pi draws the conversation anew after a compaction, which would wipe out a notice that came before. */
function tellAtNextTurn({ pi }: History): void {
	const stopListening = pi.on("turn_start", (_event, ctx) => {
		stopListening();
		tellOfCompaction(ctx);
	});
}
