// One "turn" of the record stands for several folded replies. It is an assistant message with their prose and a made-up
// `smart_recall` call, followed by a tool result that holds the entries of their calls.

import type { AssistantMessage, ThinkingContent, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import {
	type AgentMessage,
	bindsReasoning,
	type Call,
	type Conversation,
	hasThinking,
	isResponsesApi,
	type Reply,
} from "@pi-lean/core/session";
import { shownCall } from "../calls/shown-calls.ts";
import { recallCall } from "../recall/route.ts";
import { entriesOfRange, storedEntryOf } from "./entries-of-range.ts";

/** Gemini needs a signature on each call of the current turn. Google documents this value for made-up calls. */
const UNSIGNED_CALL = "skip_thought_signature_validator";

const recordResults = new WeakSet<AgentMessage>();

export const isRecordResult = (message: AgentMessage): boolean => recordResults.has(message);

/**
 * Such as `r00000007`: `r` is for a made-up recall, and `w` for a whole call. Every provider accepts nine letters and
 * digits. The original ids are not used, since some servers repeat them.
 */
const idOf = (kind: "r" | "w", callNumber: number): string => kind + `${callNumber}`.padStart(8, "0");

/**
 * DeepSeek refuses a call whose message has no thinking, and an older Claude stops thinking for the rest of such a run.
 * Signatures cannot be made up, so the turn keeps the shortest thinking of its own replies. None is kept if the
 * reasoning is bound, which the fold voids, or for OpenAI's and Google's APIs, which take a call without thinking.
 */
function thinkingToKeep(conversation: Conversation, replies: readonly Reply[]): ThinkingContent[] {
	const last = replies.at(-1)?.message;
	if (!last || bindsReasoning(conversation, last) || isResponsesApi(last.api) || last.api.startsWith("google"))
		return [];
	const blocks = replies
		.filter((reply) => reply.message.model === last.model && hasThinking(reply))
		.flatMap(({ message }) => message.content.filter((block) => block.type === "thinking"));
	const [shortest] = blocks.sort((a, b) => a.thinking.length - b.thinking.length);
	return shortest ? [{ ...shortest }] : [];
}

/** Later hooks may change a request in place, so they get copies of what the session holds. */
function wholeCall(conversation: Conversation, call: Call): { block: ToolCall; result: ToolResultMessage }[] {
	const shown = shownCall(conversation, call);
	if (!shown || !call.result) return [];
	const id = idOf("w", call.number);
	const block: ToolCall = { type: "toolCall", id, name: call.tool, arguments: structuredClone(shown.args) };
	const { isError, timestamp } = call.result.message;
	const content = shown.content.map((part) => ({ ...part }));
	return [{ block, result: { role: "toolResult", toolCallId: id, toolName: call.tool, content, isError, timestamp } }];
}

/** An assistant message from the model that gave the last of `replies`. None if the message would be empty. */
function replyWith(
	conversation: Conversation,
	replies: readonly Reply[],
	text: string,
	calls: readonly ToolCall[],
): AssistantMessage[] {
	const source = replies.at(-1)?.message;
	if (!source || (!text && calls.length === 0)) return [];
	const { api, provider, model, usage, providerThinkingLevel } = source;
	const signature = /^google-(?!interactions)/.test(api) ? { thoughtSignature: UNSIGNED_CALL } : {};
	const content: AssistantMessage["content"] = [
		...(calls.length > 0 ? thinkingToKeep(conversation, replies) : []),
		...(text ? [{ type: "text" as const, text }] : []),
		...calls.map((call) => ({ ...call, ...signature })),
	];
	const stopReason = calls.length > 0 ? "toolUse" : "stop";
	// No stored reply has the timestamp 0, so this message is never matched to one.
	return [
		{
			role: "assistant",
			content,
			api,
			provider,
			model,
			usage: { ...usage, cost: { ...usage.cost } },
			providerThinkingLevel,
			stopReason,
			timestamp: 0,
		},
	];
}

/** The turn that stands for `replies`. Any of their calls that stay whole come after the `smart_recall` call. */
export function recordTurn(
	conversation: Conversation,
	replies: readonly Reply[],
	prose: readonly string[],
): AgentMessage[] {
	const text = prose.filter((each) => each.trim()).join("\n\n");
	const calls = replies.flatMap((each) => each.calls);
	const first = calls[0]?.number;
	const last = calls.at(-1)?.number;
	if (first === undefined || last === undefined) return replyWith(conversation, replies, text, []);

	const keptCalls = calls.filter((call) => storedEntryOf(conversation, call)?.entry.isWhole);
	const keptInBlockVersion = (version: number) =>
		keptCalls
			.filter((call) => storedEntryOf(conversation, call)?.block.version === version)
			.flatMap((call) => wholeCall(conversation, call));
	// In a block stored as version 2, a kept call's entry holds the text, so only its images are added.
	const images = keptInBlockVersion(2).flatMap(({ result }) => result.content.filter(({ type }) => type === "image"));
	const whole = keptInBlockVersion(3);
	const id = idOf("r", first);
	const recall: ToolCall = { type: "toolCall", id, ...recallCall(conversation, `${first}-${last}`) };
	const recallResult: ToolResultMessage = {
		role: "toolResult",
		toolCallId: id,
		toolName: recall.name,
		content: [{ type: "text", text: entriesOfRange(conversation, first, last) }, ...images],
		isError: false,
		timestamp: 0,
	};
	recordResults.add(recallResult);
	const reply = replyWith(conversation, replies, text, [recall, ...whole.map(({ block }) => block)]);
	return [...reply, recallResult, ...whole.map(({ result }) => result)];
}

/** The turn after the record, with the folded calls that the latest prompt refers to. */
export function heldTurn(conversation: Conversation, calls: readonly Call[]): AgentMessage[] {
	const whole = calls.flatMap((call) => wholeCall(conversation, call));
	const reply = replyWith(
		conversation,
		calls.map((call) => call.reply),
		"",
		whole.map(({ block }) => block),
	);
	return [...reply, ...whole.map(({ result }) => result)];
}
