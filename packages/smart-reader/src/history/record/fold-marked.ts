// Folds the calls that the user has picked for folding. Each is replaced by a note where it stands, outside the record.

import { CHARS_PER_TOKEN, contentTokens } from "@pi-lean/core/cost";
import { type Call, type Conversation, foldOf, lastAnswer, type Matched, type SingleFold } from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";
import { callsMarked } from "../calls/marks.ts";
import { fingerprintOf, type ShownCall, shownAmong } from "../calls/shown-calls.ts";
import { noteFor } from "./entries-of-range.ts";

/** Arguments up to this long are not folded, so that the reply keeps its shape. */
const LONG_ARGUMENT_CHARS = 400;

/**
 * Whether a call's arguments are folded along with its result. Models imitate a placeholder in a call's arguments, so
 * arguments go only if the whole reply can be replaced, which needs all its calls to be marked. The last reply is never
 * replaced, since some providers want it back unchanged.
 */
function foldsArguments({ reply }: Call, marked: ShownCall[], conversation: Conversation): boolean {
	const ofReply = marked.filter(({ call }) => call.reply === reply);
	const chars = sum(ofReply.map(({ args }) => JSON.stringify(args).length));
	return ofReply.length === reply.calls.length && reply !== lastAnswer(conversation) && chars > LONG_ARGUMENT_CHARS;
}

/** A fold for each marked call that is still whole in `rest`, the part of a request after the record. */
export function foldsForMarked(conversation: Conversation, rest: readonly Matched[]): SingleFold[] {
	const waiting = callsMarked(conversation, "fold").filter((call) => !foldOf(conversation, call));
	const inRequest = waiting.filter(({ reply }) => rest.some((each) => each.reply === reply));
	const marked = shownAmong(conversation, inRequest);
	return marked.flatMap((shown) => {
		const { call, args, content } = shown;
		if (!call.result) return [];
		const text = noteFor(conversation, shown);
		const withArguments = foldsArguments(call, marked, conversation);
		const argumentChars = withArguments ? JSON.stringify(args).length : 0;
		const tokens = Math.round(contentTokens(content) + (argumentChars - text.length) / CHARS_PER_TOKEN);
		const reply = withArguments ? call.reply.entryId : undefined;
		return { call: call.number, result: call.result.entryId, reply, text, madeFrom: fingerprintOf(shown), tokens };
	});
}
