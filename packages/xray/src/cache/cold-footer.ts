// While a large conversation's cache is cold, the footer shows what the next prompt will cost.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { TOKENS_PER_PRICE } from "@pi-lean/core/cost";
import { cacheExpiresAt, pricesOf } from "@pi-lean/core/cost/model";
import { firstAnswer, NextPromptSize, nextPromptSize, savings } from "@pi-lean/core/events";
import { showInFooter } from "@pi-lean/core/lean";
import { conversationOf } from "@pi-lean/core/session";
import { formatDollars, parsedAs, shortCount } from "@pi-lean/core/text";
import type { Failures, Feature } from "@pi-lean/core/ui";

const FOOTER: Feature = { name: "pricing a cold cache", ifItFails: "The footer does not show that price." };

/** A smaller conversation, or a cheaper request, is not worth the user's attention. */
const MIN_TOKENS = 20_000;
const MIN_DOLLARS = 0.05;
/** Timers stand still while a laptop sleeps, so the clock is read at least this often. */
const MAX_WAIT_MS = 30_000;

async function sizeOfNextPrompt(pi: ExtensionAPI, ctx: ExtensionContext, tokens: number): Promise<NextPromptSize> {
	return (
		parsedAs(NextPromptSize, await firstAnswer(nextPromptSize.ask(pi.events, { ctx }))) ?? { tokens, isFolded: false }
	);
}

async function describeColdPrompt(pi: ExtensionAPI, ctx: ExtensionContext): Promise<string | undefined> {
	const { model } = ctx;
	const contextTokens = ctx.getContextUsage()?.tokens ?? 0;
	if (contextTokens < MIN_TOKENS || !model?.cost?.input) return undefined;
	const lastUsage = conversationOf(ctx.sessionManager).replies.at(-1)?.message.usage;
	const { tokens, isFolded } = await sizeOfNextPrompt(pi, ctx, contextTokens);
	const { cached, uncached } = pricesOf(model, tokens, lastUsage);
	const dollars = (tokens * uncached * model.cost.input) / TOKENS_PER_PRICE;
	if (dollars < MIN_DOLLARS || cached >= uncached) return undefined;
	const size = `${shortCount(Math.round(tokens))} tokens${isFolded ? " after a fold" : ""}`;
	return `cache cold: next prompt ~${formatDollars(dollars)} (${size})`;
}

export function showColdCache(pi: ExtensionAPI, { passively }: Failures): void {
	let timer: NodeJS.Timeout | undefined;
	/** The latest check, or undefined during a run. An older check that finishes late sees this, and shows nothing. */
	let latest: { ctx: ExtensionContext } | undefined;
	let isShown = false;

	function show(ctx: ExtensionContext, text: string | undefined): void {
		if (text !== undefined || isShown) showInFooter(pi, ctx, "next prompt", text);
		isShown = text !== undefined;
	}
	function stop(_event: unknown, ctx: ExtensionContext): void {
		clearTimeout(timer);
		latest = undefined;
		show(ctx, undefined);
	}
	function check(ctx: ExtensionContext): Promise<void> {
		clearTimeout(timer);
		const thisCheck = { ctx };
		latest = thisCheck;
		return passively(FOOTER, ctx, async () => {
			if (!ctx.hasUI) return;
			// pi may warm the cache in the meantime, so the time is worked out again at each check.
			const remainingMs = cacheExpiresAt(conversationOf(ctx.sessionManager), ctx.model) - Date.now();
			if (remainingMs >= 0 && Number.isFinite(remainingMs))
				timer = setTimeout(() => void check(ctx), Math.min(remainingMs + 1, MAX_WAIT_MS)).unref();
			const text = remainingMs < 0 ? await describeColdPrompt(pi, ctx) : undefined;
			if (latest === thisCheck) show(ctx, text);
		});
	}
	// Runs from a timer, since pi awaits its handlers and sizing the next prompt of a long conversation is slow.
	function checkSoon(ctx: ExtensionContext): void {
		clearTimeout(timer);
		latest = { ctx };
		timer = setTimeout(() => void check(ctx)).unref();
	}
	const checkAgain = () => latest && checkSoon(latest.ctx);

	pi.on("session_start", (_event, ctx) => checkSoon(ctx));
	pi.on("agent_settled", (_event, ctx) => checkSoon(ctx));
	pi.on("model_select", checkAgain);
	pi.on("session_tree", checkAgain);
	pi.on("session_compact", checkAgain);
	savings.on(pi.events, checkAgain);
	pi.on("agent_start", stop);
	pi.on("session_shutdown", stop);
}
