// The model's window, and where pi compacts in it.
import { isDeepStrictEqual } from "node:util";
import { type ExtensionAPI, type ExtensionContext, SettingsManager } from "@earendil-works/pi-coding-agent";
import { conversationOf, isVirtual, type NotedWindow, windowEntries } from "../../session/index.ts";

export interface Window {
	size: number;
	/** The size at which pi compacts, or the window's size if pi does not. */
	limit: number;
	compacts: boolean;
	/** How many tokens of the latest history a compaction keeps. */
	keeps: number;
}

export function windowOf(pi: ExtensionAPI, ctx: ExtensionContext): Window {
	// Only pi knows the window behind a virtual model, but asking it costs a walk over the session.
	const size = (isVirtual(ctx.model) ? ctx.getContextUsage() : ctx.model)?.contextWindow || Number.POSITIVE_INFINITY;
	const settings = SettingsManager.inMemory(pi.getSettings()).getCompactionSettings(ctx.model);
	const { enabled, reserveTokens, keepRecentTokens: keeps } = settings;
	return { size, limit: enabled && size > reserveTokens ? size - reserveTokens : size, compacts: enabled, keeps };
}

/**
 * Stores the window and the price tiers in the session. Called whenever pi-lean keeps text out of the context: the
 * ledger sees only the session, and must know when plain pi's larger context would have been compacted or cost more.
 */
export function noteWindow(pi: ExtensionAPI, ctx: ExtensionContext): void {
	const { limit, keeps } = windowOf(pi, ctx);
	const { input = 0, output = 0, tiers = [] } = ctx.model?.cost ?? {};
	const window: NotedWindow = {
		version: 1,
		compactsAt: Math.min(limit, Number.MAX_SAFE_INTEGER),
		keeps,
		tiers: (input > 0 && output > 0 ? tiers : []).map((tier) => ({
			above: tier.inputTokensAbove,
			input: tier.input / input,
			output: tier.output / output,
		})),
	};
	if (!isDeepStrictEqual(window, windowEntries.allIn(conversationOf(ctx.sessionManager)).at(-1)?.data))
		windowEntries.append(pi, window);
}
