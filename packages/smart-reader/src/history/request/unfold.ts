// Ends every fold, in such a way that pi can go on with the conversation without this package.
import { type ExtensionAPI, type ExtensionContext, SessionManager } from "@earendil-works/pi-coding-agent";
import { windowOf } from "@pi-lean/core/cost/model";
import {
	type AgentMessage,
	type Conversation,
	conversationOf,
	dropsVoidReasoning,
	foldEntries,
	foldsIn,
	hasBoundReasoning,
	keptFrom,
} from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";
import { isEarlyFoldingPaused } from "../../state/conversation.ts";
import { measureRequest } from "../planning/sizes.ts";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";

/** The tokens that folds now keep out of each request. What a compaction took cannot come back. */
export function foldedTokens(conversation: Conversation): number {
	const parts = foldsIn(conversation).all.flatMap(({ parts, undoneBy }) => (undoneBy ? [] : parts));
	return sum(parts.flatMap(({ position, tokens }) => (position >= keptFrom(conversation) ? tokens : [])));
}

/**
 * Removes bound reasoning with context edits, which pi applies even without this package. Uninstalling the package
 * changes the tools and so voids all reasoning, and a Claude that is not asked to drop void reasoning then refuses
 * every request. Returns how many replies lost their reasoning.
 */
export function removeBoundReasoning({ sessionManager, model }: ExtensionContext): number {
	const conversation = conversationOf(sessionManager);
	// Extensions get a read-only type of session manager. Only pi's `SessionManager` class has `appendContextEdit`.
	if (!(sessionManager instanceof SessionManager) || mustWaitForRunToEnd(conversation, model)) return 0;
	const replies = new Map(conversation.replies.map((reply) => [reply.entryId, reply]));
	let edited = 0;
	for (const { sourceEntry, messages } of sessionManager.buildSessionProjection().entries) {
		const [message] = messages;
		const reply = replies.get(sourceEntry.id);
		if (message?.role !== "assistant" || !reply || !hasBoundReasoning(conversation, reply)) continue;
		const content = message.content.filter(({ type }) => type !== "thinking");
		const apiDropsIt = dropsVoidReasoning(reply.message.api, reply.message.model === model?.id ? model : undefined);
		if (apiDropsIt || content.length === message.content.length) continue;
		sessionManager.appendContextEdit(sourceEntry.id, content.length > 0 ? { content } : null);
		edited++;
	}
	return edited;
}

/** Unfolds, unless the request would then not fit. `messages` are the request with its folds. */
export function unfoldIfItFits(pi: ExtensionAPI, ctx: ExtensionContext, messages: readonly AgentMessage[]) {
	const conversation = conversationOf(ctx.sessionManager);
	const restored = foldedTokens(conversation);
	const { limit } = windowOf(pi, ctx);
	const tokens = Math.round(measureRequest(conversation, messages) + restored);
	const fits = restored === 0 || tokens <= limit;
	if (fits && restored > 0) foldEntries.append(pi, { version: 2, type: "unfold" });

	return { fits, restored, tokens, limit };
}

/** For pi's `session_shutdown` event. A user who ran `unfold` in order to uninstall may have added reasoning since. */
export function removeReasoningIfUnfolded(ctx: ExtensionContext): void {
	const wasUnfoldedByUser = isEarlyFoldingPaused(conversationOf(ctx.sessionManager));
	if (wasUnfoldedByUser) removeBoundReasoning(ctx);
}
