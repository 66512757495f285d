// Builds a request's messages, with the record in the place of the folded replies. The session still holds those
// replies, so this runs for every request. A block's messages never depend on a later block, so a fold only appends to
// the record. Changing these rules changes the requests of stored conversations, and needs a new `layout` entry
// (docs/formats.md).
import {
	type AgentMessage,
	type Block,
	type Conversation,
	carriedCalls,
	foldsIn,
	hasFailed,
	type Matched,
	projectedResult,
	type Reply,
	singleFoldOf,
	summaryIndexIn,
	unfoldedResult,
} from "@pi-lean/core/session";
import { sum, textOf } from "@pi-lean/core/text";
import { noteOn, storedEntryOf } from "./entries-of-range.ts";
import { heldTurn, recordTurn } from "./record-turn.ts";
import { withoutVoidReasoning } from "./void-reasoning.ts";

/** Prose this long is a conclusion, and starts a turn, so that it stays after the calls that led to it. */
const CONCLUSION_CHARS = 400;
/** A turn's entries must fit in one page of `smart_recall`. */
const MAX_ENTRY_CHARS = 12_000;

export interface LaidOut {
	/** All that comes before the replies that are not folded. */
	record: AgentMessage[];
	/** The id of each block's last tool result. The entries after our own compaction count as the first block. */
	blockEnds: string[];
	/** What follows the record, before the folds of single calls are applied. */
	rest: Matched[];
	/** What the model is sent. */
	messages: AgentMessage[];
}

/** Groups consecutive folded replies into turns (see record-turn.ts), and appends each turn's messages to `record`. */
export function createTurnWriter(conversation: Conversation, record: AgentMessage[]) {
	let replies: Reply[] = [];
	let prose: string[] = [];
	let entryChars = 0;
	function endTurn(): void {
		record.push(...recordTurn(conversation, replies, prose));
		replies = [];
		prose = [];
		entryChars = 0;
	}
	function add(reply: Reply, text: string): void {
		const chars = sum(reply.calls.map((call) => storedEntryOf(conversation, call)?.entry.text.length ?? 0));
		const startsTurn =
			reply.calls.length === 0 || text.length >= CONCLUSION_CHARS || entryChars + chars > MAX_ENTRY_CHARS;
		if (startsTurn && replies.some(({ calls }) => calls.length > 0)) endTurn();
		replies.push(reply);
		prose.push(text);
		entryChars += chars;
	}
	return { add, endTurn };
}

/** The index in `request` where a block ends: at the next reply that is sent, or after the last reply's results. */
function endOfBlock(block: Block, request: readonly Matched[], from: number): number {
	for (let index = from; index < request.length; index++) {
		const { message, reply } = request[index] ?? {};
		if (message?.role === "assistant" && !hasFailed(message) && reply && reply.number > block.through.number)
			return index;
	}
	return Math.max(from, request.findLastIndex(({ reply }) => reply !== undefined) + 1);
}

/** A fold of version 1 is an edit that pi applies itself, so an `unfold` must put the result back. */
function withReadsUnfolded(conversation: Conversation, matched: Matched): Matched {
	const { message, call } = matched;
	const fold = call?.result && foldsIn(conversation).version1ByResult.get(call.result.entryId);
	if (!call || !fold?.undoneBy || message.role !== "toolResult") return matched;
	const isChangedByHook = textOf(message.content) !== textOf(projectedResult(conversation, call));
	if (isChangedByHook) return matched;
	return { ...matched, message: { ...message, content: unfoldedResult(conversation, call) } };
}

/** A call that was folded by itself has a note in the place of its result, or a turn in the place of its whole reply. */
function withSingleFold(conversation: Conversation, matched: Matched): Matched[] {
	const { message, reply, call } = matched;
	const isWholeReplyFolded = reply?.calls[0] && singleFoldOf(conversation, reply.calls[0])?.reply !== undefined;
	if (reply && isWholeReplyFolded) {
		if (message.role !== "assistant") return [];
		return recordTurn(conversation, [reply], [textOf(message.content)]).map((each) => ({ message: each }));
	}
	const note = call && noteOn(conversation, call);
	if (!note || message.role !== "toolResult") return [matched];
	return [{ ...matched, message: { ...message, content: [{ type: "text", text: note }] } }];
}

/** `carried` is the part of the record that outlasts our own compaction. It replaces that compaction's summary. */
export function layOut(
	conversation: Conversation,
	request: readonly Matched[],
	blocks: readonly Block[],
	carried?: readonly AgentMessage[],
): LaidOut {
	const record: AgentMessage[] = [];
	const blockEnds: string[] = [];
	function endBlock(): void {
		const last = record.findLast((message) => message.role === "toolResult");
		if (last) blockEnds.push(last.toolCallId);
	}
	const writer = createTurnWriter(conversation, record);
	let from = summaryIndexIn(request, conversation) + 1;
	record.push(...request.slice(0, from).map(({ message }) => message));
	if (carried) record.splice(-1, 1, ...carried);
	endBlock();
	for (const block of blocks) {
		const end = endOfBlock(block, request, from);
		for (const { message, reply } of request.slice(from, end)) {
			if (reply && message.role === "assistant" && !hasFailed(message)) writer.add(reply, textOf(message.content));
			if (reply) continue;
			// Prompts, changes to the system prompt and other extensions' messages stay as they are.
			writer.endTurn();
			record.push(message);
		}
		writer.endTurn();
		endBlock();
		from = end;
	}
	// Held calls (see `Block.held`) change with the next fold, so they come after the part that stays cached.
	const lastCarried = carried && carriedCalls(conversation).at(-1);
	const lastBlock = blocks.at(-1) ?? (lastCarried && storedEntryOf(conversation, lastCarried)?.block);
	const held = (lastBlock?.held ?? []).flatMap((number) => conversation.calls[number - 1] ?? []);
	const stillHeld = held.filter((call) => !singleFoldOf(conversation, call));
	record.push(...heldTurn(conversation, stillHeld));
	const rest = request.slice(from);
	const tail = rest.flatMap((each) => withSingleFold(conversation, withReadsUnfolded(conversation, each)));
	return { record, blockEnds, rest, messages: [...record, ...withoutVoidReasoning(conversation, tail)] };
}
