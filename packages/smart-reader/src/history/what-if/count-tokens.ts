// The size of what a replay sends. Each request repeats the last one, so sizes are remembered.
import type { Message } from "@earendil-works/pi-ai";
import { roughTokens } from "@pi-lean/core/cost";
import { blocksOf, FRAME_TOKENS } from "@pi-lean/core/cost/simulation";
import { sum } from "@pi-lean/core/text";

/** pi's own prompt and four tools. Older sessions do not hold theirs. */
export const USUAL_STANDING_TOKENS = 1500;
/** What pi-smart-reader's tools add to every request. */
export const DECLARATION_TOKENS = 380;

const counted = new WeakMap<Message, number>();

export function tokensOf(message: Message): number {
	const tokens = counted.get(message) ?? sum(blocksOf(message).map((block) => roughTokens(block) + FRAME_TOKENS));
	counted.set(message, tokens);
	return tokens;
}

/** The size of the prompt and the tools once these system messages have been applied in turn. */
export function standingTokensOf(messages: readonly Message[]): number {
	const pieces = new Map<unknown, string>();
	for (const message of messages) {
		if (message.role !== "system") continue;
		pieces.set(message, JSON.stringify(message.content ?? ""));
		for (const [name, text] of Object.entries(message.sections ?? {})) pieces.set(`section ${name}`, text ?? "");
		for (const { name } of message.toolsRemoved ?? []) pieces.delete(`tool ${name}`);
		for (const tool of message.toolsAdded ?? []) pieces.set(`tool ${tool.name}`, JSON.stringify(tool));
	}
	return pieces.size > 0 ? sum([...pieces.values()].map((text) => roughTokens(text))) : USUAL_STANDING_TOKENS;
}
