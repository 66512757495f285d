// A message as the blocks that a provider counts and caches: a text part, a call's arguments, a result.
import type { AssistantMessage, Message, ThinkingContent, ToolCall } from "@earendil-works/pi-ai";
import { hasFailed } from "../../session/index.ts";
import { textOf } from "../../text/index.ts";
import { IMAGE_TOKENS } from "../tokens.ts";

/** The overhead in tokens that a provider adds to each block. */
export const FRAME_TOKENS = 8;
/** Stands in for an image: a text with as many tokens as pi estimates for one. */
export const IMAGE = " image".repeat(IMAGE_TOKENS);

export const callsIn = ({ content }: AssistantMessage): ToolCall[] =>
	content.filter((block) => block.type === "toolCall");

export interface CacheBlock {
	/** Blocks with the same text are the same to a cache. */
	text: string;
	tokens: number;
	/** The request asks for a cache entry that ends here. */
	isMarked?: boolean;
	isReasoning?: boolean;
}

export const tokensOfBlocks = (blocks: readonly CacheBlock[]): number =>
	blocks.reduce((total, { tokens }) => total + tokens, 0);

/** Like a provider's thinking block, this one shows no text. Its signature holds its size, for `reasoningIn` to read. */
export const reasoningBlock = (replyNumber: number, tokens: number): ThinkingContent => ({
	type: "thinking",
	thinking: "",
	thinkingSignature: `reasoning-${replyNumber}-${tokens}`,
});

export const reasoningIn = (signature = ""): CacheBlock => ({
	text: signature,
	tokens: Number(/^reasoning-\d+-(\d+)$/.exec(signature)?.[1] ?? 0),
	isReasoning: true,
});

/** The texts of a message's blocks, without its reasoning. */
export function textsOf(message: Message): string[] {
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
