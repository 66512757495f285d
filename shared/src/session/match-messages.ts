// pi hands a request's messages to an extension as copies without their entries' ids, and other extensions may have
// changed, dropped or added some. This file matches each message to its reply or call in the conversation.
import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { SessionProjection } from "@earendil-works/pi-coding-agent";
import type { Call, Conversation, Reply } from "./conversation.ts";
import { keptFrom } from "./folds.ts";

export type AgentMessage = SessionProjection["messages"][number];

export interface Matched {
	message: AgentMessage;
	/** Set for a message of the model, and for the results that follow it. */
	reply?: Reply;
	/** Set for a tool result. */
	call?: Call;
}

/** The index of the compaction summary in a request, or -1 if there is none. */
export const summaryIndexIn = (request: readonly Matched[], { compactions }: Conversation): number =>
	compactions.length > 0 ? request.findIndex(({ message }) => message.role === "compactionSummary") : -1;

/** Replies are matched by timestamp. Call ids only break a tie, since some servers reuse them in every reply. */
function findReply(replies: readonly Reply[], fromIndex: number, message: AssistantMessage): Reply | undefined {
	const isInMessage = ({ id }: Call) => message.content.some((block) => block.type === "toolCall" && block.id === id);
	const hasCalls = message.content.some(({ type }) => type === "toolCall");
	let firstOfSameTime: Reply | undefined;
	for (let index = fromIndex; index < replies.length; index++) {
		const reply = replies[index];
		if (reply?.message.timestamp !== message.timestamp) continue;
		if (!hasCalls || reply.calls.some(isInMessage)) return reply;
		firstOfSameTime ??= reply;
	}
	return firstOfSameTime;
}

/** Matches messages to their replies and calls. `messages` start at the position `from` in the branch. */
export function matchMessages(
	conversation: Conversation,
	messages: readonly AgentMessage[],
	from = keptFrom(conversation),
): Matched[] {
	let lastReplyNumber = conversation.replies.findLastIndex(({ position }) => position < from) + 1;
	let reply: Reply | undefined;
	let unanswered: Call[] = [];
	return messages.map((message): Matched => {
		if (message.role === "assistant") {
			reply = findReply(conversation.replies, lastReplyNumber, message);
			lastReplyNumber = reply?.number ?? lastReplyNumber;
			unanswered = reply?.calls.slice() ?? [];
			return { message, reply };
		}
		if (message.role !== "toolResult") return { message };
		const index = unanswered.findIndex(({ id }) => id === message.toolCallId);
		const [call] = index === -1 ? [] : unanswered.splice(index, 1);
		return { message, reply, call };
	});
}
