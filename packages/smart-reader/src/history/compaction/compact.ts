// Folds change only requests, so the session's own history goes on growing, and pi compacts by summarising all of that
// in one request. This keeps that request possible: with this package, and later without it.

import type { ImageContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import {
	convertToLlm,
	type ExtensionContext,
	type SessionBeforeCompactEvent,
	SettingsManager,
	serializeConversation,
} from "@earendil-works/pi-coding-agent";
import { charsThatFit } from "@pi-lean/core/cost";
import { windowOf } from "@pi-lean/core/cost/model";
import {
	type AgentMessage,
	blocksInForce,
	type Conversation,
	conversationOf,
	foldEntries,
	foldsIn,
	matchMessages,
	RECORD_COMPACTION,
} from "@pi-lean/core/session";
import { cutText, formatCall } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { RECALL_TOOL } from "../../state/config.ts";
import type { Runtime } from "../../state/runtime.ts";
import { asLastAltered, shownAmong } from "../calls/shown-calls.ts";
import { tokensIn } from "../planning/window.ts";
import { type Folded, recordMessage, splitAtRecord } from "../record/apply-folds.ts";
import { changedFiles } from "../record/entries/changed-files.ts";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";
import { comingRequest } from "../request/fold-request.ts";

/** Shares of the window. The first leaves room for a long run before pi is next idle. */
const [MAX_RAW_SHARE, MAX_RECORD_SHARE, MAX_SUMMARISED_SHARE] = [0.7, 0.25, 0.75];

/** As the first entry to keep. pi keeps none when no entry has the id. */
const NO_ENTRY = "none";

/** What pi's summariser would be given of these messages. */
const textForSummary = (messages: AgentMessage[]): string => serializeConversation(convertToLlm(messages));

/** A summary is only text, so each image gives way to the call that gets it back. */
function recordText({ entries }: Conversation, record: Folded["record"]): string {
	function placeholderFor({ data }: ImageContent): string {
		const holdsIt = (entry: SessionEntry) =>
			entry.type === "message" &&
			entry.message.role === "user" &&
			Array.isArray(entry.message.content) &&
			entry.message.content.some((block) => block.type === "image" && block.data === data);
		const position = entries.findLastIndex(holdsIt);
		return `[an image, which a summary cannot hold${position === -1 ? "" : `: ${formatCall(RECALL_TOOL, { id: `m${position}` })}`}]`;
	}
	return record.map((block) => (block.type === "text" ? block.text : placeholderFor(block))).join("\n");
}

const isSpoken = ({ role }: AgentMessage): boolean => role !== "system" && role !== "compactionSummary";

/** Whether pi's summariser, or a pi without this package, could soon no longer take the history as it is stored. */
function isHistoryTooLong(ctx: ExtensionContext, { pi }: Runtime): boolean {
	const { size, limit, compacts } = windowOf(pi, ctx);
	if (!compacts || blocksInForce(conversationOf(ctx.sessionManager)).length === 0) return false;
	const { messages } = ctx.sessionManager.buildSessionProjection();
	const { keepRecentTokens } = SettingsManager.inMemory(pi.getSettings()).getCompactionSettings(ctx.model);
	// pi refuses to compact a history that it would keep all of, and in a small window that can be over the limit.
	if (tokensIn(messages.filter(isSpoken).slice(1)) < keepRecentTokens) return false;
	return tokensIn(messages) > limit || textForSummary(messages).length > charsThatFit(size * MAX_RAW_SHARE);
}

/** For pi's `agent_settled` event. pi holds back a new prompt until this returns. */
export async function compactIfDue(ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	if (!ctx.isIdle() || !isHistoryTooLong(ctx, runtime)) return;
	// The user has stopped a run on a call. A compaction changes earlier text as a fold does, so it waits as well.
	if (mustWaitForRunToEnd(conversationOf(ctx.sessionManager), ctx.model)) return;
	runtime.isCompacting = true;
	await new Promise((onComplete, onError) => ctx.compact({ onComplete, onError })).finally(() => {
		runtime.isCompacting = false;
	});
	// Only now, because pi draws the conversation anew after a compaction.
	tell(
		ctx,
		"smart-reader: compacted the conversation, because its unfolded history was getting too long for pi to summarise. smart_recall still reaches all of it, but unfold does not.",
	);
}

/** The record as the summary, which takes no request. Nothing once it has grown too large to be sent from then on. */
function recordAsSummary({ preparation }: SessionBeforeCompactEvent, ctx: ExtensionContext, maxChars: number) {
	const { conversation, matched, blocks, turns } = comingRequest(ctx);
	const { previousSummary, tokensBefore } = preparation;
	const { record } = splitAtRecord(
		conversation,
		matched.filter(({ message }) => message.role !== "compactionSummary"),
		blocks,
	);
	const summary = [previousSummary, recordText(conversation, record)].filter(Boolean).join("\n");
	const firstKeptEntryId = turns[0]?.reply.entryId;
	if (!firstKeptEntryId || summary.length > maxChars) return undefined;
	return { summary, firstKeptEntryId, tokensBefore, details: RECORD_COMPACTION };
}

/** Without the entries of calls, and if that is not enough without its middle. */
function shrink(conversation: Conversation, text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const entries = new Set(
		foldsIn(conversation).all.flatMap(({ block }) => block?.entries.map((entry) => entry.text) ?? []),
	);
	const words = `[entries left out]\n${text
		.split("\n")
		.filter((line) => !entries.has(line))
		.join("\n")}`;
	if (words.length <= maxChars) return words;
	const gap = "\n[the middle is left out, to fit the window]\n";
	const room = Math.max(0, maxChars - gap.length);
	const head = cutText(words, Math.floor(room / 3));
	return head + gap + words.slice(words.length - (room - head.length)).toWellFormed();
}

/**
 * Moves pi's cut past the reply whose call is pending. After a summary, the model would refuse that reply with its
 * thinking and without it, in every later request. What the user has said since is kept.
 */
function cutAfterPendingReply(
	{ preparation }: SessionBeforeCompactEvent,
	ctx: ExtensionContext,
	{ answered, positions }: Conversation,
): void {
	const end = answered.at(-1)?.result?.position ?? Number.POSITIVE_INFINITY;
	const { entries } = ctx.sessionManager.buildSessionProjection();
	const isTaken = ({ sourceEntry }: (typeof entries)[number]) => (positions.get(sourceEntry.id) ?? 0) <= end;
	const spoken = entries.filter(({ messages }) => messages.some(isSpoken));
	Object.assign(preparation, {
		firstKeptEntryId: spoken.find((entry) => !isTaken(entry))?.sourceEntry.id ?? NO_ENTRY,
		messagesToSummarize: spoken.filter(isTaken).flatMap(({ messages }) => messages),
		turnPrefixMessages: [],
		isSplitTurn: false,
	});
}

/**
 * For pi's `session_before_compact` event. Our own compaction gets the record as its summary. Any other is left to pi's
 * summariser, which reads `preparation` after this hook, and is given what the model saw in place of the raw history.
 */
export function prepareCompaction(event: SessionBeforeCompactEvent, ctx: ExtensionContext, runtime: Runtime) {
	const conversation = conversationOf(ctx.sessionManager);
	if (!conversation.stored.has(foldEntries.name)) return undefined;
	const blocks = blocksInForce(conversation);
	const { preparation } = event;
	const windowChars = charsThatFit(windowOf(runtime.pi, ctx).size);
	const maxChars = windowChars * MAX_SUMMARISED_SHARE;
	const previous = preparation.previousSummary ?? "";
	const compaction = runtime.isCompacting && recordAsSummary(event, ctx, windowChars * MAX_RECORD_SHARE);
	if (compaction) return { compaction };

	// pi carries the list of changed files over only from a summary of its own.
	for (const path of changedFiles(conversation, shownAmong(conversation, conversation.calls)).keys())
		preparation.fileOps.edited.add(path);
	const isCutMoved = mustWaitForRunToEnd(conversation, ctx.model);
	if (isCutMoved) cutAfterPendingReply(event, ctx, conversation);
	// A record that became a summary can be too large for a smaller model, also when nothing has been folded since.
	if (blocks.length === 0 && !isCutMoved && previous.length <= maxChars / 2) return undefined;

	const matched = matchMessages(
		conversation,
		asLastAltered(conversation, [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages]),
	);
	const { record, rest } = splitAtRecord(conversation, matched, blocks);
	const seen = textForSummary([
		...recordMessage([{ type: "text", text: recordText(conversation, record) }]),
		...rest.map(({ message }) => message),
	]);
	const previousSummary = shrink(conversation, previous, Math.max(maxChars / 2, maxChars - seen.length));
	const text = shrink(conversation, seen, maxChars - previousSummary.length);
	preparation.messagesToSummarize = recordMessage([{ type: "text", text }]);
	Object.assign(preparation, {
		turnPrefixMessages: [],
		isSplitTurn: false,
		previousSummary: previousSummary || undefined,
	});
	return undefined;
}
