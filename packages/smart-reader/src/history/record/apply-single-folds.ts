// Puts each singly folded call's note in the place of its result, or of its whole turn.
import type { UserMessage } from "@earendil-works/pi-ai";
import { type Call, type Conversation, foldsIn, hasFailed, type Matched, singleFoldOf } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { fingerprintOf, shownCall } from "../calls/shown-calls.ts";
import { noteFor } from "./fold-marked.ts";

/** The stored note, unless another extension has changed or removed the call since it was made. */
function noteOn(conversation: Conversation, call: Call): string | undefined {
	const stored = singleFoldOf(conversation, call);
	const shown = stored && shownCall(conversation, call);
	return shown && (stored.madeFrom === fingerprintOf(shown) ? stored.text : noteFor(shown));
}

export const blocksOf = ({ content }: UserMessage) =>
	typeof content === "string" ? [{ type: "text" as const, text: content }] : content;

export function withSingleFolds(conversation: Conversation, rest: readonly Matched[]): Matched[] {
	const sent: Matched[] = [];
	const hasNotes = foldsIn(conversation).byCall.size > 0;
	let isAfterNote = false;
	/** Some APIs refuse two of the user's messages in a row, so a note joins its neighbours. */
	function send(matched: Matched, isNote = false): void {
		const [last, { message }] = [sent.at(-1)?.message, matched];
		if ((isNote || isAfterNote) && last?.role === "user" && message.role === "user")
			sent.splice(-1, 1, { message: { ...last, content: [...blocksOf(last), ...blocksOf(message)] } });
		else sent.push(matched);
		isAfterNote = isNote;
	}
	for (const matched of rest) {
		const { message, reply, call } = matched;
		const first = reply?.calls[0];
		const isWholeTurn = first !== undefined && singleFoldOf(conversation, first)?.reply !== undefined;
		const note = call && noteOn(conversation, call);
		// pi drops a failed reply later on, and it must not keep a note from joining its neighbour.
		if (hasNotes && message.role === "assistant" && hasFailed(message)) continue;
		if (message.role === "assistant" && isWholeTurn) {
			const text = textOf(message.content);
			if (text.trim()) send({ reply, message: { ...message, content: [{ type: "text", text }], stopReason: "stop" } });
		} else if (message.role === "toolResult" && isWholeTurn) {
			if (note) send({ message: { role: "user", content: note, timestamp: message.timestamp } }, true);
		} else if (message.role === "toolResult" && note) {
			send({ ...matched, message: { ...message, content: [{ type: "text", text: note }] } });
		} else send(matched);
	}
	return sent;
}
