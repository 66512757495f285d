// How each provider's prompt cache works, as its documents say.
const MINUTE_MS = 60_000;

export interface CacheRules {
	/**
	 * Where a request can find an earlier one's cache entry. A `prefix` cache reuses any shared start. The others have
	 * entries only where a request asked for one, so a change to a message also loses the unmarked messages before it.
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

/** A request may hold this many markers, and an entry is found up to this many blocks before one. */
export const MAX_MARKERS = 4;
export const MARKER_LOOK_BACK_BLOCKS = 20;

const GPT_5_6_OR_LATER = /gpt-(?:5[.-][6-9]|[6-9])(?!\d)/i;
const GPT_CACHE: CacheRules = {
	matchesAt: "breakpoints",
	lifetimeMs: 30 * MINUTE_MS,
	longLifetimeMs: 30 * MINUTE_MS,
	shortestLifetimeMs: 30 * MINUTE_MS,
};

/** Other providers promise no lifetime. Theirs are taken to be long, so that no warm cache is thrown away as cold. */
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
