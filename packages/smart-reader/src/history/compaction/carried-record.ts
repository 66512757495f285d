// Our own compaction stores the prompts and the model's prose as a summary, for pi to send if this package is removed.
// But a summary is sent as a user message, which hides each text's role from other extensions' redactors. So in
// requests the summary is replaced by the record of the compacted messages: the "carried" record.
import { type SessionEntry, sessionEntryToContextMessages } from "@earendil-works/pi-coding-agent";
import {
	type AgentMessage,
	type Conversation,
	carriedCalls,
	carriedRangeIn,
	hasFailed,
	keptFrom,
	type Matched,
	matchMessages,
	summaryIndexIn,
} from "@pi-lean/core/session";
import { fieldsOf, textOf } from "@pi-lean/core/text";
import { asLastAltered } from "../calls/shown-calls.ts";
import { storedEntryOf } from "../record/entries-of-range.ts";
import { createTurnWriter } from "../record/lay-out.ts";

/** The compacted calls' entries without prompts or prose, for use beside a summary that already holds those. */
export function carriedEntries(conversation: Conversation): AgentMessage[] {
	const turns: AgentMessage[] = [];
	const writer = createTurnWriter(conversation, turns);
	for (const reply of new Set(carriedCalls(conversation).map((call) => call.reply)))
		if (!hasFailed(reply.message)) writer.add(reply, "");
	writer.endTurn();
	return turns;
}

/** An entry's prompts and replies, after any `context_edit`. System messages are left out, as pi sends those itself. */
function dialogueOf({ edits }: Conversation, entry: SessionEntry): AgentMessage[] {
	const replacement = edits.get(entry.id)?.replacement;
	const isRemoved = replacement === null;
	if (isRemoved || entry.type === "compaction") return [];
	return sessionEntryToContextMessages(entry)
		.filter(({ role }) => role !== "system" && role !== "toolResult")
		.map((message) => Object.assign({ ...message }, replacement));
}

/** A later hook may mutate a message, so it gets a copy and not the session's own object. */
function copyOf(message: AgentMessage): AgentMessage {
	const { content } = fieldsOf(message);
	return Object.assign({ ...message }, Array.isArray(content) && { content: content.map((part) => ({ ...part })) });
}

/** Rebuilds the record of all that our own compactions removed, back to the last compaction that was not ours. */
function recordBeforeCompactions(conversation: Conversation): AgentMessage[] {
	const { compactions, entries } = conversation;
	const lastForeign = compactions.findLast(({ position }) => !carriedRangeIn(fieldsOf(entries[position]).details));
	const from = lastForeign?.keptFrom ?? 0;
	const summary = entries[lastForeign?.position ?? -1];
	const record = (summary ? sessionEntryToContextMessages(summary) : []).filter(({ role }) => role !== "system");
	const messages = entries.slice(from, keptFrom(conversation)).flatMap((entry) => dialogueOf(conversation, entry));
	const writer = createTurnWriter(conversation, record);
	for (const { message, reply } of matchMessages(conversation, asLastAltered(conversation, messages), from)) {
		if (message.role !== "assistant") {
			writer.endTurn();
			record.push(copyOf(message));
		} else if (reply && !hasFailed(message)) {
			writer.add(reply, textOf(message.content));
			// A turn ends at the last reply of each fold's block, as it did before the compaction, so that it stays cached.
			const stored = reply.calls.flatMap((call) => storedEntryOf(conversation, call) ?? []).at(-1);
			if (stored?.block.through.number === reply.number) writer.endTurn();
		}
	}
	writer.endTurn();
	return record;
}

/** What a request gets in the place of the summary of our own compaction. Undefined for any other summary. */
export function carriedRecord(conversation: Conversation, request: readonly Matched[]): AgentMessage[] | undefined {
	const stored = fieldsOf(conversation.entries[conversation.compactions.at(-1)?.position ?? -1]);
	const summary = request[summaryIndexIn(request, conversation)]?.message;
	if (summary?.role !== "compactionSummary" || !carriedRangeIn(stored.details)) return undefined;
	// What another extension has taken out of the summary must not come back.
	const isAltered = summary.summary !== stored.summary;
	return isAltered ? [summary, ...carriedEntries(conversation)] : recordBeforeCompactions(conversation);
}
