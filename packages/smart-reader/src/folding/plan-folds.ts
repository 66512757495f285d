// Which reads to fold. Plain data in and out.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";

/** Each batch ends this far under the threshold, so that the next is a long way off. */
const TARGET_SHARE = 0.7;
/** A smaller batch would break the prompt cache again a turn later. Only compaction is worse than that. */
const [LEAST_BATCH_SHARE, LEAST_LAST_BATCH_SHARE] = [0.2, 0.05];
const NEARLY_FULL = 0.92;
/** The chance that a file which has been idle is needed again, and the reply that then asks for it. */
const [REREAD_CHANCE, REREAD_OUTPUT_TOKENS] = [0.2, 80];

/** For one token, with fresh input at 1. */
export interface Prices {
	cached: number;
	uncached: number;
	output: number;
}

/** A model without prices still pays in time and attention, so it gets the usual ones. */
export function pricesOf(model: ExtensionContext["model"]): Prices {
	const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = model?.cost ?? {};
	if (!(input > 0)) return { cached: 0.1, uncached: 1.25, output: 5 };
	return { cached: (cacheRead || input) / input, uncached: (cacheWrite || input) / input, output: output / input };
}

export interface Foldable {
	/** The tokens that folding it takes out. */
	saves: number;
	/** The tokens from its start to the end of the context. */
	tail: number;
	/** Replies since it. */
	age: number;
	files: string[];
	/** Why it may go early, if it may. */
	spare?: "superseded" | "idle";
}

const savedBy = (batch: readonly Foldable[]): number => sum(batch.map(({ saves }) => saves));

/** The tokens that miss the prompt cache once, because they follow the first edit. */
export const resentBy = (batch: readonly Foldable[]): number =>
	Math.max(0, ...batch.map(({ tail }) => tail)) - savedBy(batch);

interface Fullness {
	tokens: number;
	threshold: number;
	/** Where pi compacts, or the window ends. */
	limit: number;
}

/** Oldest and largest first, until the context is well under the threshold. */
export function planWhenFull<F extends Foldable>(reads: readonly F[], { tokens, threshold, limit }: Fullness): F[] {
	const batch: F[] = [];
	for (const read of reads.toSorted((a, b) => b.saves * b.age - a.saves * a.age)) {
		if (tokens - savedBy(batch) > threshold * TARGET_SHARE) batch.push(read);
	}
	const least = tokens > limit * NEARLY_FULL ? LEAST_LAST_BATCH_SHARE : LEAST_BATCH_SHARE;
	return savedBy(batch) >= threshold * least ? batch : [];
}

export interface Outlook {
	tokens: number;
	/** How many more requests there are expected to be. */
	requests: number;
	prices: Prices;
}

/** The batch with the greatest expected saving, if any has one. Once the cache breaks, every later fold is free. */
export function planEarly<F extends Foldable>(reads: readonly F[], { tokens, requests, prices }: Outlook): F[] {
	const { cached, uncached, output } = prices;
	function savingOf(batch: readonly F[]): number {
		const idle = batch.filter(({ spare }) => spare === "idle");
		const files = new Set(idle.flatMap((read) => read.files)).size;
		const rereads = files * (tokens * cached + REREAD_OUTPUT_TOKENS * output) + savedBy(idle) * uncached;
		return savedBy(batch) * cached * requests - REREAD_CHANCE * rereads;
	}
	const gainOf = (batch: readonly F[]) => savingOf(batch) - resentBy(batch) * (uncached - cached);
	const spare = reads.filter((read) => read.spare).toSorted((a, b) => b.tail - a.tail);
	// The little that was read of a file can save less than the risk of needing it.
	const worthwhile = spare.filter(
		(read) => read.spare === "superseded" || savingOf(spare.filter(({ files }) => files[0] === read.files[0])) > 0,
	);
	const batches = worthwhile.map((_, from) => worthwhile.slice(from));
	return batches.reduce((best, batch) => (gainOf(batch) > gainOf(best) ? batch : best), []);
}
