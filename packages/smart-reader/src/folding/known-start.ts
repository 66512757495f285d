// Most of a long request is the folded part, and that is nearly always what it was a request ago. Checking that costs a
// small part of matching it and writing its record again.

import type { AssistantMessage, ImageContent } from "@earendil-works/pi-ai";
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

type Part = AssistantMessage["content"][number] | ImageContent;

/** Nearly every part is text or a call. Comparing their few fields by name is much quicker than listing them first. */
function isSamePart(a: Part, b: Part | undefined): boolean {
	if (a.type === "text") return b?.type === "text" && a.text === b.text;
	if (a.type !== "toolCall") return isEqual(a, b);
	return b?.type === "toolCall" && a.id === b.id && a.name === b.name && isEqual(a.arguments, b.arguments);
}

function isSameContent(a: string | Part[], b: string | Part[]): boolean {
	if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
	return a.length === b.length && a.every((part, index) => isSamePart(part, b[index]));
}

/** A message's `details` and `usage` are not sent. */
function isSentAlike(a: AgentMessage, b: AgentMessage | undefined): boolean {
	if (a.role !== b?.role) return false;
	const hasOnlyContent = a.role !== "system" && b.role !== "system" && "content" in a && "content" in b;
	return hasOnlyContent ? isSameContent(a.content, b.content) : isEqual(a, b);
}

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
	if (next?.role !== "assistant" || next.timestamp !== last.nextTimestamp) return undefined;
	const matched = [...last.matched];
	for (const [index, { message }] of last.matched.entries()) {
		const now = messages[index];
		if (!isSentAlike(message, now)) return undefined;
		// System messages are passed on, so they must be this request's own.
		if (now?.role === "system") matched[index] = { message: now };
	}
	return { matched, record: copyOf(last.record), end: last.end };
}
