// How full the model's window is.
import { calculateContextTokens, estimateTokens } from "@earendil-works/pi-coding-agent";
import { type AgentMessage, type Conversation, foldsIn, hasFailed } from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";

/** pi's estimate goes by characters, and is far too low on listings and on CJK. The provider's count corrects it. */
const [MIN_SCALE, MAX_SCALE] = [0.5, 4];

export const tokensIn = (messages: readonly AgentMessage[]): number => sum(messages.map(estimateTokens));

/** The size of a request, and the provider's tokens for each estimated one. */
export function measureRequest(
	conversation: Conversation,
	messages: readonly AgentMessage[],
): { tokens: number; scale: number } {
	const estimate = tokensIn(messages);
	const last = conversation.replies.findLast(({ message }) => !hasFailed(message));
	const changedAt = Math.max(
		foldsIn(conversation).lastChange?.position ?? 0,
		conversation.compactions.at(-1)?.position ?? 0,
	);
	const counted =
		last && last.position > changedAt && last.message.usage ? calculateContextTokens(last.message.usage) : 0;
	if (counted === 0) return { tokens: estimate, scale: 1 };
	const since = tokensIn(
		messages.slice(messages.findLastIndex((each) => each.role === "assistant" && !hasFailed(each)) + 1),
	);
	const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, counted / Math.max(1, estimate - since)));
	return { tokens: counted + since * scale, scale };
}
