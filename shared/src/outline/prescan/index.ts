// The fast path: tree-sitter is not shown the function bodies, parameters and comments, which are most of a file.
import { type BraceSyntax, braceCuts } from "./braces.ts";
import { applyCuts, type Cut, type ShortenedSource } from "./cuts.ts";
import { indentationCuts } from "./indentation.ts";

/** How the scan finds the bodies of a language. With neither `braces` nor `isIndented`, the whole text is parsed. */
export interface PrescanSyntax {
	braces?: BraceSyntax;
	/** Blocks end by dedent. */
	isIndented?: boolean;
	/** Makes what is left easier to parse, keeping every offset and line break. */
	simplifyForParser?: (text: string) => string;
}

/** What can be left out of the text. Nothing if the language has no scan, or the brackets do not balance. */
export function cutsIn(
	text: string,
	{ braces, isIndented }: PrescanSyntax,
	keptBodies = new Set<number>(),
): Cut[] | undefined {
	if (braces) return braceCuts(text, braces, keptBodies);
	return isIndented ? indentationCuts(text, keptBodies) : undefined;
}

/** The text without its bodies and comments. Bodies that start at an offset in `keptBodies` stay. */
export function shortenSource(
	text: string,
	syntax: PrescanSyntax,
	keptBodies: Set<number>,
): ShortenedSource | undefined {
	const cuts = cutsIn(text, syntax, keptBodies);
	const shortened = cuts && applyCuts(text, cuts);
	return (
		shortened && { ...shortened, parserText: syntax.simplifyForParser?.(shortened.parserText) ?? shortened.parserText }
	);
}

/**
 * The original offsets of the bodies that must be put back. A cut was harmless only if it lies in one of the
 * `unreadRanges`: anywhere else the walk looked for entries, and the cut may have removed some.
 */
export function wronglyCutBodies(
	{ cutsToConfirm }: ShortenedSource,
	unreadRanges: [from: number, to: number][],
): number[] {
	const stretches = unreadRanges.toSorted((a, b) => a[0] - b[0]);
	let next = 0;
	return cutsToConfirm.flatMap(({ at, from }) => {
		while ((stretches[next]?.[1] ?? at + 1) <= at) next++;
		return (stretches[next]?.[0] ?? at) < at ? [] : from;
	});
}
