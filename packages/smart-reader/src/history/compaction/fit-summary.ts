// Our own compaction keeps far more than pi's summaries do. After a change to a model with a smaller window that may not
// fit, and pi would find nothing to compact. So such a request gets the start and the end of the summary alone.
import { CHARS_PER_TOKEN, charsThatFit } from "@pi-lean/core/cost";
import { type AgentMessage, type Conversation, isRecordCompaction, RECALL_TOOL } from "@pi-lean/core/session";
import { cutText } from "@pi-lean/core/text";
import { estimateOfAll } from "../planning/sizes.ts";
import { carriedTurns } from "../record/lay-out.ts";

/** The share of the window that our compaction may keep, when it is made and when it is cut. */
export const MAX_RECORD_SHARE = 0.25;
/** Inside a run, a larger record cannot be handed to pi's summariser instead. */
export const MAX_RECORD_SHARE_INSIDE_RUN = 0.45;
/** The compaction is cut only once it takes this much, as after a change of model. */
const TOO_LARGE_SHARE = 0.5;

export function withoutMiddle(text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const gap = `\n[the middle is left out, to fit the window. ${RECALL_TOOL} searches it]\n`;
	const room = Math.max(0, maxChars - gap.length);
	const head = cutText(text, Math.floor(room / 3));
	return head + gap + text.slice(text.length - (room - head.length)).toWellFormed();
}

export function fittedToWindow(conversation: Conversation, messages: AgentMessage[], window: number): AgentMessage[] {
	const entry = conversation.entries[conversation.compactions.at(-1)?.position ?? -1];
	const at = messages.findIndex(({ role }) => role === "compactionSummary");
	const summary = messages[at];
	if (entry?.type !== "compaction" || !isRecordCompaction(entry.details) || summary?.role !== "compactionSummary")
		return messages;
	const fits = (kept: AgentMessage[]) =>
		estimateOfAll(kept) * CHARS_PER_TOKEN <= charsThatFit(window * TOO_LARGE_SHARE);
	// What a compaction carries on is part of these, so most requests need no more than this first look.
	if (fits(messages.slice(at))) return messages;
	const end = at + 1 + carriedTurns(conversation).length;
	if (fits(messages.slice(at, end))) return messages;
	const shortened = { ...summary, summary: withoutMiddle(summary.summary, charsThatFit(window * MAX_RECORD_SHARE)) };
	return [...messages.slice(0, at), shortened, ...messages.slice(end)];
}
