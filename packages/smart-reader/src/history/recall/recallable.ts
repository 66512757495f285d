// What smart_recall can give: any call on the branch, and the messages that a compaction has taken out.
import type { ImageContent } from "@earendil-works/pi-ai";
import { type Call, type Conversation, hasFailed, keptFrom } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { type ShownCall, shownCall, wasAltered, wordsOf } from "../calls/shown-calls.ts";

const SPEAKERS: Record<string, string> = {
	user: "the user's message",
	assistant: "your reply",
	bashExecution: "the user's shell command",
};

export interface Recallable {
	/** A call's number, or `m` and the position of a message in the branch. */
	id: string;
	position: number;
	/** The call's tool, or who wrote the message. */
	label: string;
	text: string;
	images: ImageContent[];
	shown?: ShownCall;
}

/** Undefined if another extension has removed the call. */
export function recallableCall(conversation: Conversation, call: Call): Recallable | undefined {
	const shown = shownCall(conversation, call);
	if (!shown) return undefined;
	const images = shown.content.filter((block) => block.type === "image");
	return {
		id: `${call.number}`,
		position: call.result?.position ?? call.reply.position,
		label: call.tool,
		text: textOf(shown.content),
		images,
		shown,
	};
}

/** Undefined if the entry is not a message with text or images, or if pi or an extension hides it from the model. */
export function recallableMessage(conversation: Conversation, position: number): Recallable | undefined {
	const entry = conversation.entries[position];
	if (entry?.type !== "message" || conversation.edits.has(entry.id) || wasAltered(conversation, entry.id))
		return undefined;
	const { message } = entry;
	const text = wordsOf(message);
	const label = SPEAKERS[message.role];
	const content = message.role === "user" && Array.isArray(message.content) ? message.content : [];
	const images = content.filter((block) => block.type === "image");
	if (!label || (!text && images.length === 0) || (message.role === "assistant" && hasFailed(message)))
		return undefined;
	return { id: `m${position}`, position, label, text, images };
}

/** Latest first. */
export function allRecallable(conversation: Conversation): Recallable[] {
	const calls = conversation.answered.flatMap((call) => recallableCall(conversation, call) ?? []);
	const compacted = Array.from(
		{ length: keptFrom(conversation) },
		(_, position) => recallableMessage(conversation, position) ?? [],
	);
	return [...calls, ...compacted.flat()].sort((a, b) => b.position - a.position);
}
