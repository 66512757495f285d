// Estimates the token counts that a recorded conversation had at its provider, from the usage in its replies.
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { hasFailed } from "../../session/index.ts";
import { getOrInsert, sum } from "../../text/index.ts";
import { byKind, paymentOf, sentOf } from "../payment.ts";
import { type CacheBlock, FRAME_TOKENS, reasoningBlock, reasoningIn, textsOf } from "./blocks.ts";

/** Bounds on a provider's token count, as a multiple of the count by OpenAI's o200k tokenizer. */
const MIN_SCALE = 1;
const MAX_SCALE = 1.7;

export type Sizes = ReturnType<typeof measureRecording>;

/** What the provider counted for a reply and its request. All zero where nothing was recorded. */
export const recordedTokens = ({ usage }: AssistantMessage) => paymentOf(usage)?.tokens ?? byKind(() => 0);

/**
 * The provider's tokens per counted token. Within a run, a request grows by the last output plus the tool results, so
 * the growth beyond that output is the provider's count of the results.
 */
function scaleOf(messages: readonly Message[], count: (text: string) => number): number {
	let providerTokens = 0;
	let countedTokens = 0;
	let last: AssistantMessage | undefined;
	let resultTokens = 0;
	for (const message of messages) {
		if (message.role === "user") last = undefined;
		if (message.role === "toolResult") resultTokens += sum(textsOf(message).map(count));
		if (message.role !== "assistant" || sentOf(recordedTokens(message)) === 0) continue;
		const before = last && recordedTokens(last);
		const growth = before ? sentOf(recordedTokens(message)) - sentOf(before) - before.output : 0;
		if (growth > 0) {
			providerTokens += growth;
			countedTokens += resultTokens;
		}
		last = message;
		resultTokens = 0;
	}
	return Math.min(MAX_SCALE, Math.max(MIN_SCALE, providerTokens / Math.max(1, countedTokens)));
}

export function measureRecording(messages: readonly Message[], countTokens: (text: string) => number) {
	// Each request repeats the last one, so counts are remembered.
	const counts = new Map<string, number>();
	const count = (text: string) => getOrInsert(counts, text, () => countTokens(text) + FRAME_TOKENS);
	const scale = scaleOf(messages, count);
	const blockOf = (text: string): CacheBlock => ({ text, tokens: count(text) * scale });
	const known = new WeakMap<Message, CacheBlock[]>();
	let replies = 0;
	return {
		/** The provider's tokens for each counted one. */
		scale,
		blockOf,
		blocksOf(message: Message): CacheBlock[] {
			const sentContent = message.role === "assistant" && !hasFailed(message) ? message.content : [];
			return getOrInsert(known, message, () => [
				...sentContent.flatMap((block) => (block.type === "thinking" ? reasoningIn(block.thinkingSignature) : [])),
				...textsOf(message).map(blockOf),
			]);
		},
		/** Replaces the reply's thinking by one block, sized as the recorded output minus the visible text and calls. */
		withReasoning(reply: AssistantMessage): AssistantMessage {
			const tokens = Math.round(recordedTokens(reply).output - scale * sum(textsOf(reply).map(count)));
			const visible = reply.content.filter(({ type }) => type !== "thinking");
			return { ...reply, content: tokens > 0 ? [reasoningBlock(++replies, tokens), ...visible] : visible };
		},
	};
}
