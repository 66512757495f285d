// PageRank on plain arrays. A graph library's objects for 50,000 files would take more memory than all the rest.
import { sum } from "@pi-lean/core/text";

/** The edges that leave one node. */
export interface Edges {
	to: number[];
	weights: number[];
}

/** Lower than the web's 0.85, or all the rank would drain into the few helpers that depend on nothing. */
const DAMPING = 0.6;
const ROUNDS = 20;

/** The ranks add up to 1. `starts` is the personalisation vector: each node's weight as the start of a random walk. */
export function pageRank(edges: readonly Edges[], starts: readonly number[]): Float64Array {
	const allStarts = sum(starts);
	const jumps = Float64Array.from(starts, (start) => start / allStarts);
	const outgoing = edges.map(({ weights }) => sum(weights));
	let ranks = jumps;
	for (let round = 0; round < ROUNDS; round++) {
		const next = new Float64Array(ranks.length);
		let passedOn = 0;
		for (const [from, { to, weights }] of edges.entries()) {
			const share = (DAMPING * (ranks[from] ?? 0)) / (outgoing[from] || 1);
			for (let at = 0; at < to.length; at++) {
				const target = to[at] ?? 0;
				const rank = share * (weights[at] ?? 0);
				next[target] = (next[target] ?? 0) + rank;
				passedOn += rank;
			}
		}
		// The rank that no edge passed on jumps back to the starts.
		ranks = next.map((rank, node) => rank + (1 - passedOn) * (jumps[node] ?? 0));
	}
	return ranks;
}
