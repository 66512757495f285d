// The size of the "standing" part of a recorded session's requests: the system prompt and the tools.
import type { Message } from "@earendil-works/pi-ai";
import { sentOf } from "@pi-lean/core/cost";
import { recordedTokens, type Sizes, tokensOfBlocks } from "@pi-lean/core/cost/simulation";

/** pi's own prompt and four tools, for a session that recorded no usage. */
const USUAL_STANDING_TOKENS = 1500;
/** What pi-smart-reader's tools add to every request, in o200k tokens. */
export const DECLARATION_TOKENS = 380;

/** The tokens of the system prompt and the tools: what the first request had beyond its messages. */
export function standingTokensOf(recorded: readonly { message: Message; isPlayed: boolean }[], sizes: Sizes): number {
	const firstAt = recorded.findIndex(({ isPlayed }) => isPlayed);
	const first = recorded[firstAt]?.message;
	const sent = first?.role === "assistant" ? sentOf(recordedTokens(first)) : 0;
	const before = recorded.slice(0, firstAt).flatMap(({ message }) => sizes.blocksOf(message));
	return sent > 0 ? Math.max(0, sent - tokensOfBlocks(before)) : USUAL_STANDING_TOKENS;
}
