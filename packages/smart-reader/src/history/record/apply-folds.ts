// Puts the record in the place of the replies that have been folded. The session keeps them, and each request is
// changed anew, from stored text and from words that stay whole. So it is the same bytes after a restart or an upgrade.

import type { ImageContent, TextContent, UserMessage } from "@earendil-works/pi-ai";
import { convertToLlm } from "@earendil-works/pi-coding-agent";
import {
	type AgentMessage,
	type Block,
	type Call,
	type CallEntry,
	type Conversation,
	foldsIn,
	hasFailed,
	type Matched,
	projectedResult,
	unfoldedResult,
} from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { fingerprintOf, shownAmong, shownCall } from "../calls/shown-calls.ts";
import { blocksOf, withSingleFolds } from "./apply-single-folds.ts";
import { describeCall, describeWhole } from "./entries/describe-call.ts";
import { describeState } from "./entries/describe-state.ts";
import { quoteLines } from "./entries/quote.ts";
import { withoutVoidReasoning } from "./void-reasoning.ts";

/** A line of the record, or an image. */
type Part = string | ImageContent;
type Content = (TextContent | ImageContent)[];

/** Folds that are stored rely on these words: others would change the record, and void its cache and reasoning. */
const SPEAKERS: Record<string, string> = {
	user: "User",
	assistant: "You",
	bashExecution: "User's shell",
	custom: "Extension",
	branchSummary: "pi",
};

/** The stored entry, unless another extension has changed or removed the call since it was made. */
function entryParts(conversation: Conversation, call: Call, stored: CallEntry | undefined): Part[] {
	const shown = shownCall(conversation, call);
	if (!shown) return [];
	const isCurrent = stored && stored.madeFrom === fingerprintOf(shown);
	if (!stored?.isWhole) return [isCurrent ? stored.text : describeCall(shown)];
	return [isCurrent ? stored.text : describeWhole(shown), ...shown.content.filter((block) => block.type === "image")];
}

function partsOf(
	conversation: Conversation,
	{ message, reply, call }: Matched,
	entries: Map<number, CallEntry>,
): Part[] {
	const speaker = SPEAKERS[message.role] ?? "pi";
	if (message.role === "assistant") {
		if (hasFailed(message)) return [];
		const prose = textOf(message.content);
		const calls = reply?.calls.flatMap((each) => entryParts(conversation, each, entries.get(each.number))) ?? [];
		return prose.trim() ? [`${speaker}: ${prose}`, ...calls] : calls;
	}
	// A result that is no call's of the session is one that another extension has put in.
	if (message.role === "toolResult") return call ? [] : [`Result of a call:\n${quoteLines(textOf(message.content))}`];
	return convertToLlm([message]).flatMap(({ role, content }) => {
		if (role !== "user") return [];
		const images = typeof content === "string" ? [] : content.filter((block) => block.type === "image");
		const words = message.role === "bashExecution" ? `\n${quoteLines(textOf(content))}` : ` ${textOf(content)}`;
		return [`${speaker}:${words}`, ...images];
	});
}

/** As few blocks of content as the images allow. Images are copied, since later hooks may change them in place. */
function contentOf(parts: readonly Part[]): Content {
	const content: Content = [];
	for (const part of parts) {
		const last = content.at(-1);
		if (typeof part !== "string") content.push({ ...part });
		else if (last?.type === "text") last.text += `\n${part}`;
		else content.push({ type: "text", text: part });
	}
	return content;
}

/** A block ends just before the next reply that is sent, so that the user's turn and the model's still alternate. */
function endOf(block: Block, request: readonly Matched[], from: number): number {
	for (let index = from; index < request.length; index++) {
		const { message, reply } = request[index] ?? {};
		if (message?.role === "assistant" && !hasFailed(message) && reply && reply.number > block.through.number)
			return index;
	}
	return Math.max(from, request.findLastIndex(({ reply }) => reply !== undefined) + 1);
}

/** The stored last line, unless another extension has changed or removed a call since the folds were made. */
function closingOf(conversation: Conversation, blocks: readonly Block[]): string | undefined {
	const entries = blocks.flatMap((block) => block.entries);
	const isCurrent = entries.every(({ call: number, madeFrom }) => {
		const call = conversation.calls[number - 1];
		const shown = call && shownCall(conversation, call);
		return shown && fingerprintOf(shown) === madeFrom;
	});
	return isCurrent
		? blocks.at(-1)?.closing
		: describeState(conversation, shownAmong(conversation, conversation.calls.slice(0, entries.at(-1)?.call)));
}

export interface Folded {
	/** pi's summary, if there is one, and then the content of each block. */
	record: Content;
	/** The system messages from among the folded ones: the prompt, and later changes to it. */
	prompt: AgentMessage[];
	promptChanges: AgentMessage[];
	/** All that follows the record. */
	rest: Matched[];
}

export function splitAtRecord(
	conversation: Conversation,
	request: readonly Matched[],
	blocks: readonly Block[],
): Folded {
	const record: Content = [];
	let from = 0;
	for (const block of blocks) {
		const end = endOf(block, request, from);
		const entries = new Map(block.entries.map((entry) => [entry.call, entry]));
		const inBlock = request.slice(from, end);
		const summaries = convertToLlm(
			inBlock.flatMap(({ message }) => (message.role === "compactionSummary" ? message : [])),
		);
		const parts = inBlock.flatMap((each) =>
			each.message.role === "compactionSummary" ? [] : partsOf(conversation, each, entries),
		);
		record.push(...summaries.flatMap(({ content }) => contentOf([textOf(content)])));
		if (parts.length > 0)
			record.push(...contentOf([record.length > summaries.length ? block.heading : block.opening, ...parts]));
		from = end;
	}
	// Only the latest state is sent. It is a block of its own, so that the next fold leaves all before it cached.
	const closing = closingOf(conversation, blocks);
	if (closing && record.length > 0) record.push({ type: "text", text: closing });
	const system = request.slice(0, from).flatMap(({ message }) => (message.role === "system" ? message : []));
	return withRecord(record, system, request.slice(from));
}

/** `system` are the system messages among those that `record` stands for. */
export function withRecord(record: Content, system: readonly AgentMessage[], rest: Matched[]): Folded {
	return { record, prompt: system.slice(0, 1), promptChanges: system.slice(1), rest };
}

/** A fold of version 1 is an edit that pi applies itself, so an `unfold` must put the result back. */
function withReadsUnfolded(conversation: Conversation, matched: Matched): Matched {
	const { message, call } = matched;
	const fold = call?.result && foldsIn(conversation).byResult.get(call.result.entryId);
	if (!call || !fold?.undoneBy || message.role !== "toolResult") return matched;
	if (textOf(message.content) !== textOf(projectedResult(conversation, call))) return matched;
	return { ...matched, message: { ...message, content: unfoldedResult(conversation, call) } };
}

const recordMessages = new WeakSet<AgentMessage>();

export function recordMessage(record: Content): UserMessage[] {
	const message: UserMessage = { role: "user", content: record, timestamp: 0 };
	recordMessages.add(message);
	return record.length > 0 ? [message] : [];
}

export const isRecordMessage = (message: AgentMessage): boolean => recordMessages.has(message);

/** The messages that the model is sent. */
export function applyFolds(
	conversation: Conversation,
	{ record, prompt, promptChanges, rest }: Folded,
): AgentMessage[] {
	const unfolded = rest.map((each) => withReadsUnfolded(conversation, each));
	const tail = withoutVoidReasoning(conversation, withSingleFolds(conversation, unfolded));
	// A note can stand where the first reply after the record was, and then it joins the record.
	const [first] = tail;
	const joins =
		record.length > 0 && promptChanges.length === 0 && rest[0]?.reply !== undefined && first?.role === "user";
	const head = recordMessage(joins ? [...record, ...blocksOf(first)] : record);
	// Later changes to the prompt follow the record, where they leave its cache whole.
	return [...prompt, ...head, ...promptChanges, ...tail.slice(joins ? 1 : 0)];
}
