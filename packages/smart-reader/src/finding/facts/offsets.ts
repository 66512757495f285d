// Finding one's way from an offset in a text.
import type { Literal } from "@pi-lean/core/outline";

/** The last item that starts at or before `offset`, or -1. It searches by halves, as there can be thousands. */
export function lastStartingBy(items: readonly { from: number }[], offset: number): number {
	let [low, high] = [0, items.length];
	while (low < high) {
		const middle = (low + high) >> 1;
		if ((items[middle]?.from ?? 0) <= offset) low = middle + 1;
		else high = middle;
	}
	return low - 1;
}

export function literalAt(literals: readonly Literal[], offset: number): Literal | undefined {
	const literal = literals[lastStartingBy(literals, offset)];
	return literal && offset < literal.to ? literal : undefined;
}

/** A line of a text: its number from 1, and its offsets without the line break. */
export interface Line {
	number: number;
	from: number;
	to: number;
}

/** Returns a function that gives the line at an offset. The offsets that it is asked about must not go back. */
export function createLineFinder(text: string): (offset: number) => Line {
	let [number, from, to] = [0, 0, -1];
	return (offset) => {
		while (to < offset && to < text.length) {
			from = to + 1;
			to = text.indexOf("\n", from);
			if (to === -1) to = text.length;
			number++;
		}
		return { number, from, to };
	};
}
