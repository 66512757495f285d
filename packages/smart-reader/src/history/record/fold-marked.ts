// The calls that the user has marked, each folded by itself where it stands.

import { CHARS_PER_TOKEN, contentTokens } from "@pi-lean/core/cost";
import { type Call, type Conversation, foldOf, hasFailed, type Matched, type SingleFold } from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";
import { callsMarked } from "../calls/marks.ts";
import { fingerprintOf, type ShownCall, shownAmong } from "../calls/shown-calls.ts";
import { noteFor } from "./entries-of-range.ts";

/** Shorter arguments stay, so that the reply keeps its shape. */
const LONG_ARGUMENT_CHARS = 400;

/**
 * Models imitate a marker in a call's arguments, so those go only with the whole reply's calls. The last reply stays,
 * since some providers want it back as it was.
 */
function takesArguments({ reply }: Call, marked: ShownCall[], { replies }: Conversation): boolean {
	const own = marked.filter(({ call }) => call.reply === reply);
	const chars = sum(own.map(({ args }) => JSON.stringify(args).length));
	const last = replies.findLast(({ message }) => !hasFailed(message));
	return own.length === reply.calls.length && reply !== last && chars > LONG_ARGUMENT_CHARS;
}

/** The marked calls that `rest`, the part of a request after the record, still holds whole. */
export function foldsForMarked(conversation: Conversation, rest: readonly Matched[]): SingleFold[] {
	const waiting = callsMarked(conversation, "fold").filter((call) => !foldOf(conversation, call));
	const held = waiting.filter(({ reply }) => rest.some((each) => each.reply === reply));
	const marked = shownAmong(conversation, held);
	return marked.flatMap((shown) => {
		const { call, args, content } = shown;
		if (!call.result) return [];
		const [text, withArguments] = [noteFor(shown, conversation.cwd), takesArguments(call, marked, conversation)];
		const freedChars = (withArguments ? JSON.stringify(args).length : 0) - text.length;
		const tokens = Math.round(contentTokens(content) + freedChars / CHARS_PER_TOKEN);
		const reply = withArguments ? call.reply.entryId : undefined;
		return { call: call.number, result: call.result.entryId, reply, text, madeFrom: fingerprintOf(shown), tokens };
	});
}
