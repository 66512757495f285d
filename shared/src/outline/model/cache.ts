import { LRUCache } from "lru-cache";
import { MINUTE_MS, sum } from "../../text/index.ts";
import { allEntries, type Outline } from "./entry.ts";

const LIFETIME_MS = 5 * MINUTE_MS;
const MAX_BYTES = 32 * 1024 * 1024;
/** The estimated size of an entry's objects and arrays, without its strings. */
const ENTRY_BYTES = 400;

/**
 * The cause of each recent failure, so that a text that timed out fails at once the next time. A cause is kept only for
 * a minute, because a busy machine can make a good text time out.
 */
export const recentFailures = new LRUCache<string, string>({ max: 1000, ttl: MINUTE_MS, ttlResolution: 0 });

/** A character takes up to two bytes. */
function bytesOf({ text, entries }: Outline): number {
	const entryBytes = allEntries(entries).map(({ signature, brief }) => ENTRY_BYTES + 2 * (signature + brief).length);
	return ENTRY_BYTES + 2 * text.length + sum(entryBytes);
}

export function createOutlineCache(maxBytes = MAX_BYTES, clock: { now(): number } = performance) {
	// With a `ttlResolution` of 0 the cache sets no timer.
	const outlines = new LRUCache<string, Outline>({
		maxSize: maxBytes,
		sizeCalculation: bytesOf,
		ttl: LIFETIME_MS,
		ttlResolution: 0,
		perf: clock,
	});
	let counts = { hits: 0, misses: 0 };
	return {
		get(key: string): Outline | undefined {
			const kept = outlines.get(key);
			counts[kept ? "hits" : "misses"]++;
			return kept;
		},
		keep(key: string, outline: Outline): Outline {
			outlines.set(key, outline);
			return outline;
		},
		stats() {
			outlines.purgeStale();
			return { entries: outlines.size, bytes: outlines.calculatedSize, ...counts };
		},
		/** Also forgets the recent failures, so that everything is parsed afresh. */
		clear(): void {
			outlines.clear();
			recentFailures.clear();
			counts = { hits: 0, misses: 0 };
		},
	};
}

export const outlineCache = createOutlineCache();
