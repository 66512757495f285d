// A request as the blocks that a provider counts and caches: a text part, a call's arguments, a result.
import { getCurrentSystemMessage, getSystemMessageText, type Message } from "@earendil-works/pi-ai";
import { sum } from "@pi-lean/core/budget";
import { hasFailed } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { countTokens } from "../tokens.ts";

const FRAME_TOKENS = 8;
/** pi's own allowance for an image, as text that counts as much. */
const IMAGE = " image".repeat(1200);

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

/** The tool declarations and the system prompt, which come before every message. */
export function standingBlocks(request: Message[]): string[] {
	const system = getCurrentSystemMessage(request);
	return [JSON.stringify(system?.toolsAdded ?? []), system ? getSystemMessageText(system) : ""];
}

/** Counts the tokens of blocks. Each request repeats the last one, so counts are remembered. */
export function createCounter(): (blocks: readonly string[]) => number {
	const counted = new Map<string, number>();
	return (blocks) =>
		sum(
			blocks.map(
				(block) => counted.get(block) ?? counted.set(block, countTokens(block) + FRAME_TOKENS).get(block) ?? 0,
			),
		);
}
