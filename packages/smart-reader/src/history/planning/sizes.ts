// How large a request and its replies are, in the provider's tokens. An estimate from characters is far too low for
// listings and for some writing systems, so the provider's own counts correct it.
import { CHARS_PER_TOKEN, contentTokens, scaleOfGrowth, sentOf } from "@pi-lean/core/cost";
import {
	type AgentMessage,
	type Conversation,
	foldsIn,
	hasFailed,
	lastAnswer,
	perConversation,
	type Reply,
} from "@pi-lean/core/session";
import { stringsIn, sum } from "@pi-lean/core/text";

const tokensOfTexts = (value: unknown): number => sum(stringsIn(value).map(({ length }) => length)) / CHARS_PER_TOKEN;

/** A message's estimated tokens, without reasoning. */
function estimateOf(message: AgentMessage): number {
	if (message.role === "system" || !("content" in message)) return tokensOfTexts(message);
	if (message.role !== "assistant") return contentTokens(message.content);
	const calls = message.content.flatMap((block) =>
		block.type === "toolCall" ? JSON.stringify(block.arguments ?? {}) : [],
	);
	return contentTokens(message.content) + tokensOfTexts(calls);
}

export const estimateOfAll = (messages: readonly AgentMessage[]): number => sum(messages.map(estimateOf));

/** A reply's output tokens. Some servers report far too few, so the estimate is the minimum. */
const outputOf = ({ message }: Reply): number => Math.max(message.usage.output, estimateOf(message));

/** How much the measured requests grew in all: by the provider's count, and by our estimate. */
const growthOf = perConversation(() => ({ repliesRead: 0, counted: 0, estimated: 0 }));

/**
 * The "scale": the provider's tokens per estimated token. It is measured on pairs of consecutive requests between which
 * only a reply and its tool results were added.
 */
export function scaleOf(conversation: Conversation): number {
	const growth = growthOf(conversation);
	const { replies, entries } = conversation;
	for (const reply of replies.slice(growth.repliesRead)) {
		const index = reply.number - 1;
		const previous = replies[index - 1];
		if (!previous || sentOf(previous.message.usage) === 0 || previous.message.model !== reply.message.model) continue;
		const between = entries.slice(previous.position + 1, reply.position);
		const results = between.flatMap((entry) => (entry.type === "message" ? entry.message : []));
		const counted = sentOf(reply.message.usage) - sentOf(previous.message.usage) - outputOf(previous);
		const hasFolded = foldsIn(conversation).all.some(({ repliesBefore }) => repliesBefore === previous.number);
		if (counted <= 0 || hasFolded || results.some(({ role }) => role !== "toolResult")) continue;
		// If the reply is larger than its results, an error in the reply's size would distort the measurement.
		if (estimateOfAll(results) < estimateOf(previous.message)) continue;
		growth.counted += counted;
		growth.estimated += estimateOfAll(results);
	}
	growth.repliesRead = replies.length;
	return scaleOfGrowth(growth);
}

/**
 * A reply's reasoning tokens. Most providers show only a summary of the reasoning, or nothing, so the count is the
 * output that the reply's text does not explain.
 */
export function reasoningOf({ message }: Reply, scale: number): number {
	const thinking = message.content.flatMap((block) => (block.type === "thinking" ? block.thinking : []));
	if (thinking.length === 0) return 0;
	return Math.max(
		tokensOfTexts(thinking),
		message.usage.reasoning || message.usage.output - scale * estimateOf(message),
	);
}

/** The size of a request: the last one's count plus the changes since, or an estimate where that count is stale. */
export function measureRequest(conversation: Conversation, messages: readonly AgentMessage[]): number {
	const scale = scaleOf(conversation);
	const last = lastAnswer(conversation);
	const { all, lastUnfold } = foldsIn(conversation);
	const rebuiltAt = Math.max(lastUnfold?.position ?? 0, conversation.compactions.at(-1)?.position ?? 0);
	if (!last || last.position < rebuiltAt || sentOf(last.message.usage) === 0) return scale * estimateOfAll(messages);
	const added = messages.slice(messages.findLastIndex((each) => each.role === "assistant" && !hasFailed(each)) + 1);
	const foldedSince = all.flatMap(({ position, parts }) => (position > last.position ? parts : []));
	return (
		sentOf(last.message.usage) +
		outputOf(last) +
		scale * estimateOfAll(added) -
		sum(foldedSince.map(({ tokens }) => tokens))
	);
}
