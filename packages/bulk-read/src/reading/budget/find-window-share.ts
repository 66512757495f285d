import { type ExtensionContext, estimateTokens } from "@earendil-works/pi-coding-agent";

/** Kept free for the model's reply: pi's own reserve, or less in a small window. */
const REPLY_TOKENS = 16_384;
const MAX_REPLY_SHARE = 1 / 4;

/** The tokens that this call may add: what the window has left, split among the calls of the same reply. */
export function findWindowShare(ctx: ExtensionContext): number {
	const usage = ctx.getContextUsage();
	if (!usage) return Number.POSITIVE_INFINITY;
	const { messages } = ctx.sessionManager.buildSessionProjection();
	// pi has no figure between a compaction and the next reply with usage.
	const used = usage.tokens ?? messages.reduce((tokens, message) => tokens + estimateTokens(message), 0);
	const calls = messages
		.findLast((message) => message.role === "assistant")
		?.content.filter(({ type }) => type === "toolCall");
	const left = usage.contextWindow - used - Math.min(REPLY_TOKENS, usage.contextWindow * MAX_REPLY_SHARE);
	return Math.max(0, left) / Math.max(1, calls?.length ?? 1);
}
