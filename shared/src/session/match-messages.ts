// pi hands a request's messages to an extension as copies without their entries' ids, and other extensions may have
// changed, dropped or added some. This file matches each message to its reply or call in the conversation.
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

/** The replies from a position in the branch on. */
export const repliesFrom = ({ replies }: Conversation, from: number): Reply[] =>
	replies.slice(replies.findLastIndex(({ position }) => position < from) + 1);

/** Matches messages to their replies and calls. `messages` start at the position `from` in the branch. */
export function matchMessages(
	conversation: Conversation,
	messages: readonly AgentMessage[],
	from = keptFrom(conversation),
): Matched[] {
	const repliesByTime = Map.groupBy(repliesFrom(conversation, from), ({ message }) => message.timestamp);
	let lastNumber = 0;
	let reply: Reply | undefined;
	let unanswered: Call[] = [];
	return messages.map((message): Matched => {
		if (message.role === "assistant") {
			const isInMessage = ({ id }: Call) =>
				message.content.some((block) => block.type === "toolCall" && block.id === id);
			const candidates = repliesByTime.get(message.timestamp)?.filter(({ number }) => number > lastNumber) ?? [];
			// Ids alone would not do, since some servers use the same ones in every reply.
			reply = candidates.find(({ calls }) => calls.some(isInMessage)) ?? candidates[0];
			lastNumber = reply?.number ?? lastNumber;
			unanswered = reply?.calls ?? [];
			return { message, reply };
		}
		if (message.role !== "toolResult") return { message };
		const call = unanswered.find(({ id }) => id === message.toolCallId);
		unanswered = unanswered.filter((each) => each !== call);
		return { message, reply, call };
	});
}
