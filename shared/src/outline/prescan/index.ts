// The fast path: tree-sitter is not shown the function bodies, parameters and comments, which are most of a file.
import { type BraceSyntax, braceCuts } from "./braces.ts";
import { applyCuts, type Cut, type Slimmed } from "./cuts.ts";
import { indentationCuts } from "./indentation.ts";

export interface Layout {
	braces?: BraceSyntax;
	/** Blocks end by dedent. */
	isIndented?: boolean;
	/** Makes what is left easier to parse, keeping every offset and line break. */
	simplify?: (text: string) => string;
}

/** Nothing if the language has no scan, or the brackets do not balance. */
export function cutsIn(text: string, { braces, isIndented }: Layout, kept = new Set<number>()): Cut[] | undefined {
	if (braces) return braceCuts(text, braces, kept);
	return isIndented ? indentationCuts(text, kept) : undefined;
}

export function slim(text: string, layout: Layout, kept: Set<number>): Slimmed | undefined {
	const cuts = cutsIn(text, layout, kept);
	const slimmed = cuts && applyCuts(text, cuts);
	return slimmed && { ...slimmed, hollowed: layout.simplify?.(slimmed.hollowed) ?? slimmed.hollowed };
}

/** The guesses that lie in none of the stretches that the walk had no need to look into, by their original offsets. */
export function unconfirmed({ guesses }: Slimmed, hidden: [from: number, to: number][]): number[] {
	const stretches = hidden.toSorted((a, b) => a[0] - b[0]);
	let next = 0;
	return guesses.flatMap(({ at, from }) => {
		while ((stretches[next]?.[1] ?? at + 1) <= at) next++;
		return (stretches[next]?.[0] ?? at) < at ? [] : from;
	});
}
