import { LRUCache } from "lru-cache";
import { allEntries, type Outline } from "./entry.ts";

const LIFETIME_MS = 5 * 60_000;
const MAX_BYTES = 32 * 1024 * 1024;
/** An entry's objects and arrays, apart from its strings. */
const ENTRY_BYTES = 400;

export interface CacheStats {
	entries: number;
	bytes: number;
	hits: number;
	misses: number;
}

export interface OutlineCache {
	/** The outline kept under `key`, which `make` supplies when there is none. */
	get(key: string, make: () => Outline): Outline;
	stats(): CacheStats;
	clear(): void;
}

function bytesOf({ text, entries }: Outline): number {
	const entryBytes = allEntries(entries).map(({ signature, brief }) => ENTRY_BYTES + 2 * (signature + brief).length);
	return entryBytes.reduce((sum, bytes) => sum + bytes, ENTRY_BYTES + 2 * text.length);
}

export function createOutlineCache(maxBytes = MAX_BYTES, clock: { now(): number } = performance): OutlineCache {
	// With a resolution of 0 the cache sets no timer.
	const outlines = new LRUCache<string, Outline>({
		maxSize: maxBytes,
		sizeCalculation: bytesOf,
		ttl: LIFETIME_MS,
		ttlResolution: 0,
		perf: clock,
	});
	let counts = { hits: 0, misses: 0 };
	return {
		get(key, make) {
			const kept = outlines.get(key);
			counts[kept ? "hits" : "misses"]++;
			if (kept) return kept;
			const outline = make();
			outlines.set(key, outline);
			return outline;
		},
		stats() {
			outlines.purgeStale();
			return { entries: outlines.size, bytes: outlines.calculatedSize, ...counts };
		},
		clear() {
			outlines.clear();
			counts = { hits: 0, misses: 0 };
		},
	};
}

export const outlineCache = createOutlineCache();
