// Most of a long request is the folded part, and that is nearly always what it was a request ago. Checking that costs a
// small part of matching it and writing its record again.

import {
	type AgentMessage,
	type Block,
	blocksInForce,
	type Conversation,
	keptFrom,
	type Matched,
	perConversation,
} from "@pi-lean/core/session";
import isEqual from "fast-deep-equal";
import type { Folded } from "./apply-folds.ts";

/** The folded part of a request. */
export interface Start {
	matched: Matched[];
	record: Folded["record"];
	/** The position of the first reply after it. */
	end: number;
}

const memoryOf = perConversation(
	(): { last?: Start & { block?: Block; keptFrom: number; nextTimestamp: number } } => ({}),
);

/** A message's `details` and `usage` are not sent. */
const isSentAlike = (a: AgentMessage, b: AgentMessage | undefined): boolean =>
	a.role === b?.role &&
	(a.role !== "system" && "content" in a && "content" in b ? isEqual(a.content, b.content) : isEqual(a, b));

/** Later hooks may change in place what they are given, so they get copies. */
const copyOf = (record: Start["record"]): Start["record"] => record.map((block) => ({ ...block }));

export function rememberStart(conversation: Conversation, matched: readonly Matched[], { record, rest }: Folded): void {
	const [next] = rest;
	memoryOf(conversation).last = next?.reply && {
		matched: matched.slice(0, matched.length - rest.length),
		record: copyOf(record),
		end: next.reply.position,
		block: blocksInForce(conversation).at(-1),
		keptFrom: keptFrom(conversation),
		nextTimestamp: next.message.timestamp,
	};
}

/** The start of `messages`, if it is what it was in the last request and the folds are the same. */
export function knownStart(conversation: Conversation, messages: readonly AgentMessage[]): Start | undefined {
	const { last } = memoryOf(conversation);
	if (!last?.block || last.block !== blocksInForce(conversation).at(-1) || last.keptFrom !== keptFrom(conversation))
		return undefined;
	const next = messages[last.matched.length];
	const isSame =
		next?.role === "assistant" &&
		next.timestamp === last.nextTimestamp &&
		last.matched.every(({ message }, index) => isSentAlike(message, messages[index]));
	if (!isSame) return undefined;
	// System messages are passed on, so they must be this request's own.
	const matched = last.matched.map((each, index) =>
		each.message.role === "system" ? { message: messages[index] ?? each.message } : each,
	);
	return { matched, record: copyOf(last.record), end: last.end };
}
