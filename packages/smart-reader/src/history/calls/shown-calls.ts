// Each call as the model was shown it. A call or message is "altered" if another extension's hook changed it in a
// request. The record and recall use the altered version, so they never reveal what that extension took out.

import type { ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import { type ExtensionAPI, type SessionEntry, sessionEntryToContextMessages } from "@earendil-works/pi-coding-agent";
import {
	type AgentMessage,
	type Call,
	type Conversation,
	entryType,
	foldsIn,
	hasFailed,
	incrementalReducer,
	keptFrom,
	type Matched,
	projectedResult,
	unfoldedResult,
} from "@pi-lean/core/session";
import { hashText, isRecord, textOf } from "@pi-lean/core/text";
import isEqual from "fast-deep-equal";
import * as z from "zod/mini";
import { callsWithUnsentLines, REMOVED, unsentLinesIn, withoutLines } from "./unsent-lines.ts";

export interface ShownCall {
	call: Call;
	args: ToolCall["arguments"];
	content: ToolResultMessage["content"];
}

/**
 * The entries whose messages another extension changed in a request. Such a change leaves no other trace in the
 * session, so after a compaction or a restart only this list tells recall not to show those entries.
 */
const alterations = entryType("pi-smart-reader/altered", () =>
	z.object({ version: z.literal(1), entries: z.array(z.string()) }),
);

/**
 * The altered versions of the calls and messages that our compaction removed. Other extensions' hooks never see those
 * messages again, so the versions are stored for the record to use, also after a restart.
 */
const alteredVersions = entryType("pi-smart-reader/altered-versions", () =>
	z.object({
		version: z.literal(1),
		calls: z.array(
			z.object({
				call: z.number(),
				args: z.custom<ShownCall["args"]>(isRecord),
				content: z.custom<ShownCall["content"]>(Array.isArray),
			}),
		),
		messages: z.array(z.object({ entry: z.string(), message: z.custom<AgentMessage>(isRecord) })),
	}),
);

const emptyMemory = () => ({
	/** The calls that differed from the session, in the version last seen in a request. Undefined for a dropped call. */
	altered: new Map<Call, ShownCall | undefined>(),
	/** The same for messages, by entry id. */
	messages: new Map<string, AgentMessage | undefined>(),
	/** The ids of the entries that `alterations` lists, but that were unchanged again when last seen in a request. */
	unaltered: new Set<string>(),
});

/** What is known of other extensions' changes: the stored versions, and what each request has shown since. */
const memoryOf = incrementalReducer(alteredVersions.allIn, emptyMemory, (memory, { data }, conversation) => {
	for (const { call: number, ...version } of data.calls) {
		const call = conversation.calls[number - 1];
		if (call) memory.altered.set(call, { call, ...version });
	}
	for (const { entry, message } of data.messages) memory.messages.set(entry, message);
});

/** Call this just before a compaction that keeps the entries from the position `end` on. */
export function storeAlteredVersions(pi: ExtensionAPI, conversation: Conversation, end: number): void {
	const memory = memoryOf(conversation);
	const isBeingCompacted = (position = -1) => position >= keptFrom(conversation) && position < end;
	const calls = [...memory.altered.values()].flatMap((shown) =>
		shown && isBeingCompacted(shown.call.reply.position) ? { ...shown, call: shown.call.number } : [],
	);
	const messages = [...memory.messages].flatMap(([entry, message]) =>
		message && isBeingCompacted(conversation.positions.get(entry)) && wasAltered(conversation, entry)
			? { entry, message }
			: [],
	);
	if (calls.length + messages.length > 0) alteredVersions.append(pi, { version: 1, calls, messages });
}

const storedAlterations = incrementalReducer(
	alterations.allIn,
	() => new Set<string>(),
	(entryIds, { data }) => {
		for (const id of data.entries) entryIds.add(id);
	},
);

export const wasAltered = (conversation: Conversation, entryId: string): boolean =>
	storedAlterations(conversation).has(entryId) && !memoryOf(conversation).unaltered.has(entryId);

/** A call's arguments after any `context_edit` of its reply. Undefined if the edit removed the call. */
function projectedArguments({ edits }: Conversation, call: Call): ShownCall["args"] | undefined {
	const edit = edits.get(call.reply.entryId);
	if (!edit) return call.args;
	const content = edit.replacement?.content;
	const blocks = Array.isArray(content) ? content.filter((block) => block.type === "toolCall") : [];
	return blocks.find(({ id }) => id === call.id)?.arguments;
}

/**
 * The call as the model was shown it. Undefined if another extension removed the call, or if its changed version is no
 * longer known.
 */
export function shownCall(conversation: Conversation, call: Call): ShownCall | undefined {
	const { altered } = memoryOf(conversation);
	const args = projectedArguments(conversation, call);
	const isKnown = args && !(call.result && wasAltered(conversation, call.result.entryId));
	const asStored = isKnown ? { call, args, content: unfoldedResult(conversation, call) } : undefined;
	const shown = altered.has(call) ? altered.get(call) : asStored;
	const unsent = shown && unsentLinesIn(conversation).get(call.number);
	return unsent ? withoutLines(shown, unsent) : shown;
}

/** A hash of a call that another extension has changed, to notice further changes. Undefined for an unchanged call. */
export const fingerprintOf = ({ call, args, content }: ShownCall): string | undefined =>
	args === call.args && (!call.result || content === call.result.message.content)
		? undefined
		: hashText(JSON.stringify([args, content]));

/** The text of a prompt, a reply, a `!` command or an extension's message. "" for any other, such as a tool result. */
export function wordsOf(message: AgentMessage): string {
	if (message.role === "bashExecution")
		return message.excludeFromContext ? "" : `${message.command}\n${message.output}`;
	return message.role === "user" || message.role === "assistant" || message.role === "custom"
		? textOf(message.content ?? "")
		: "";
}

/** The stored messages that have text. `@__PURE__` lets the bundler drop this, and pi's import, from the CLI. */
const messagesWithWordsIn = /* @__PURE__ */ incrementalReducer(
	({ entries }) => entries,
	(): { entry: SessionEntry; position: number; message: AgentMessage; words: string }[] => [],
	(found, entry, { positions }) => {
		const [message] = sessionEntryToContextMessages(entry);
		const words = message && wordsOf(message);
		if (words) found.push({ entry, position: positions.get(entry.id) ?? 0, message, words });
	},
);

/** Every result is compared in every request, and nearly all are text, for which this is quicker than `isEqual`. */
const isSameContent = (first: ShownCall["content"], second: ShownCall["content"]): boolean =>
	first.length === second.length &&
	first.every((part, index) => {
		const other = second[index];
		return part.type === "text" && other?.type === "text" ? part.text === other.text : isEqual(part, other);
	});

/** The request's version of each call, at the index of the call's number. */
function callsIn(request: readonly Matched[]): (ShownCall | undefined)[] {
	const shown: (ShownCall | undefined)[] = [];
	for (const { message, reply, call } of request) {
		const answered = call && shown[call.number];
		if (answered && message.role === "toolResult") answered.content = message.content;
		if (message.role !== "assistant") continue;
		for (const block of message.content) {
			const made =
				block.type === "toolCall" && reply?.calls.find(({ id, number }) => id === block.id && !shown[number]);
			if (made) shown[made.number] = { call: made, args: block.arguments ?? {}, content: [] };
		}
	}
	return shown;
}

export function storeAlterations(pi: ExtensionAPI, entries: string[]): void {
	if (entries.length > 0) alterations.append(pi, { version: 1, entries });
}

/**
 * Compares a request with the session from the position `from` on, and remembers what other extensions' `context` hooks
 * have altered. Returns the ids of the altered entries that `storeAlterations` has not stored yet.
 */
export function noteAlterations(
	conversation: Conversation,
	request: readonly Matched[],
	from = keptFrom(conversation),
): string[] {
	const { altered, messages, unaltered } = memoryOf(conversation);
	const unstored: string[] = [];
	const stored = storedAlterations(conversation);
	function note(entryId: string, isSame: boolean): void {
		if (stored.has(entryId)) unaltered[isSame ? "add" : "delete"](entryId);
		else if (!isSame) unstored.push(entryId);
	}
	const inRequest = callsIn(request);
	const firstCallIndex = conversation.calls.findLastIndex(({ reply }) => reply.position < from) + 1;
	for (const call of conversation.calls.slice(firstCallIndex)) {
		const shown = inRequest[call.number];
		const isSame =
			isEqual(shown?.args, projectedArguments(conversation, call)) &&
			isSameContent(shown?.content ?? [], projectedResult(conversation, call));
		if (isSame) altered.delete(call);
		else altered.set(call, shown);
		if (call.result) note(call.result.entryId, isSame);
	}
	const dialogue = request.filter(({ message }) => message.role !== "toolResult");
	const byTime = Map.groupBy(dialogue, ({ message }) => message.timestamp);
	for (const { entry, position, message, words } of messagesWithWordsIn(conversation)) {
		if (position < from || conversation.edits.has(entry.id)) continue;
		const versions = byTime.get(message.timestamp)?.map((each) => each.message) ?? [];
		// An extension that only adds to a prompt hides nothing.
		const isSame = versions.some((version) => wordsOf(version).includes(words));
		note(entry.id, isSame);
		const changed = versions.find(({ role }) => role === message.role);
		if (!isSame) messages.set(entry.id, changed);
	}
	return unstored;
}

/**
 * Replaces each altered message by its latest altered version. If that version is no longer known, a reply loses its
 * text and any other message is left out. Tool results are not touched, since `shownCall` handles those.
 */
export function asLastAltered(conversation: Conversation, messages: readonly AgentMessage[]): AgentMessage[] {
	const { entries, positions } = conversation;
	const keyOf = (message: AgentMessage) => `${message.role} ${message.timestamp} ${wordsOf(message)}`;
	const alteredIds = new Map<string, string>();
	for (const id of storedAlterations(conversation)) {
		const entry = entries[positions.get(id) ?? -1];
		if (!entry || !wasAltered(conversation, id)) continue;
		for (const message of sessionEntryToContextMessages(entry))
			if (wordsOf(message)) alteredIds.set(keyOf(message), id);
	}
	return messages.flatMap((message) => {
		const id = alteredIds.size > 0 ? alteredIds.get(keyOf(message)) : undefined;
		if (id === undefined) return message;
		const version = memoryOf(conversation).messages.get(id);
		if (version) return version;
		if (message.role !== "assistant") return [];
		return { ...message, content: message.content.filter(({ type }) => type !== "text") };
	});
}

/** Whether every call is known to be as the session stores it. */
export const isUntouchedByOthers = (conversation: Conversation): boolean =>
	conversation.edits.size + memoryOf(conversation).altered.size + storedAlterations(conversation).size === 0 &&
	callsWithUnsentLines(conversation).length === 0;

/** How many calls other extensions have removed from requests, or cut to under half their text. */
export function countShortenedByOthers(conversation: Conversation): number {
	const { calls, edits } = conversation;
	const { version1ByResult } = foldsIn(conversation);
	// A fold stored as version 1 is a `context_edit` of our own, and `version1ByResult` lists those.
	const isEditedByOthers = ({ result }: Call) =>
		result && edits.has(result.entryId) && !version1ByResult.has(result.entryId);
	const changed = new Set([
		...memoryOf(conversation).altered.keys(),
		...callsWithUnsentLines(conversation),
		...(edits.size > 0 ? calls.filter(isEditedByOthers) : []),
	]);
	function isShortened(call: Call): boolean {
		const left = textOf(shownCall(conversation, call)?.content ?? []).replaceAll(REMOVED, "");
		return 2 * left.length < textOf(call.result?.message.content ?? []).length;
	}
	return [...changed].filter(isShortened).length;
}

export const shownAmong = (conversation: Conversation, calls: readonly Call[]): ShownCall[] =>
	calls.flatMap((call) => (!hasFailed(call.reply.message) && shownCall(conversation, call)) || []);
