// Whether a request missed the prompt cache, and why. No provider says why, so the reason is what had changed.

export type MissReason = "pause" | "model" | "level" | "tools" | "prompt" | "fold" | "compaction" | "unknown";

/** What has happened on the branch since its last request. */
export interface Changes {
	/** A fold or an unfold. A cold one was made because the cache had lapsed. */
	fold?: "warm" | "cold";
	/** The conversation has gone back to before a fold, whose text had taken the place of this in the cache. */
	leftFold?: boolean;
	compaction?: boolean;
	model?: boolean;
	level?: boolean;
	tools?: boolean;
	prompt?: boolean;
}

export interface Miss {
	reason: MissReason;
	tokens: number;
	/** Since the cache was last used. */
	idleMs: number;
}

export interface CacheUse {
	/** The tokens that an earlier request had held, and how many of them came from the cache. */
	resent: number;
	cached: number;
	/** The provider has reported a cache on this branch. Without one, resending costs the full price and is no miss. */
	hasCache: boolean;
	lastsAnHour: boolean;
	idleMs: number;
}

/** Providers cache in blocks, so pi too counts no miss up to this size. */
const NOISE_TOKENS = 1024;
export const SHORT_CACHE_MS = 5 * 60_000;
export const LONG_CACHE_MS = 60 * 60_000;

function reasonFor({ cached, idleMs, lastsAnHour }: CacheUse, changes: Changes): MissReason {
	const hasPaused = idleMs > (lastsAnHour ? LONG_CACHE_MS : SHORT_CACHE_MS);
	if (changes.model) return "model";
	// Some caches outlast their promise. One that gave nothing at all had lapsed, whatever else has changed.
	if (hasPaused && (cached === 0 || changes.fold === "cold")) return "pause";
	// A fold comes before the user's own changes, so that a doubtful miss counts against what pi-lean saved.
	const changed = (["compaction", "fold", "tools", "prompt", "level"] as const).find((kind) => changes[kind]);
	return changed ?? (hasPaused ? "pause" : changes.leftFold ? "fold" : "unknown");
}

export function findMiss(use: CacheUse, changes: Changes): Miss | undefined {
	const tokens = use.resent - use.cached;
	if (!use.hasCache || tokens <= (changes.fold ? 0 : NOISE_TOKENS)) return undefined;
	return { reason: reasonFor(use, changes), tokens, idleMs: use.idleMs };
}
