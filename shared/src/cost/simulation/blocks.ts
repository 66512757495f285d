// A message as the blocks that a provider counts and caches: a text part, a call's arguments, a result.
import type { AssistantMessage, Message, ToolCall } from "@earendil-works/pi-ai";
import { hasFailed } from "../../session/index.ts";
import { textOf } from "../../text/index.ts";

/** What a provider puts around each block. */
export const FRAME_TOKENS = 8;
/** pi's own allowance for an image, as text that counts as much. */
const IMAGE = " image".repeat(1200);

export const callsIn = ({ content }: AssistantMessage): ToolCall[] =>
	content.filter((block) => block.type === "toolCall");

/** Reasoning is left out, since recordings hide most of it. */
export function blocksOf(message: Message): string[] {
	if (message.role === "system" || (message.role === "assistant" && hasFailed(message))) return [];
	const { content } = message;
	if (typeof content === "string") return [content];
	if (message.role === "toolResult")
		return [textOf(content) + IMAGE.repeat(content.filter(({ type }) => type === "image").length)];
	return content.flatMap((block) => {
		if (block.type === "toolCall") return JSON.stringify(block.arguments);
		return block.type === "image" ? IMAGE : block.type === "text" ? block.text : [];
	});
}
