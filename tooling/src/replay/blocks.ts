// The blocks that stand before a request's messages, and the exact size of any block.
import { getCurrentSystemMessage, getSystemMessageText, type Message } from "@earendil-works/pi-ai";
import { FRAME_TOKENS } from "@pi-lean/core/cost/simulation";
import { sum } from "@pi-lean/core/text";
import { countTokens } from "../tokens.ts";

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
