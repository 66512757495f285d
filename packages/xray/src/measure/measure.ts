// The context's total size in tokens, and how it divides between the prompt's pieces and the messages.

import type { SystemMessage } from "@earendil-works/pi-ai";
import { calculateContextTokens } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import type { FoldedRequest } from "@pi-lean/core/events";
import { type Host, nextPrompt, type Piece, piecesOf, promptAfter } from "@pi-lean/core/inventory";
import { conversationOf, foldsIn, matchMessages } from "@pi-lean/core/session";
import { getOrInsert, sum } from "@pi-lean/core/text";
import { apportion } from "./apportion.ts";
import { calibrate, isCountedReply, isSystem, rewritesHistory } from "./calibrate.ts";
import { estimateMessages, messagesRow, weighParts } from "./messages.ts";
import { type MeasuredPiece, type Row, tokensOf } from "./row.ts";
import { sentParts } from "./sent-parts.ts";

export interface Measurement {
	total: number;
	/** The size of the context window, or 0 if no model is selected. */
	window: number;
	/** The provider has reported no usage since the conversation began, or was last compacted, edited or folded. */
	isEstimate: boolean;
	/** The configuration was loaded after the last reply, so the total is the next request's. */
	isReloaded: boolean;
	/** The provider's tokens for each estimated token. */
	scale: number;
	pieces: MeasuredPiece[];
	messages: Row;
	hasSentPrompt: boolean;
	/** The tools or the prompt have changed since the last request. */
	hasPendingChange: boolean;
}

export function measure(host: Host, folded: FoldedRequest | undefined): Measurement {
	const { ctx, watch } = host;
	const { messages } = folded ?? ctx.sessionManager.buildSessionProjection();
	const branch = conversationOf(ctx.sessionManager);
	const options = ctx.getSystemPromptOptions();
	// Up to three versions of the prompt are estimated, and they share nearly all of their pieces.
	const estimates = new Map<string, number>();
	const estimatePiece = ({ text }: Piece) => getOrInsert(estimates, text, () => estimateTokens(text));
	const { prompt: next, wasSent, hasChanged } = nextPrompt(messages, host);
	const piecesAfter = (history: SystemMessage[]) => piecesOf(promptAfter(history, host), options, next);
	const estimatePrompt = (history: SystemMessage[]) => sum(piecesAfter(history).map(estimatePiece));

	const pieces = piecesOf(next, options);
	const weights = pieces.map(estimatePiece);
	const scale = calibrate(branch, estimatePrompt);
	// Each piece is rounded by itself, so that turning one piece off does not change the figure of another.
	const scaled = (each: number[]) => each.map((weight) => Math.round(scale * weight));
	const promptTokens = sum(scaled(weights));
	const parts = weighParts(sentParts(matchMessages(branch, messages), ctx.model, folded?.recordResults));
	const messageTokens = Math.round(scale * tokensOf(parts));

	const lastReplyAt = branch.replies.findLast(({ message }) => isCountedReply(message))?.position ?? -1;
	const lastRewriteAt = branch.entries.findLastIndex(rewritesHistory);
	const lastFoldAt = folded ? (foldsIn(branch).lastChange?.position ?? -1) : -1;
	const isEstimate = lastReplyAt <= Math.max(lastRewriteAt, lastFoldAt);
	const isReloaded = !watch.hasReply && (watch.promptMayHaveChanged || hasChanged);

	const { tokens: totalByPi, contextWindow: window = 0 } = ctx.getContextUsage() ?? {};
	function findTotal(): number {
		// pi's figure leaves the prompt out until a request has been made, and never accounts for folds.
		if (!totalByPi || (isEstimate && (isReloaded || !wasSent || folded))) return promptTokens + messageTokens;
		const index = messages.findLastIndex(isCountedReply);
		const reply = messages[index];
		const history = messages.slice(0, index).filter(isSystem);
		if (!isReloaded || !reply || !isCountedReply(reply) || history.length === 0) return totalByPi;
		// The prompt has changed since that reply, so the old prompt's tokens are replaced by the new prompt's.
		const oldPromptTokens = sum(scaled(piecesAfter(history).map(estimatePiece)));
		const untilReply = Math.max(0, calculateContextTokens(reply.usage) - oldPromptTokens);
		return promptTokens + untilReply + Math.round(scale * estimateMessages(messages.slice(index + 1), ctx.model));
	}
	const total = findTotal();
	// If the prompt's estimate alone exceeds the total, the prompt and the messages are scaled down in proportion.
	const tokens =
		promptTokens <= total
			? scaled(weights)
			: apportion(Math.round((total * promptTokens) / (promptTokens + messageTokens)), weights);
	return {
		total,
		window,
		isEstimate,
		isReloaded,
		scale,
		pieces: pieces.map((piece, index) => ({ ...piece, tokens: tokens[index] ?? 0 })),
		messages: messagesRow(parts, total - sum(tokens), scale, isEstimate),
		hasSentPrompt: wasSent,
		hasPendingChange: hasChanged,
	};
}
