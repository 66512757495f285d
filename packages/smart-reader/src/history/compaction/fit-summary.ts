// Our own compaction keeps far more than pi's summaries do. After a change to a model with a smaller window, the result
// may not fit, and pi would find nothing to compact. Such a request gets only the start and the end of the summary.
import { CHARS_PER_TOKEN, charsThatFit } from "@pi-lean/core/cost";
import {
	type AgentMessage,
	type Conversation,
	isRecordCompaction,
	latestCompactionDetails,
	RECALL_TOOL,
} from "@pi-lean/core/session";
import { cutText } from "@pi-lean/core/text";
import { estimateOfAll } from "../planning/sizes.ts";
import { carriedTurns } from "../record/lay-out.ts";

/** The share of the window that our compaction may fill when it is made, or after it is shortened. */
export const MAX_RECORD_SHARE = 0.25;
/** The share is larger inside a run, where a record that does not fit cannot go to pi's summariser instead. */
export const MAX_RECORD_SHARE_INSIDE_RUN = 0.45;
/** A compaction is shortened only once it fills this share of the window, as after a change of model. */
const TOO_LARGE_SHARE = 0.5;

export function withoutMiddle(text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const gap = `\n[the middle is left out, to fit the window. ${RECALL_TOOL} searches it]\n`;
	const room = Math.max(0, maxChars - gap.length);
	const head = cutText(text, Math.floor(room / 3));
	return head + gap + text.slice(text.length - (room - head.length)).toWellFormed();
}

export function fittedToWindow(conversation: Conversation, messages: AgentMessage[], window: number): AgentMessage[] {
	const at = messages.findIndex(({ role }) => role === "compactionSummary");
	const summary = messages[at];
	if (!isRecordCompaction(latestCompactionDetails(conversation)) || summary?.role !== "compactionSummary")
		return messages;
	const fits = (kept: AgentMessage[]) =>
		estimateOfAll(kept) * CHARS_PER_TOKEN <= charsThatFit(window * TOO_LARGE_SHARE);
	// If everything from the summary on fits, so does the compaction. Most requests need only this check.
	if (fits(messages.slice(at))) return messages;
	const end = at + 1 + carriedTurns(conversation).length;
	if (fits(messages.slice(at, end))) return messages;
	const shortened = { ...summary, summary: withoutMiddle(summary.summary, charsThatFit(window * MAX_RECORD_SHARE)) };
	return [...messages.slice(0, at), shortened, ...messages.slice(end)];
}
