// The two moments at which reads are folded.
import { basename } from "node:path";
import {
	type AgentBeforeSettleEvent,
	type BoundaryResult,
	type ExtensionContext,
	SettingsManager,
	type TurnEndEvent,
} from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { savings } from "@pi-lean/core/events";
import { conversationOf, type ReadFold, readFolds } from "@pi-lean/core/session";
import { formatCount, plural, printable } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { PACKAGE_NAME } from "../state/config.ts";
import { switchedOn } from "../state/conversation.ts";
import type { Runtime } from "../state/runtime.ts";
import { foldableReads, type Read, tokensIn } from "./find-foldable-reads.ts";
import { planEarly, planWhenFull, pricesOf, resentBy } from "./plan-folds.ts";

/** Folding starts this far before pi's compaction would. */
const COMPACTION_MARGIN = 0.85;
const NAMED_FILES = 3;

type Boundary = TurnEndEvent | AgentBeforeSettleEvent;

/** The context's size and limits. Nothing while smart-reader is off. */
function situationAt({ context }: Boundary, ctx: ExtensionContext, runtime: Runtime) {
	const { config } = runtime.settings(ctx);
	const usage = ctx.getContextUsage();
	if (!usage || !(switchedOn(conversationOf(ctx.sessionManager)) ?? config.enabled)) return undefined;
	const { enabled, reserveTokens } = SettingsManager.inMemory(runtime.pi.getSettings()).getCompactionSettings(
		ctx.model,
	);
	const window = usage.contextWindow;
	const limit = enabled && window > reserveTokens ? window - reserveTokens : window;
	const threshold = Math.min(
		(window * config.foldAtPercent) / 100,
		limit < window ? limit * COMPACTION_MARGIN : window,
	);
	return { config, tokens: usage.tokens ?? sum(context.contextEntries.map(tokensIn)), limit, threshold };
}

function fold(
	batch: Read[],
	why: string,
	event: Boundary,
	ctx: ExtensionContext,
	{ pi }: Runtime,
): BoundaryResult | undefined {
	if (batch.length === 0) return undefined;
	const [tokensBefore, saved] = [sum(batch.map(({ tokens }) => tokens)), sum(batch.map(({ saves }) => saves))];
	const names = [...new Set(batch.flatMap(({ files }) => files))].map((file) => printable(basename(file)));
	const more = names.length > NAMED_FILES ? ` and ${names.length - NAMED_FILES} more` : "";
	const what = `${plural(batch.length, "read")} of ${names.slice(0, NAMED_FILES).join(", ")}${more}`;
	tell(ctx, `smart-reader: folded ${what} (~${formatCount(saved)} tokens), ${why}.`);
	savings.emit(pi.events, { package: PACKAGE_NAME, action: "fold", tokensBefore, tokensAfter: tokensBefore - saved });
	const results = batch.map(({ id, saves }) => ({ id, tokens: saves }));
	const data: ReadFold = { version: 1, results, resent: resentBy(batch) };
	const edits = batch.map(({ id, note }) => ({
		type: "context_edit" as const,
		targetId: id,
		replacement: { content: note },
	}));
	return { entries: [...event.entries, ...edits, { type: "custom", customType: readFolds.name, data }] };
}

export async function foldWhenFull(event: TurnEndEvent, ctx: ExtensionContext, runtime: Runtime) {
	const now = situationAt(event, ctx, runtime);
	if (!now || now.tokens <= now.threshold) return undefined;
	const reads = await foldableReads(event.context.contextEntries, ctx, runtime, false);
	return fold(planWhenFull(reads, now), "as the window is filling", event, ctx, runtime);
}

/** Only between runs: some providers drop the reasoning that follows an edit. */
export async function foldEarly(event: AgentBeforeSettleEvent, ctx: ExtensionContext, runtime: Runtime) {
	const now = situationAt(event, ctx, runtime);
	if (!now?.config.foldEarly || event.continue || ctx.hasPendingMessages()) return undefined;
	const { tokens, limit } = now;
	const { contextEntries, contextMessages } = event.context;
	// A conversation is, on average, half over. But compaction takes old reads out anyway, when the window is full.
	const replies = contextMessages.filter(({ role }) => role === "assistant").length;
	const requests = Math.min(replies, (replies * (limit - tokens)) / Math.max(1, tokens));
	const reads = await foldableReads(contextEntries, ctx, runtime, true);
	const batch = planEarly(reads, { tokens, requests, prices: pricesOf(ctx.model) });
	return fold(batch, "which were superseded or idle", event, ctx, runtime);
}
