// How large a request and its replies are, in the provider's tokens. Estimates go by characters, which is far too low
// on listings and on some scripts, so the provider's own counts correct them.
import { CHARS_PER_TOKEN, contentTokens, sentOf } from "@pi-lean/core/cost";
import {
	type AgentMessage,
	type Conversation,
	foldsIn,
	hasFailed,
	perConversation,
	type Reply,
} from "@pi-lean/core/session";
import { stringsIn, sum } from "@pi-lean/core/text";

const MIN_SCALE = 0.5;
const MAX_SCALE = 4;
/** The first small turns are mostly the provider's framing, so they are weighed against this many exact tokens. */
const STEADYING_TOKENS = 1000;

const tokensOfTexts = (value: unknown): number => sum(stringsIn(value).map(({ length }) => length)) / CHARS_PER_TOKEN;

/** An estimate, without reasoning. */
export function estimateOf(message: AgentMessage): number {
	if (message.role === "system" || !("content" in message)) return tokensOfTexts(message);
	if (message.role !== "assistant") return contentTokens(message.content);
	const calls = message.content.flatMap((block) =>
		block.type === "toolCall" ? JSON.stringify(block.arguments ?? {}) : [],
	);
	return contentTokens(message.content) + tokensOfTexts(calls);
}

export const estimateOfAll = (messages: readonly AgentMessage[]): number => sum(messages.map(estimateOf));

/** Some servers report far less output than a reply holds. */
const outputOf = ({ message }: Reply): number => Math.max(message.usage.output, estimateOf(message));

const growthOf = perConversation(() => ({ repliesRead: 1, counted: STEADYING_TOKENS, estimated: STEADYING_TOKENS }));

/** The provider's tokens for each estimated one, from how much requests grew where only results were added to them. */
export function scaleOf(conversation: Conversation): number {
	const growth = growthOf(conversation);
	const { replies, entries } = conversation;
	for (const reply of replies.slice(growth.repliesRead)) {
		const before = replies[reply.number - 2];
		if (!before || sentOf(before.message.usage) === 0 || before.message.model !== reply.message.model) continue;
		const between = entries.slice(before.position + 1, reply.position);
		const results = between.flatMap((entry) => (entry.type === "message" ? entry.message : []));
		const counted = sentOf(reply.message.usage) - sentOf(before.message.usage) - outputOf(before);
		const hasFolded = foldsIn(conversation).all.some(({ repliesBefore }) => repliesBefore === before.number);
		if (counted <= 0 || hasFolded || results.some(({ role }) => role !== "toolResult")) continue;
		// Beside a large reply, any error in the reply's size would be put down to its results.
		if (estimateOfAll(results) < estimateOf(before.message)) continue;
		growth.counted += counted;
		growth.estimated += estimateOfAll(results);
	}
	growth.repliesRead = Math.max(1, replies.length);
	return Math.min(MAX_SCALE, Math.max(MIN_SCALE, growth.counted / growth.estimated));
}

/** Most providers show only a summary of the reasoning, or nothing. It is the output that the text does not explain. */
export function reasoningOf({ message }: Reply, scale: number): number {
	const thinking = message.content.flatMap((block) => (block.type === "thinking" ? block.thinking : []));
	if (thinking.length === 0) return 0;
	return Math.max(
		tokensOfTexts(thinking),
		message.usage.reasoning || message.usage.output - scale * estimateOf(message),
	);
}

/** The size of the request that `messages` make. */
export function measureRequest(conversation: Conversation, messages: readonly AgentMessage[]): number {
	const scale = scaleOf(conversation);
	const last = conversation.replies.findLast(({ message }) => !hasFailed(message));
	const { all, lastUnfold } = foldsIn(conversation);
	const rebuiltAt = Math.max(lastUnfold?.position ?? 0, conversation.compactions.at(-1)?.position ?? 0);
	if (!last || last.position < rebuiltAt || sentOf(last.message.usage) === 0) return scale * estimateOfAll(messages);
	const since = messages.slice(messages.findLastIndex((each) => each.role === "assistant" && !hasFailed(each)) + 1);
	const foldedSince = all.flatMap(({ position, parts }) => (position > last.position ? parts : []));
	return (
		sentOf(last.message.usage) +
		outputOf(last) +
		scale * estimateOfAll(since) -
		sum(foldedSince.map(({ tokens }) => tokens))
	);
}
