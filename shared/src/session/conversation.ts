// A session is a tree of entries, and a branch is the path from its root to one leaf. A `Conversation` indexes one
// branch's replies (assistant messages), tool calls and results, and is built up one entry at a time.

import { isDeepStrictEqual } from "node:util";
import type { AssistantMessage, ToolCall, ToolResultMessage, UserMessage } from "@earendil-works/pi-ai";
import type { ContextEditEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { getOrInsert } from "../text/index.ts";
import { RECALL_TOOL, recallInRead } from "./own-names.ts";

/** Where in the session a reply, a result or other data is stored. */
export interface Placed {
	entryId: string;
	/** The entry's index in the branch. */
	position: number;
}

export interface Reply extends Placed {
	/** Counted from 1, over the whole branch. */
	number: number;
	message: AssistantMessage;
	calls: Call[];
}

export interface Result extends Placed {
	/** The result as it was stored, before any `context_edit`. */
	message: ToolResultMessage;
}

export interface Call {
	/** Counted from 1, over the whole branch. The number identifies the call, since some providers reuse ids. */
	number: number;
	id: string;
	tool: string;
	args: ToolCall["arguments"];
	reply: Reply;
	/** Absent while the call runs, and for ever if the call's reply failed. */
	result?: Result;
}

/** What an extension stored in a custom entry. */
export interface Stored<Data = unknown> extends Placed {
	data: Data;
	/** How many replies came before the entry. */
	repliesBefore: number;
}

export interface Compaction extends Placed {
	/** The position of the first entry that the compaction left in the context. */
	keptFrom: number;
	repliesBefore: number;
}

export interface Conversation {
	/** The working folder, which the paths in calls start from. */
	cwd: string;
	entries: SessionEntry[];
	/** Each entry's index in `entries`, by its id. */
	positions: Map<string, number>;
	replies: Reply[];
	calls: Call[];
	/** The calls that have a result, in the order of the results. */
	answered: Call[];
	latestPrompt?: UserMessage;
	/** Context edits, by the id of the entry that each one changes. A later edit replaces an earlier one. */
	edits: Map<string, ContextEditEntry>;
	compactions: Compaction[];
	/** Custom entries, by `customType`. */
	stored: Map<string, Stored[]>;
}

export const emptyConversation = (cwd = "."): Conversation => ({
	cwd,
	entries: [],
	positions: new Map(),
	replies: [],
	calls: [],
	answered: [],
	edits: new Map(),
	compactions: [],
	stored: new Map(),
});

const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const NO_USAGE = { ...NO_COST, totalTokens: 0, cost: { ...NO_COST, total: 0 } };

/** pi opens sessions that other programs wrote or converted, whose replies may lack fields that its types promise. */
function withMissingFields(message: AssistantMessage): AssistantMessage {
	const { api, provider, model, content, usage } = message;
	if (api && provider && model && content && usage?.cost) return message;
	const named = { api: api ?? "", provider: provider ?? "", model: model ?? "" };
	return { ...message, ...named, content: content ?? [], usage: { ...NO_USAGE, ...usage } };
}

function addReply({ replies, calls }: Conversation, placed: Placed, stored: AssistantMessage): void {
	const message = withMissingFields(stored);
	const reply: Reply = { ...placed, number: replies.length + 1, message, calls: [] };
	replies.push(reply);
	for (const block of message.content) {
		if (block.type !== "toolCall") continue;
		const args = block.arguments ?? {};
		const tool = recallInRead(block.name, args.path) ? RECALL_TOOL : block.name;
		const call = { number: calls.length + 1, id: block.id, tool, args, reply };
		calls.push(call);
		reply.calls.push(call);
	}
}

function addResult({ replies, answered }: Conversation, placed: Placed, message: ToolResultMessage): void {
	const call = replies.at(-1)?.calls.find(({ id, result }) => id === message.toolCallId && !result);
	if (!call) return;
	call.result = { ...placed, message: message.content ? message : { ...message, content: [] } };
	answered.push(call);
}

/** Whether an edit only removes a reply's thinking blocks, and leaves its text and its tool calls as they were. */
function onlyRemovesThinking({ entries, positions }: Conversation, edit: ContextEditEntry): boolean {
	const target = entries[positions.get(edit.targetId) ?? -1];
	if (target?.type !== "message" || target.message.role !== "assistant") return false;
	const withoutThinking = target.message.content?.filter(({ type }) => type !== "thinking");
	return edit.replacement !== null && isDeepStrictEqual(edit.replacement.content, withoutThinking);
}

/** Takes in the branch's next entry. */
export function addEntry(conversation: Conversation, entry: SessionEntry): void {
	const { entries, positions, replies, stored } = conversation;
	const placed = { entryId: entry.id, position: entries.length };
	entries.push(entry);
	positions.set(entry.id, placed.position);
	if (entry.type === "message") {
		const { message } = entry;
		if (message.role === "user") conversation.latestPrompt = message;
		if (message.role === "assistant") addReply(conversation, placed, message);
		if (message.role === "toolResult") addResult(conversation, placed, message);
	} else if (entry.type === "context_edit") {
		if (onlyRemovesThinking(conversation, entry)) conversation.edits.delete(entry.targetId);
		else conversation.edits.set(entry.targetId, entry);
	} else if (entry.type === "compaction") {
		const keptFrom = positions.get(entry.firstKeptEntryId) ?? placed.position;
		conversation.compactions.push({ ...placed, keptFrom, repliesBefore: replies.length });
	} else if (entry.type === "custom") {
		getOrInsert(stored, entry.customType, () => []).push({
			...placed,
			data: entry.data,
			repliesBefore: replies.length,
		});
	}
}

/** A reply that ended in an error or with Esc. pi leaves it out of every request, and runs none of its calls. */
export const hasFailed = ({ stopReason }: AssistantMessage): boolean =>
	stopReason === "error" || stopReason === "aborted";

/** The latest reply that did not fail. */
export const lastAnswer = ({ replies }: Conversation): Reply | undefined =>
	replies.findLast(({ message }) => !hasFailed(message));

/** The model's unfinished call with this id. A nested call's id, such as `abc/2`, gives its parent call `abc`. */
export const runningCall = ({ replies }: Conversation, toolCallId: string): Call | undefined =>
	replies.at(-1)?.calls.find(({ id, result }) => !result && (id === toolCallId || toolCallId.startsWith(`${id}/`)));
