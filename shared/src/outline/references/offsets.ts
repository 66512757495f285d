// Finds the item, the literal or the line at an offset in a text.
import type { Literal } from "./literals.ts";

/** The index of the last item that starts at or before `offset`, or -1, by binary search. */
export function lastStartingBy(items: readonly { from: number }[], offset: number): number {
	let low = 0;
	let high = items.length;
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

/** Returns a function that gives the line at an offset. It must be called with ascending offsets. */
export function createLineFinder(text: string): (offset: number) => Line {
	let number = 0;
	let from = 0;
	let to = -1;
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
