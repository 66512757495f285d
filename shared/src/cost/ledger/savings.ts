// What pi-lean saved. The size that plain pi's context would have is tracked beside the real one. It gets the same
// messages, with full reads in place of views, but no fetches and no folds. ledger.ts defines these terms.
import { CLASSIFIER_USAGE, type NotedWindow } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import { RESERVED_TOKENS } from "../index.ts";
import type { CacheUse } from "./cache.ts";
import { type ContextState, scaleOf, tokensOf } from "./context.ts";
import { compareWithPlainPi } from "./plain-pi.ts";
import type { SavingEffect } from "./rereads.ts";
import type { LedgerStep } from "./step.ts";

/** For sessions that store no window: pi's defaults for a window of 200,000 tokens. */
const USUAL_WINDOW: NotedWindow = { version: 1, compactsAt: 200_000 - RESERVED_TOKENS, keeps: 20_000, tiers: [] };
/** pi cuts each result to 2,000 characters for its summariser. */
const SUMMARISED_RESULT_TOKENS = 500;

/** Since the last request, in estimated tokens: the sums of `SavingEffect`'s fields, and what folds have taken out. */
const NOTHING_PENDING = { avoided: 0, fetched: 0, credited: 0, readAfterAll: 0, foldedOut: 0 };

export interface SavingsState {
	/** How many tokens larger plain pi's last request would have been, as the provider counts them. */
	keptOut: number;
	pending: typeof NOTHING_PENDING;
	/** The last request: the tokens that described pi-lean's tools, and the cost of its output. */
	last: { leanTokens: number; outputCost: number };
	/** The latest reply's calls, and how many of them were fetches. `hasPrompt`: a prompt came since the last request. */
	turn: { calls: number; fetches: number; hasPrompt: boolean };
	/** Tokens of plain pi's history: `all` of them, and those `handed` to its summariser once results are cut. */
	summarised: { all: number; handed: number };
	window?: NotedWindow;
	largestRequest: number;
	hasFolded: boolean;
	hasAvoidedRead: boolean;
	/** Plain pi would have compacted since the last real compaction. */
	hasPlainCompacted: boolean;
}

export const NO_SAVINGS: SavingsState = {
	keptOut: 0,
	pending: NOTHING_PENDING,
	last: { leanTokens: 0, outputCost: 0 },
	turn: { calls: 0, fetches: 0, hasPrompt: false },
	summarised: { all: 0, handed: 0 },
	largestRequest: 0,
	hasFolded: false,
	hasAvoidedRead: false,
	hasPlainCompacted: false,
};

/** With no stored window, the usual one is assumed only if pi-lean has hidden text and no request has outgrown it. */
function windowOf({ window, hasFolded, hasAvoidedRead, largestRequest }: SavingsState): NotedWindow {
	const mayBeUsual = (hasFolded || hasAvoidedRead) && largestRequest <= USUAL_WINDOW.compactsAt;
	return window ?? (mayBeUsual ? USUAL_WINDOW : { ...USUAL_WINDOW, compactsAt: Number.POSITIVE_INFINITY });
}

/** Adds the effects of all packages together to what is pending for the next request. */
export function withEffects(savings: SavingsState, effects: readonly SavingEffect[]): SavingsState {
	if (effects.length === 0) return savings;
	const { pending, turn, summarised } = savings;
	const total = (key: Exclude<keyof SavingEffect, "source">) => sum(effects.map((effect) => effect[key] ?? 0));
	return {
		...savings,
		pending: {
			...pending,
			avoided: pending.avoided + total("avoided"),
			fetched: pending.fetched + total("fetched"),
			credited: pending.credited + total("credited"),
			readAfterAll: pending.readAfterAll + total("readAfterAll"),
		},
		turn: { ...turn, fetches: turn.fetches + total("shareOfCall") },
		summarised: { ...summarised, all: summarised.all + Math.max(0, total("avoided")) },
		hasAvoidedRead: savings.hasAvoidedRead || total("avoided") !== 0,
	};
}

/** After a compaction that plain pi makes too, the contexts differ only in the latest history, which pi keeps whole. */
function afterSummary(savings: SavingsState, context: ContextState, summaryTokens: number): SavingsState {
	const { leanTokens } = savings.last;
	const reallyKept = scaleOf(context) * (tokensOf(context.history) - summaryTokens);
	const alsoKeptByPlainPi = Math.min(savings.keptOut + leanTokens, windowOf(savings).keeps - reallyKept);
	return { ...savings, keptOut: Math.max(0, alsoKeptByPlainPi) - leanTokens, pending: NOTHING_PENDING };
}

/** `added` is the step's new input, in estimated tokens. `before` and `after` are the contexts around the step. */
export function savingsAfter(
	savings: SavingsState,
	step: LedgerStep,
	added: number,
	before: ContextState,
	after: ContextState,
): SavingsState {
	const { pending, turn } = savings;
	const handed = step.type === "result" ? Math.min(added, SUMMARISED_RESULT_TOKENS) : added;
	const summarised = { all: savings.summarised.all + added, handed: savings.summarised.handed + handed };
	switch (step.type) {
		case "words":
			return { ...savings, summarised, turn: { ...turn, hasPrompt: true } };
		case "reply":
			return { ...savings, summarised, turn: { ...turn, calls: step.hasFailed ? 0 : step.calls.length, fetches: 0 } };
		case "fold":
		case "unfold": {
			const foldedOut = pending.foldedOut + tokensOf(before.history) - tokensOf(after.history);
			return { ...savings, pending: { ...pending, foldedOut }, hasFolded: savings.hasFolded || step.type === "fold" };
		}
		case "compaction":
			return { ...(step.isFoldRecord ? savings : afterSummary(savings, after, step.tokens)), hasPlainCompacted: false };
		case "window":
			return { ...savings, window: step.window };
		default:
			return added > 0 ? { ...savings, summarised } : savings;
	}
}

/** How many more new tokens plain pi would send. `fresh` is the provider's count of the real request's new tokens. */
function moreFreshTokens({ pending, last }: SavingsState, context: ContextState, fresh: number): number {
	const scale = fresh / Math.max(1, tokensOf(context.fresh));
	// An avoided read's credit was an estimate. If the real read turns out smaller, the excess is cancelled too.
	const creditLeft = Math.max(0, pending.credited - pending.readAfterAll * scale);
	return pending.avoided - pending.fetched * scale - creditLeft - (context.prompt.leanTokens - last.leanTokens);
}

/** `standing` is the standing prompt's part of the request. */
export function savingsAfterRequest(before: SavingsState, context: ContextState, use: CacheUse, standing: number) {
	const { turn, summarised } = before;
	// `fetches` is a sum of fractions, so 0.001 allows for rounding.
	const wasOnlyFetching = turn.calls > 0 && turn.fetches > turn.calls - 0.001 && !turn.hasPrompt;
	const { saved, keptOut, hasCompacted } = compareWithPlainPi(use, {
		moreResent: before.keptOut + use.takenOut,
		moreFresh: moreFreshTokens(before, context, use.sent - use.resent),
		standing,
		wastedOutput: wasOnlyFetching ? before.last.outputCost : undefined,
		window: windowOf(before),
		summarisedShare: summarised.handed / Math.max(1, summarised.all),
	});
	const savings: SavingsState = {
		...before,
		keptOut,
		pending: NOTHING_PENDING,
		last: { leanTokens: context.prompt.leanTokens, outputCost: use.payment.cost.output },
		turn: NO_SAVINGS.turn,
		largestRequest: Math.max(before.largestRequest, use.sent),
		hasPlainCompacted: before.hasPlainCompacted || hasCompacted,
	};
	return { savings, saved, hasCompacted };
}

/** pi-lean's saving on a payment other than a reply's, as a fraction of it. -1 means that pi-lean caused it all. */
export function savedShareOf({ keptOut, hasPlainCompacted }: SavingsState, step: LedgerStep, lastSent = 0): number {
	if (step.type === "warming") return lastSent ? keptOut / lastSent : 0;
	// If plain pi would already have compacted, that cost was credited as a saving, so this compaction counts against it.
	if (step.type === "compaction") return hasPlainCompacted ? -1 : 0;
	return step.type === "usage" && step.kind === CLASSIFIER_USAGE ? -1 : 0;
}

/** What the next request would keep out. pi-lean's own tools are not deducted, since xray lists them separately. */
export function keptOutNow(savings: SavingsState, context: ContextState): number | undefined {
	if (!savings.hasFolded && !savings.hasAvoidedRead) return undefined;
	const moreFresh = moreFreshTokens(savings, context, tokensOf(context.fresh) * scaleOf(context));
	return Math.round(savings.keptOut + moreFresh + savings.pending.foldedOut + context.prompt.leanTokens);
}
