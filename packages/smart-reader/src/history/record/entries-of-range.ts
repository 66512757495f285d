// The entries of a range of calls. The record shows them as the result of `smart_recall` for that range. The real tool
// uses the same function, so a model that repeats the call gets the same text.

import {
	type Block,
	blocksInForce,
	type Call,
	type Conversation,
	carriedRangeIn,
	foldEntries,
	foldsIn,
	hasFailed,
	keptFrom,
	latestCompactionDetails,
	perConversation,
	RECORD_OPENING,
	singleFoldOf,
} from "@pi-lean/core/session";
import { getOrInsert } from "@pi-lean/core/text";
import { fingerprintOf, isUntouchedByOthers, type ShownCall, shownAmong, shownCall } from "../calls/shown-calls.ts";
import { formatRecall, recallToolOf } from "../recall/route.ts";
import { describeCall, describeWhole } from "./entries/describe-call.ts";
import { describeState } from "./entries/describe-state.ts";

const openingFor = (conversation: Conversation, exampleCall: number): string =>
	`${RECORD_OPENING} Output is shortened and may be stale. Exact text of a call: ${formatRecall(conversation, `${exampleCall}`)}]`;

export const noteFor = (conversation: Conversation, shown: ShownCall): string =>
	`[Folded by pi-smart-reader at the user's wish. Exact text: ${formatRecall(conversation, `${shown.call.number}`)}]\n${describeCall(shown, conversation.cwd)}`;

/** The stored note of a call that was folded by itself, unless another extension has changed the call since. */
export function noteOn(conversation: Conversation, call: Call): string | undefined {
	const stored = singleFoldOf(conversation, call);
	const shown = stored && shownCall(conversation, call);
	return shown && (stored.madeFrom === fingerprintOf(shown) ? stored.text : noteFor(conversation, shown));
}

/** The entry that a block holds for a call, if that block has not been unfolded. */
export function storedEntryOf(conversation: Conversation, call: Call) {
	const { byReply, entryByCall } = foldsIn(conversation);
	// An unfold cannot bring back a call that a compaction has taken, so that call keeps its entry.
	const isUndone = byReply.get(call.reply)?.undoneBy !== undefined && call.reply.position >= keptFrom(conversation);
	return isUndone ? undefined : entryByCall.get(call.number);
}

/** The stored entry, unless another extension has changed or removed the call since it was made. */
function entryOf(conversation: Conversation, call: Call): string | undefined {
	const stored = storedEntryOf(conversation, call)?.entry;
	const shown = shownCall(conversation, call);
	// `madeFrom` is the fingerprint of an altered call, and is unset for any other. If a redactor altered a call that was
	// then folded and compacted, a restart loses the redacted version, and only the stored entry is safe to show.
	if (!shown) return stored?.madeFrom && call.reply.position < keptFrom(conversation) ? stored.text : undefined;
	if (!stored) return noteOn(conversation, call) ?? describeCall(shown, conversation.cwd);
	if (stored.madeFrom === fingerprintOf(shown)) return stored.text;
	return stored.isWhole ? describeWhole(shown, conversation.cwd) : describeCall(shown, conversation.cwd);
}

/** A block's closing line (see describe-state.ts), made anew if another extension has altered one of its calls. */
function closingOf(conversation: Conversation, block: Block): string {
	// In blocks of version 2, each closing line repeats all the earlier ones, so only the latest is shown.
	const isCumulative = block.version === 2;
	const supersedes = (other: Block) => other.version === 2 && other.through.number > block.through.number;
	if (isCumulative && blocksInForce(conversation).some(supersedes)) return "";
	const upToEnd = conversation.calls.slice(0, block.entries.at(-1)?.call);
	const firstCall = isCumulative ? 1 : (block.entries[0]?.call ?? 1);
	const isCurrent = upToEnd.slice(firstCall - 1).every((call) => {
		const stored = storedEntryOf(conversation, call)?.entry;
		const shown = stored && shownCall(conversation, call);
		return !stored || (shown && fingerprintOf(shown) === stored.madeFrom);
	});
	return isCurrent ? block.closing : describeState(conversation, shownAmong(conversation, upToEnd), { firstCall });
}

/** Whether this is the first call of the record, whose entry follows the record's opening line. */
function startsRecord(conversation: Conversation, first: Call): boolean {
	const carried = carriedRangeIn(latestCompactionDetails(conversation));
	if (carried) return first.number <= carried.firstCall;
	// Finds the nearest earlier call that was sent. Call numbers start at 1, so the previous call's index is 2 less.
	let index = first.number - 2;
	for (; index >= 0; index--) {
		const message = conversation.calls[index]?.reply.message;
		if (message && !hasFailed(message)) break;
	}
	const before = conversation.calls[index];
	return !before || before.reply.position < keptFrom(conversation);
}

/** `first` and `last` are the numbers of calls. */
export function entriesOfRange(conversation: Conversation, first: number, last: number): string {
	// Each request needs the whole record, so a range's text is cached once a later reply exists. Unless another
	// extension alters a call, that text changes only with a fold entry, a compaction or a change of the recall tool.
	const hasLaterReply =
		(conversation.calls[last - 1]?.reply.number ?? Number.POSITIVE_INFINITY) < conversation.replies.length;
	const canCache = hasLaterReply && isUntouchedByOthers(conversation);
	if (!canCache) return formatEntries(conversation, first, last);
	const known = knownTexts(conversation);
	const state = `${foldEntries.allIn(conversation).length} ${conversation.compactions.length} ${recallToolOf(conversation)}`;
	if (known.state !== state) Object.assign(known, { state, byRange: new Map() });
	return getOrInsert(known.byRange, `${first}-${last}`, () => formatEntries(conversation, first, last));
}

const knownTexts = perConversation(() => ({ state: "", byRange: new Map<string, string>() }));

function formatEntries(conversation: Conversation, first: number, last: number): string {
	const calls = conversation.calls.slice(first - 1, last).filter(({ reply }) => !hasFailed(reply.message));
	const lines = calls.flatMap((call, index) => {
		const block = storedEntryOf(conversation, call)?.block;
		const opening = block && index === 0 && startsRecord(conversation, call) && openingFor(conversation, call.number);
		const closing = block?.entries.at(-1)?.call === call.number && closingOf(conversation, block);
		return [opening, entryOf(conversation, call), closing];
	});
	return lines.filter(Boolean).join("\n") || "[Another extension has removed these calls]";
}
