// How a request used the prompt cache, and why it missed. No provider gives a reason, so it is inferred from what
// changed: from pi-xray's comparison of the two requests if there is one, or else from the session's entries.
import type { MissRecord } from "../../session/index.ts";
import { cacheRulesFor, MISS_NOISE_TOKENS } from "../cache-rules.ts";
import { type Payment, type Prices, pricesIn, sentOf } from "../payment.ts";
import { costOfMiss } from "../price-of-change.ts";
import type { LedgerStep, ReplyStep, StepPosition } from "./step.ts";

/** Each reason in words for the user. */
export const MISS_REASONS = {
	pause: "a pause",
	model: "a change of model",
	level: "a change of thinking level",
	tools: "a change of tools",
	prompt: "a change of the system prompt",
	fold: "a fold",
	compaction: "a compaction",
	load: "a tool loaded on demand",
	messages: "a change of earlier messages",
	setting: "a change of the request's settings",
	provider: "the provider, with no change to explain it",
	unknown: "unknown",
};
type MissReason = keyof typeof MISS_REASONS;

/** What has changed the conversation's earlier text since the last request. */
interface Changes {
	/** A fold or an unfold. A cold fold was made because the cache had expired. */
	fold?: "warm" | "cold";
	/** The conversation has gone back to before a fold, so the cache holds the folded text and not this one. */
	leftFold?: true;
	/** `summary`: an ordinary compaction, which plain pi would make too. `record`: one made of smart-reader's folds. */
	compaction?: "summary" | "record";
	tools?: true;
	prompt?: true;
}

export interface CacheState {
	/** The last request. `usedAt` is later than `startedAt` if pi has warmed the cache since. */
	last?: { model: string; level: string; sent: number; startedAt: number; usedAt: number };
	changes: Changes;
	/** What pi-xray saw change when it compared the coming request with the last. */
	observed?: MissRecord;
	/** Since the last request: `model` if someone selected a model, `level` if pi-auto-thinking changed the level. */
	chosen: { model?: boolean; level?: boolean };
	/** The thinking level, the entry that set it, and whether pi-auto-thinking rates this conversation's prompts. */
	thinking: { level: string; setAt?: number; isRated: boolean };
	/** By model, what its payments have shown. `cache` is the retention, and is absent if no cache was ever reported. */
	models: ReadonlyMap<string, { prices: Prices; cache?: "short" | "long" }>;
}

export interface Miss {
	reason: MissReason;
	tokens: number;
	/** The time since the cache was last used. */
	idleMs: number;
	/** Where pi-xray saw the change: the tool, section or setting that changed, and the extension that changed it. */
	name?: string;
	owner?: string;
}

/** One request's use of the cache. Sizes are in the provider's tokens. */
export interface CacheUse {
	payment: Payment;
	prices: Prices;
	level: string;
	sent: number;
	/** The part of `sent` that an earlier request held too, whether or not it came from the cache. */
	resent: number;
	/** The growth since the last request, if nothing but new messages caused it. */
	grownBy?: number;
	/** The tokens that a fold or pi-smart-reader's compaction has taken out since the last request. */
	takenOut: number;
	/** Without a cache, resending costs the full price and is no miss. */
	hasCache: boolean;
	miss?: Miss;
	/** pi-lean caused the miss. */
	isOurMiss: boolean;
	/** What a miss would have cost, if the cache was only still there because pi had kept it warm. */
	missAvoidedByWarming: number;
}

export const emptyCache = (): CacheState => ({
	changes: {},
	chosen: {},
	thinking: { level: "off", isRated: false },
	models: new Map(),
});

export const withChanges = (state: CacheState, changes: Changes): CacheState => ({
	...state,
	changes: { ...state.changes, ...changes },
});

export function cacheAfter(state: CacheState, step: LedgerStep, { at, parent, time }: StepPosition): CacheState {
	const { last, changes, chosen, thinking } = state;
	switch (step.type) {
		case "system":
			return withChanges(state, {
				...(step.tools.size > 0 && { tools: true }),
				...(step.sections.size + step.unnamedTokens > 0 && { prompt: true }),
			});
		case "fold":
			return withChanges(state, { fold: step.isCold ? "cold" : "warm" });
		case "unfold":
			return withChanges(state, { fold: "warm" });
		case "compaction":
			return withChanges(state, { compaction: step.isFoldRecord ? (changes.compaction ?? "record") : "summary" });
		case "miss record":
			return { ...state, observed: step.record };
		case "warming":
			return { ...state, last: last && { ...last, usedAt: time } };
		case "model":
			return { ...state, chosen: { ...chosen, model: true } };
		case "level":
			return { ...state, chosen: { ...chosen, level: false }, thinking: { ...thinking, level: step.level, setAt: at } };
		case "rating": {
			// A `rating` is pi-auto-thinking's choice, which it stores straight after the change of level that it made.
			const isOurLevel = chosen.level || thinking.setAt === parent;
			return { ...state, chosen: { ...chosen, level: isOurLevel }, thinking: { ...thinking, isRated: true } };
		}
		default:
			return state;
	}
}

/** The first reason that applies. `hasPaused`: idle beyond the cache's lifetime. `hadNoHit`: no token came from it. */
function reasonForMiss(
	{ last, changes, observed }: CacheState,
	now: { model: string; level: string; hasPaused: boolean; hadNoHit: boolean },
): MissReason {
	if (last?.model !== now.model) return "model";
	// Some caches outlast their stated lifetime, so a pause comes first only if the cache had clearly expired.
	if (now.hasPaused && (now.hadNoHit || changes.fold === "cold")) return "pause";
	// A fold comes before the user's own changes, so that a doubtful miss counts against what pi-lean saved.
	const rewrite = (["compaction", "fold"] as const).find((kind) => changes[kind]);
	if (rewrite) return rewrite;
	// pi-xray's record overrules the entries: for some models pi appends a changed prompt or tool, which keeps the cache.
	const changed = observed?.changed ?? (["tools", "prompt"] as const).find((kind) => changes[kind]) ?? "nothing";
	if (changed !== "nothing" && changed !== "setting") return changed;
	if (last.level !== now.level) return "level";
	if (changed === "setting") return changed;
	if (now.hasPaused) return "pause";
	if (observed) return "provider";
	return changes.leftFold ? "fold" : "unknown";
}

function retentionShownBy({ tokens, writesForAnHour }: Payment, known: "short" | "long" | undefined) {
	if (tokens.cacheRead + tokens.cacheWrite === 0) return known;
	return writesForAnHour ? "long" : (known ?? "short");
}

/** `freshEstimate` is the estimated size of the new messages, used when a fold or compaction masks the growth. */
export function explainCacheUse(state: CacheState, step: ReplyStep, payment: Payment, freshEstimate: number): CacheUse {
	const { last, changes, observed, models } = state;
	const { model, startedAt, level = state.thinking.level } = step;
	const { cacheRead } = payment.tokens;
	const sent = sentOf(payment.tokens);
	const isRewritten = Boolean(changes.fold || changes.compaction);
	const growth = last && isRewritten ? freshEstimate : sent - (last?.sent ?? 0);
	const resent = Math.max(cacheRead, sent - Math.max(0, growth));

	// Some providers report no cache writes, so a full miss on a new model looks like having no cache. Such a model is
	// assumed to cache if the previous model did.
	const retention = retentionShownBy(payment, models.get(model)?.cache) ?? models.get(last?.model ?? "")?.cache;
	const rules = cacheRulesFor(model);
	const lifetimeMs = retention === "long" ? rules.longLifetimeMs : rules.shortestLifetimeMs;
	const idleMs = Math.max(0, startedAt - (last?.usedAt ?? startedAt));
	const reason = reasonForMiss(state, { model, level, hasPaused: idleMs > lifetimeMs, hadNoHit: cacheRead === 0 });
	// pi-xray also records a miss if the model lists a price for cached tokens, even though none was ever reported.
	const couldHit = retention !== undefined || (observed !== undefined && !isRewritten);
	// A fold's miss counts however small it is, since it is deducted from what pi-lean saved.
	const hasMissed = couldHit && resent - cacheRead > (changes.fold ? 0 : MISS_NOISE_TOKENS);
	const isRewrittenByUs = isRewritten && changes.compaction !== "summary";
	const isOurReason =
		reason === "fold" || (reason === "compaction" && isRewrittenByUs) || (reason === "level" && state.chosen.level);
	const hasOnlyGrown =
		last?.model === model &&
		growth >= 0 &&
		Object.keys(changes).length === 0 &&
		(observed?.changed ?? "nothing") === "nothing";
	const wasKeptWarm = last && last.usedAt > last.startedAt && startedAt - last.startedAt > lifetimeMs;
	const paid = pricesIn(payment, models.get(model)?.prices);
	// If no cache was ever reported, the cached price comes from the model's price list, which pi-xray recorded.
	const listedShare = retention === undefined ? observed?.cachedShare : undefined;
	const prices = listedShare === undefined ? paid : { ...paid, cached: paid.uncached * listedShare };
	const culprit = observed?.changed === reason ? { name: observed.name, owner: observed.owner } : {};
	return {
		payment,
		prices,
		level,
		sent,
		resent,
		grownBy: hasOnlyGrown ? growth : undefined,
		takenOut: last && isRewrittenByUs ? last.sent - resent : 0,
		hasCache: retention !== undefined,
		miss: hasMissed ? { reason, tokens: resent - cacheRead, idleMs, ...culprit } : undefined,
		isOurMiss: hasMissed && isOurReason === true,
		missAvoidedByWarming: wasKeptWarm ? costOfMiss(cacheRead, prices) : 0,
	};
}

export function cacheAfterRequest(state: CacheState, { model, startedAt }: ReplyStep, use: CacheUse): CacheState {
	const { payment, prices, level, sent } = use;
	const cache = retentionShownBy(payment, state.models.get(model)?.cache);
	const models = new Map(state.models).set(model, { prices, cache });
	return {
		...state,
		last: { model, level, sent, startedAt, usedAt: startedAt },
		changes: {},
		observed: undefined,
		chosen: {},
		models,
	};
}

/** What the request's miss cost beyond reading the same tokens from the cache. */
export const missCostOf = ({ miss, prices }: CacheUse): number => costOfMiss(miss?.tokens ?? 0, prices);
