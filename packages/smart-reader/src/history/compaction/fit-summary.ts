// Our own compaction keeps far more than pi's summaries do. After a change to a model with a smaller window, the result
// may not fit, and pi would find nothing to compact. Such a request gets only the start and the end of the summary.
import { CHARS_PER_TOKEN, charsThatFit } from "@pi-lean/core/cost";
import type { Window } from "@pi-lean/core/cost/model";
import {
	type AgentMessage,
	isOwnCompaction,
	latestCompactionDetails,
	RECALL_TOOL,
	summaryIndexIn,
} from "@pi-lean/core/session";
import { cutText } from "@pi-lean/core/text";
import type { FoldedRequest } from "../planning/plan-fold.ts";
import { estimateOfAll } from "../planning/sizes.ts";

/** The share of the window that our compaction may fill at the end of a run, or after it is shortened. */
export const MAX_RECORD_SHARE = 0.25;
/** In a small window, a compaction may always fill this share. */
const ALWAYS_FITTING_SHARE = 0.5;

/** How many characters our compaction may keep, so that enough room follows for pi to be able to compact again. */
export const roomForRecord = ({ size, limit, keeps }: Window): number =>
	charsThatFit(Math.max(size * ALWAYS_FITTING_SHARE, limit - keeps));

export function withoutMiddle(text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const gap = `\n[the middle is left out, to fit the window. ${RECALL_TOOL} searches it]\n`;
	const room = Math.max(0, maxChars - gap.length);
	const head = cutText(text, Math.floor(room / 3));
	return head + gap + text.slice(text.length - (room - head.length)).toWellFormed();
}

export function fittedToWindow(
	{ conversation, matched, messages, carried }: FoldedRequest,
	window: Window,
): AgentMessage[] {
	const summaryIndex = summaryIndexIn(matched, conversation);
	const summary = matched[summaryIndex]?.message;
	if (!isOwnCompaction(latestCompactionDetails(conversation)) || summary?.role !== "compactionSummary") return messages;
	const summaryMessages = carried ?? [summary];
	if (estimateOfAll(summaryMessages) * CHARS_PER_TOKEN <= roomForRecord(window)) return messages;
	const shortened = withoutMiddle(summary.summary, charsThatFit(window.size * MAX_RECORD_SHARE));
	return messages.toSpliced(summaryIndex, summaryMessages.length, { ...summary, summary: shortened });
}
