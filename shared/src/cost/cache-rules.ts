// How each provider's prompt cache works, as its documents say.
import { MINUTE_MS } from "../text/index.ts";

export interface CacheRules {
	/**
	 * How a request finds an earlier request's cache entry. A `prefix` cache reuses any shared prefix. With `markers`
	 * (Claude) and `breakpoints` (newer GPT), an entry ends only where a request asked for one, so changing a message
	 * also loses the messages between that point and the change.
	 */
	matchesAt: "markers" | "breakpoints" | "prefix";
	/** How long an entry lasts after its last use. */
	lifetimeMs: number;
	/** The same for an entry that was written with long retention. */
	longLifetimeMs: number;
	/** How long an entry can be relied on. A miss after a longer pause is put down to that pause. */
	shortestLifetimeMs: number;
}

export const CLAUDE_CACHE: CacheRules = {
	matchesAt: "markers",
	lifetimeMs: 5 * MINUTE_MS,
	longLifetimeMs: 60 * MINUTE_MS,
	shortestLifetimeMs: 5 * MINUTE_MS,
};

/** Providers cache in blocks, so pi too counts no miss up to this size. */
export const MISS_NOISE_TOKENS = 1024;

/** Markers are Claude's `cache_control` fields: the most per request, and how far before one an entry is found. */
export const MAX_MARKERS = 4;
export const MARKER_LOOK_BACK_BLOCKS = 20;

const GPT_5_6_OR_LATER = /gpt-(?:5[.-][6-9]|[6-9])(?!\d)/i;
const GPT_CACHE: CacheRules = {
	matchesAt: "breakpoints",
	lifetimeMs: 30 * MINUTE_MS,
	longLifetimeMs: 30 * MINUTE_MS,
	shortestLifetimeMs: 30 * MINUTE_MS,
};

/** Other providers promise no lifetime. A long one is assumed, so that a warm cache is never treated as expired. */
const OTHER_CACHE: CacheRules = {
	matchesAt: "prefix",
	lifetimeMs: 60 * MINUTE_MS,
	longLifetimeMs: 60 * MINUTE_MS,
	shortestLifetimeMs: 5 * MINUTE_MS,
};

/** A model keeps its rules through gateways, so its name decides and not its provider. */
export function cacheRulesFor(modelName: string): CacheRules {
	if (/claude/i.test(modelName)) return CLAUDE_CACHE;
	return GPT_5_6_OR_LATER.test(modelName) ? GPT_CACHE : OTHER_CACHE;
}
