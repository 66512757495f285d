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
import type { Folded } from "../record/apply-folds.ts";
import { hasSentValues, type SentValues, sentValuesOf } from "./sent-values.ts";

/** The folded part of a request. */
export interface Start {
	matched: Matched[];
	record: Folded["record"];
	/** The system messages among `matched`. */
	system: AgentMessage[];
	/** The position of the first reply after it. */
	end: number;
}

/** A start, and what tells whether another request has it too. */
interface Remembered extends Omit<Start, "system"> {
	values: SentValues;
	systemIndexes: number[];
	block?: Block;
	keptFrom: number;
	nextTimestamp: number;
}

const memoryOf = perConversation((): { last?: Remembered } => ({}));

/** Later hooks may change in place what they are given, so they get copies. */
const copyOf = (record: Start["record"]): Start["record"] => record.map((block) => ({ ...block }));

export function rememberStart(conversation: Conversation, matched: readonly Matched[], { record, rest }: Folded): void {
	const [next] = rest;
	const start = matched.slice(0, matched.length - rest.length);
	memoryOf(conversation).last = next?.reply && {
		matched: start,
		record: copyOf(record),
		end: next.reply.position,
		values: sentValuesOf(start.map(({ message }) => message)),
		systemIndexes: start.flatMap(({ message }, index) => (message.role === "system" ? index : [])),
		block: blocksInForce(conversation).at(-1),
		keptFrom: keptFrom(conversation),
		nextTimestamp: next.message.timestamp,
	};
}

/** The start of `messages`, if it is the one that is remembered and the folds are the same. */
export function knownStart(conversation: Conversation, messages: readonly AgentMessage[]): Start | undefined {
	const { last } = memoryOf(conversation);
	if (!last?.block || last.block !== blocksInForce(conversation).at(-1) || last.keptFrom !== keptFrom(conversation))
		return undefined;
	const next = messages[last.matched.length];
	if (next?.role !== "assistant" || next.timestamp !== last.nextTimestamp) return undefined;
	if (!hasSentValues(messages.slice(0, last.matched.length), last.values)) return undefined;
	// System messages are passed on, so they must be this request's own.
	const matched = [...last.matched];
	const system: AgentMessage[] = [];
	for (const index of last.systemIndexes) {
		const message = messages[index];
		if (!message) continue;
		matched[index] = { message };
		system.push(message);
	}
	return { matched, record: copyOf(last.record), system, end: last.end };
}
