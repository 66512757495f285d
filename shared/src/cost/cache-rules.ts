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

/** Providers cache in blocks, so a shortfall up to this size is not counted as a miss. pi uses the same limit. */
export const MISS_NOISE_TOKENS = 1024;

/** A marker is one of Claude's `cache_control` fields. A request may have this many. */
export const MAX_MARKERS = 4;
/** A cache entry is looked for within this many content blocks before a marker. */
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
