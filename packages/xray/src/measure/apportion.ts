import { sum } from "@pi-lean/core/text";

/** Whole numbers in the proportions of `weights` that add up to `total` exactly. A weight of zero gets nothing. */
export function apportion(total: number, weights: readonly number[]): number[] {
	const all = sum(weights);
	const exact = weights.map((weight) => (all > 0 ? (total * weight) / all : 0));
	const spare = all > 0 ? total - sum(exact.map(Math.floor)) : 0;
	const byRemainder = exact.map((share, index) => ({ index, over: share % 1 })).sort((a, b) => b.over - a.over);
	const raised = new Set(byRemainder.slice(0, spare).map(({ index }) => index));
	return exact.map((share, index) => Math.floor(share) + (raised.has(index) ? 1 : 0));
}
