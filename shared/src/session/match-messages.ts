// pi hands a request's messages to an extension as copies without their entries' ids, and other extensions may have
// changed, dropped or added some. This file matches each message to its reply or call in the conversation.
import type { SessionProjection } from "@earendil-works/pi-coding-agent";
import { getOrInsert } from "../text/index.ts";
import type { Call, Conversation, Reply } from "./conversation.ts";
import { keptFrom } from "./folds.ts";
import { incrementalReducer } from "./follow-branch.ts";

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

/** Without this index, each message that another extension has changed would cost a search of all replies. */
const repliesByTimeIn = incrementalReducer(
	({ replies }) => replies,
	() => new Map<number, Reply[]>(),
	(byTime, reply) => getOrInsert(byTime, reply.message.timestamp, () => []).push(reply),
);

/** Matches messages to their replies and calls. `messages` start at the position `from` in the branch. */
export function matchMessages(
	conversation: Conversation,
	messages: readonly AgentMessage[],
	from = keptFrom(conversation),
): Matched[] {
	const repliesByTime = repliesByTimeIn(conversation);
	let lastReplyNumber = conversation.replies.findLastIndex(({ position }) => position < from) + 1;
	let reply: Reply | undefined;
	let unanswered: Call[] = [];
	return messages.map((message): Matched => {
		if (message.role === "assistant") {
			// Replies are matched by timestamp. Call ids only break a tie, since some servers reuse them in every reply.
			const candidates = repliesByTime.get(message.timestamp)?.filter(({ number }) => number > lastReplyNumber) ?? [];
			const isInMessage = ({ id }: Call) =>
				message.content.some((block) => block.type === "toolCall" && block.id === id);
			reply = (candidates.length > 1 && candidates.find(({ calls }) => calls.some(isInMessage))) || candidates[0];
			lastReplyNumber = reply?.number ?? lastReplyNumber;
			unanswered = reply?.calls ?? [];
			return { message, reply };
		}
		if (message.role !== "toolResult") return { message };
		const call = unanswered.find(({ id }) => id === message.toolCallId);
		unanswered = unanswered.filter((each) => each !== call);
		return { message, reply, call };
	});
}
