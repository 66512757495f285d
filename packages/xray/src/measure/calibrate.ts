// How the provider's count compares with our estimate.

import type { AssistantMessage, SystemMessage } from "@earendil-works/pi-ai";
import { calculateContextTokens, sessionEntryToContextMessages } from "@earendil-works/pi-coding-agent";
import { sentOf } from "@pi-lean/core/cost";
import { type AgentMessage, type Conversation, hasFailed } from "@pi-lean/core/session";
import { estimateMessages } from "./messages.ts";

/** A request can calibrate the estimate of the prompt and tools only if messages are at most this share of it. */
const MAX_MESSAGE_SHARE = 0.1;
/** With more entries than this before a request, messages are assumed to be over that share. */
const MAX_ENTRIES = 200;
/** A ratio outside these bounds means that the provider cut the request, or counts something else. */
const MIN_SCALE = 0.5;
const MAX_SCALE = 2;

export const isSystem = (message: AgentMessage): message is SystemMessage => message.role === "system";

export const rewritesHistory = ({ type }: { type: string }) => type === "compaction" || type === "context_edit";

/** A reply for which the provider has reported tokens. */
export const isCountedReply = (message: AgentMessage): message is AssistantMessage =>
	message.role === "assistant" &&
	!hasFailed(message) &&
	Boolean(message.usage) &&
	calculateContextTokens(message.usage) > 0;

/**
 * The ratio of the provider's token count to our estimate, from the latest model's first request on the branch. The
 * ratio is 1 unless that request was mostly the prompt and tools. Later messages never change the ratio.
 */
export function calibrate(
	{ replies, entries }: Conversation,
	estimatePrompt: (history: SystemMessage[]) => number,
): number {
	const counted = replies.filter(({ message }) => isCountedReply(message));
	const first = counted.find(({ message }) => message.model === counted.at(-1)?.message.model);
	if (!first) return 1;
	const before = entries.slice(0, first.position);
	if (before.length > MAX_ENTRIES || before.some(rewritesHistory)) return 1;
	const messages = before.flatMap(sessionEntryToContextMessages);
	const messageTokens = estimateMessages(messages);
	const estimate = estimatePrompt(messages.filter(isSystem)) + messageTokens;
	const scale = sentOf(first.message.usage) / estimate;
	return messageTokens <= estimate * MAX_MESSAGE_SHARE && scale >= MIN_SCALE && scale <= MAX_SCALE ? scale : 1;
}
