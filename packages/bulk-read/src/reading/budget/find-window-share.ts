import { type ExtensionContext, estimateTokens } from "@earendil-works/pi-coding-agent";
import { RESERVED_TOKENS } from "@pi-lean/core/cost";

/** pi's own reserve is kept free for the model's reply, but never more than this share of a small window. */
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
	const left = usage.contextWindow - used - Math.min(RESERVED_TOKENS, usage.contextWindow * MAX_REPLY_SHARE);
	return Math.max(0, left) / Math.max(1, calls?.length ?? 1);
}
