// An extension that is loaded after this one can redact a request after our hook has run, so we never see its version
// of the messages. The provider's payload shows which lines were taken out. No entry or recall may show those lines.
import type { ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { type Call, type Conversation, entryType, incrementalReducer, perConversation } from "@pi-lean/core/session";
import { fieldsOf, hashText, isRecord, stringsIn, textOf, tryParseJson } from "@pi-lean/core/text";
import * as z from "zod/mini";

export const REMOVED = "(removed by another extension)";
const HASH_CHARS = 12;
/** At most this many lines of a call are sought as substrings of the payload. Any further ones count as removed. */
const MAX_SEARCHED_LINES = 100;

interface CallText {
	call: Call;
	args: ToolCall["arguments"];
	content: ToolResultMessage["content"];
}

/** `lines` are hashes of lines in the call's arguments or result. */
const unsentEntries = entryType("pi-smart-reader/unsent", () =>
	z.object({ version: z.literal(1), call: z.number(), lines: z.array(z.string()) }),
);

const hashOf = (line: string): string => hashText(line.trim()).slice(0, HASH_CHARS);

const checkedCallsOf = perConversation(() => new WeakSet<Call>());

/** The hashes of the lines that were not sent, by the call's number. */
export const unsentLinesIn = incrementalReducer(
	unsentEntries.allIn,
	() => new Map<number, Set<string>>(),
	(byCall, { data: { call, lines } }) => byCall.set(call, new Set([...(byCall.get(call) ?? []), ...lines])),
);

export const callsWithUnsentLines = (conversation: Conversation): Call[] =>
	unsentEntries.allIn(conversation).flatMap(({ data }) => conversation.calls[data.call - 1] ?? []);

export function withoutLines({ call, args, content }: CallText, hashes: ReadonlySet<string>): CallText {
	const clean = (text: string) => text.replace(/.+/g, (line) => (hashes.has(hashOf(line)) ? REMOVED : line));
	return {
		call,
		args: JSON.parse(JSON.stringify(args), (_key, value) => (typeof value === "string" ? clean(value) : value)),
		content: content.map((block) => (block.type === "text" ? { ...block, text: clean(block.text) } : block)),
	};
}

/** The strings in a part of the payload. Some APIs carry a call's arguments as a string of JSON, which is parsed. */
function textsInPayload(value: unknown): string[] {
	if (!isRecord(value) && !Array.isArray(value)) return stringsIn(value);
	return Object.entries(value).flatMap(([key, field]) => {
		if (key !== "arguments" || typeof field !== "string") return textsInPayload(field);
		// A tool's own parameter can have this name too, so the text itself stays.
		return [field, ...stringsIn(tryParseJson(field))];
	});
}

/**
 * Stores which lines of the calls are missing from the provider's payload. `unfolded` are the calls that were whole in
 * the request when it left this extension. Each call is checked once, unless `checksAgain` is set.
 */
export function noteUnsentLines(
	pi: ExtensionAPI,
	conversation: Conversation,
	unfolded: readonly CallText[],
	payload: unknown,
	checksAgain: boolean,
): void {
	const checked = checkedCallsOf(conversation);
	const { messages, input, contents } = fieldsOf(payload);
	// The list of messages has one of these names, depending on the provider's API.
	const items = messages ?? input ?? contents;
	const toCheck = unfolded.filter(({ call }) => call.result && (checksAgain || !checked.has(call)));
	// A payload in an unknown format cannot be checked.
	if (toCheck.length === 0 || !Array.isArray(items)) return;
	const sentTexts = textsInPayload(items);
	const sentWhole = new Set(checksAgain ? sentTexts : []);
	let sentLines: Set<string> | undefined;
	for (const { call, args, content } of toCheck) {
		checked.add(call);
		// `sentWhole` is only a shortcut, which spares the search for a text that was sent as a string of its own.
		const changedTexts = [...stringsIn(args), textOf(content)].filter(
			(text) => !sentWhole.has(text) && !sentTexts.findLast((sent) => sent.includes(text)),
		);
		if (changedTexts.length === 0) continue;
		sentLines ??= new Set(sentTexts.flatMap((text) => text.match(/.+/g) ?? []).map((line) => line.trim()));
		const missing = changedTexts
			.flatMap((text) => text.match(/.+/g) ?? [])
			.filter((line) => line.trim() && !line.includes(REMOVED) && !sentLines?.has(line.trim()))
			.filter((line, index) => index >= MAX_SEARCHED_LINES || !sentTexts.some((sent) => sent.includes(line.trim())));
		if (missing.length > 0)
			unsentEntries.append(pi, { version: 1, call: call.number, lines: [...new Set(missing.map(hashOf))] });
	}
}
