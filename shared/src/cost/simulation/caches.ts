// Two kinds of prompt cache, as a replay keeps them.

import { getOrInsert } from "../../text/index.ts";
import { MARKER_LOOK_BACK_BLOCKS } from "../cache-rules.ts";
import type { CacheBlock } from "./blocks.ts";

/** Takes in a request, and returns how many of its leading blocks came from the cache. */
type Cache = (blocks: readonly CacheBlock[], time: number) => number;

/** Hits on the longest prefix that a request shares with the previous request. */
export function createPrefixCache(lifetimeMs: number): Cache {
	let last: readonly CacheBlock[] = [];
	let lastAt = Number.NEGATIVE_INFINITY;
	return (blocks, time) => {
		const cached = time - lastAt > lifetimeMs ? [] : last;
		const firstChanged = cached.findIndex(({ text }, index) => text !== blocks[index]?.text);
		last = blocks;
		lastAt = time;
		return firstChanged === -1 ? cached.length : firstChanged;
	};
}

/** A node in the trie of all requests so far. It stands for one sequence of leading blocks. */
interface Prefix {
	/** By the text of the next block. */
	longer: Map<string, Prefix>;
	/** When this prefix was last written to the cache or read from it. Absent if it was never cached. */
	usedAt?: number;
}

/** Stores a prefix only where a request had a cache marker (a breakpoint), and finds it only near a marker. */
export function createMarkedCache(lifetimeMs: number): Cache {
	const root: Prefix = { longer: new Map() };
	return (blocks, time) => {
		let prefix = root;
		const prefixes = blocks.map(({ text }) => {
			prefix = getOrInsert(prefix.longer, text, () => ({ longer: new Map() }));
			return prefix;
		});
		const markers = blocks.flatMap(({ isMarked }, index) => (isMarked ? index : []));
		const isAlive = ({ usedAt }: Prefix) => usedAt !== undefined && time - usedAt <= lifetimeMs;
		const isNearMarker = (at: number) =>
			markers.some((marker) => at <= marker && marker - at < MARKER_LOOK_BACK_BLOCKS);
		const hit = prefixes.findLastIndex((each, index) => isAlive(each) && isNearMarker(index));
		for (const used of [hit, ...markers].flatMap((index) => prefixes[index] ?? [])) used.usedAt = time;
		return hit + 1;
	};
}
