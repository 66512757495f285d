// Folds change only requests, so the session's stored history goes on growing, and pi compacts by summarising all of
// that history in one request. This file keeps the history short enough for that request, even if this package is
// removed later.

import type { ImageContent, Message } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import {
	convertToLlm,
	type ExtensionAPI,
	type ExtensionContext,
	type SessionBeforeCompactEvent,
	SettingsManager,
	serializeConversation,
} from "@earendil-works/pi-coding-agent";
import { CHARS_PER_TOKEN, charsThatFit } from "@pi-lean/core/cost";
import { windowOf } from "@pi-lean/core/cost/model";
import {
	type AgentMessage,
	blocksInForce,
	type Conversation,
	carriedCalls,
	conversationOf,
	foldEntries,
	foldsIn,
	keptFrom,
	matchMessages,
	ownCompactionDetails,
	RECALL_TOOL,
} from "@pi-lean/core/session";
import { printable } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { asLastAltered, shownAmong, storeAlteredVersions } from "../calls/shown-calls.ts";
import { estimateOfAll } from "../planning/sizes.ts";
import { formatRecall } from "../recall/route.ts";
import { changedFiles } from "../record/entries/changed-files.ts";
import { layOut } from "../record/lay-out.ts";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";
import { comingRequest } from "../request/fold-request.ts";
import type { History } from "../state.ts";
import { carriedEntries } from "./carried-record.ts";
import { MAX_RECORD_SHARE, withoutMiddle } from "./fit-summary.ts";

/** We compact when the unfolded history would fill this share of the window, which leaves room for one more run. */
const MAX_UNFOLDED_SHARE = 0.7;
/** The input to pi's summariser is shortened to this share of the window. */
const MAX_SUMMARISED_SHARE = 0.75;

/** A `firstKeptEntryId` that matches no entry, which makes pi keep none. */
const NO_ENTRY = "none";

const SPEAKERS: Record<string, string> = {
	user: "User",
	assistant: "You",
	toolResult: "Tool calls",
	bashExecution: "User's shell",
	custom: "Extension",
};
const SUMMARY_HEADING = `[The prompts and prose of the earlier conversation, word for word. Its tool calls: ${RECALL_TOOL}.]`;

/** What pi's summariser would be given of these messages. */
const textForSummary = (messages: AgentMessage[]): string => serializeConversation(convertToLlm(messages));

/** A summary is only text, so each image is replaced by the call that recalls it. */
function textWithoutImages(conversation: Conversation, content: Message["content"]): string {
	function placeholderFor({ data }: ImageContent): string {
		const holdsImage = (entry: SessionEntry) =>
			entry.type === "message" &&
			entry.message.role === "user" &&
			Array.isArray(entry.message.content) &&
			entry.message.content.some((block) => block.type === "image" && block.data === data);
		const position = conversation.entries.findLastIndex(holdsImage);
		return `[an image, which a summary cannot hold${position === -1 ? "" : `: ${formatRecall(conversation, `m${position}`)}`}]`;
	}
	if (typeof content === "string") return content;
	return content
		.flatMap((block) => (block.type === "image" ? placeholderFor(block) : block.type === "text" ? block.text : []))
		.join("\n");
}

/** The record as one text. pi's `serializeConversation` would cut each of the record's results short. */
function transcriptOf(
	conversation: Conversation,
	record: readonly AgentMessage[],
	{ withResults }: { withResults: boolean },
): string {
	const lines = record.filter(isDialogue).flatMap((message) => {
		if (message.role === "toolResult" && !withResults) return [];
		const text = convertToLlm([message])
			.map(({ content }) => textWithoutImages(conversation, content))
			.join("\n");
		// Further lines are indented, so that a quoted "User: …" does not pass for a prompt.
		const indented = message.role === "toolResult" ? text : text.replaceAll("\n", "\n  ");
		return text.trim() ? `${SPEAKERS[message.role] ?? "pi"}: ${indented}` : [];
	});
	return lines.join("\n");
}

const isDialogue = ({ role }: AgentMessage): boolean => role !== "system" && role !== "compactionSummary";

/** Whether pi's summariser, or a pi without this package, could soon no longer take the history as it is stored. */
export function isHistoryTooLong(ctx: ExtensionContext, { pi }: History): boolean {
	const { size, limit, compacts } = windowOf(pi, ctx);
	if (!compacts || blocksInForce(conversationOf(ctx.sessionManager)).length === 0) return false;
	const { messages } = ctx.sessionManager.buildSessionProjection();
	const { keepRecentTokens } = SettingsManager.inMemory(pi.getSettings()).getCompactionSettings(ctx.model);
	// pi refuses to compact if all messages after the first fit in `keepRecentTokens`, even when they exceed the limit.
	if (estimateOfAll(messages.filter(isDialogue).slice(1)) < keepRecentTokens) return false;
	return estimateOfAll(messages) > limit || textForSummary(messages).length > charsThatFit(size * MAX_UNFOLDED_SHARE);
}

/** For pi's `agent_settled` event. pi holds back a new prompt until this returns. */
export async function compactIfDue(ctx: ExtensionContext, history: History): Promise<void> {
	if (!ctx.isIdle() || !isHistoryTooLong(ctx, history)) return;
	// The user may have stopped a run at a tool call. A compaction changes earlier text as a fold does, so it waits too.
	if (mustWaitForRunToEnd(conversationOf(ctx.sessionManager), ctx.model)) return;
	history.isCompacting = true;
	await new Promise((onComplete, onError) => ctx.compact({ onComplete, onError })).finally(() => {
		history.isCompacting = false;
	});
	// The notice comes last, because pi redraws the conversation after a compaction.
	tellOfCompaction(ctx);
}

export function tellOfCompaction(ctx: ExtensionContext): void {
	tell(
		ctx,
		"smart-reader: compacted the conversation, because its unfolded history was getting too long for pi to summarise. smart_recall still reaches all of it, but unfold does not.",
	);
}

/**
 * A compaction that needs no request to a model. The summary holds the prompts and the prose. pi sends a summary as
 * a user message, so tool output in it would pass for the user's words. Undefined if the record exceeds `maxChars`.
 */
export function recordAsSummary(pi: ExtensionAPI, ctx: ExtensionContext, maxChars: number) {
	const { conversation, record, turns } = comingRequest(ctx);
	const firstKept = turns[0]?.reply;
	const folded = conversation.calls.filter(
		({ reply }) => reply.position >= keptFrom(conversation) && reply.number < (firstKept?.number ?? 0),
	);
	const firstCall = (carriedCalls(conversation)[0] ?? folded[0])?.number;
	const lastCall = folded.at(-1)?.number;
	if (!firstKept || firstCall === undefined || lastCall === undefined) return undefined;
	if (estimateOfAll(record.filter(({ role }) => role !== "system")) * CHARS_PER_TOKEN > maxChars) return undefined;
	const previous = record.find((message) => message.role === "compactionSummary")?.summary;
	const heading = previous?.includes(SUMMARY_HEADING) ? undefined : SUMMARY_HEADING;
	// If this package is removed, the model sees only this summary, so the summary must list the changed files.
	const carried = shownAmong(conversation, conversation.calls.slice(firstCall - 1, lastCall));
	const changed = [...changedFiles(conversation, carried).keys()];
	const files = changed.length > 0 && `[Files that these calls changed: ${printable(changed.join(", "))}]`;
	const summary = [previous, heading, transcriptOf(conversation, record, { withResults: false }), files]
		.filter(Boolean)
		.join("\n");
	storeAlteredVersions(pi, conversation, firstKept.position);
	return { summary, firstKeptEntryId: firstKept.entryId, details: ownCompactionDetails(firstCall, lastCall) };
}

/** Shortens a text by leaving out the calls' entries and, if that is not enough, the middle of the text. */
function shrink(conversation: Conversation, text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const entryLines = new Set(
		foldsIn(conversation).all.flatMap(({ block }) => block?.entries.flatMap((entry) => entry.text.split("\n")) ?? []),
	);
	const otherLines = text.split("\n").filter((line) => !entryLines.has(line));
	return withoutMiddle(`[entries left out]\n${otherLines.join("\n")}`, maxChars);
}

/**
 * Moves the cut of pi's compaction past the pending reply: the last one, whose tool results the model has yet to
 * answer. A summary before that reply would void its thinking, and the provider refuses the reply both with void
 * thinking and with none. The user's later messages are kept.
 */
function cutAfterPendingReply(
	{ preparation }: SessionBeforeCompactEvent,
	ctx: ExtensionContext,
	{ answered, positions }: Conversation,
): void {
	const cutAt = answered.at(-1)?.result?.position ?? Number.POSITIVE_INFINITY;
	const { entries } = ctx.sessionManager.buildSessionProjection();
	const isSummarised = ({ sourceEntry }: (typeof entries)[number]) => (positions.get(sourceEntry.id) ?? 0) <= cutAt;
	const dialogue = entries.filter(({ messages }) => messages.some(isDialogue));
	Object.assign(preparation, {
		firstKeptEntryId: dialogue.find((entry) => !isSummarised(entry))?.sourceEntry.id ?? NO_ENTRY,
		messagesToSummarize: dialogue.filter(isSummarised).flatMap(({ messages }) => messages),
		turnPrefixMessages: [],
		isSplitTurn: false,
	});
}

/**
 * For pi's `session_before_compact` event. Our own compaction gets the record as its summary. Any other is left to pi's
 * summariser, which reads `preparation` after this hook, and is given what the model saw in place of the raw history.
 */
export function prepareCompaction(event: SessionBeforeCompactEvent, ctx: ExtensionContext, history: History) {
	const conversation = conversationOf(ctx.sessionManager);
	const hasEverFolded = conversation.stored.has(foldEntries.name);
	if (!hasEverFolded) return undefined;
	const blocks = blocksInForce(conversation);
	const { preparation } = event;
	const { size } = windowOf(history.pi, ctx);
	const maxChars = charsThatFit(size * MAX_SUMMARISED_SHARE);
	const previous = preparation.previousSummary ?? "";
	const compaction = history.isCompacting && recordAsSummary(history.pi, ctx, charsThatFit(size * MAX_RECORD_SHARE));
	if (compaction) return { compaction: { ...compaction, tokensBefore: preparation.tokensBefore } };

	// pi carries the list of changed files over only from a summary of its own, so the files are added here.
	for (const path of changedFiles(conversation, shownAmong(conversation, conversation.calls)).keys())
		preparation.fileOps.edited.add(path);
	const isCutMoved = mustWaitForRunToEnd(conversation, ctx.model);
	if (isCutMoved) cutAfterPendingReply(event, ctx, conversation);
	// Without folds pi needs no help, unless the previous summary is too large, as after a switch to a smaller model.
	const carried = carriedEntries(conversation);
	if (blocks.length + carried.length === 0 && !isCutMoved && previous.length <= maxChars / 2) return undefined;

	const matched = matchMessages(
		conversation,
		asLastAltered(conversation, [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages]),
	);
	const { record, rest } = layOut(conversation, matched, blocks);
	const seen = [
		transcriptOf(conversation, [...carried, ...record], { withResults: true }),
		textForSummary(rest.map(({ message }) => message)),
	].join("\n");
	const previousSummary = shrink(conversation, previous, Math.max(maxChars / 2, maxChars - seen.length));
	const text = shrink(conversation, seen, maxChars - previousSummary.length);
	preparation.messagesToSummarize = [{ role: "user", content: text, timestamp: 0 }];
	Object.assign(preparation, {
		turnPrefixMessages: [],
		isSplitTurn: false,
		previousSummary: previousSummary || undefined,
	});
	return undefined;
}
