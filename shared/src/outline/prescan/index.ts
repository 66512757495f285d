// The prescan, or "the scan", runs before the parse. It cuts function bodies and comments, which are most of a file, so
// less is parsed. It only guesses what a body is, and `wronglyCutBodies` checks those guesses against the tree.
import type { Source, TextRange } from "../model/source.ts";
import { braceCuts } from "./braces.ts";
import { applyCuts, type ShortenedSource } from "./cuts.ts";
import { type EndKeywordSyntax, endKeywordCuts } from "./end-keyword.ts";
import { indentationCuts } from "./indentation.ts";
import type { BraceSyntax } from "./statements.ts";

/** How the blocks of a language end. With none of these, the whole text is parsed. */
export interface PrescanSyntax {
	braces?: BraceSyntax;
	indentation?: true;
	endKeyword?: EndKeywordSyntax;
}

/**
 * Cuts bodies and comments from the source. A body that starts at an offset in `uncutBodies` stays. With `keepsLines`,
 * lines keep their numbers. Returns undefined if the language has no scan, or the brackets do not balance.
 */
export function shortenSource(
	source: Source,
	{ braces, indentation, endKeyword }: PrescanSyntax,
	uncutBodies: ReadonlySet<number>,
	keepsLines = true,
): ShortenedSource | undefined {
	const cuts =
		(braces && braceCuts(source, braces, uncutBodies)) ??
		(indentation && indentationCuts(source)) ??
		(endKeyword && endKeywordCuts(source, endKeyword, uncutBodies));
	// A grammar for which line breaks are syntax, such as Python's, is slow on many in a row, so a cut keeps only one
	// unless `keepsLines`. In languages with braces a cut keeps them all, because the rules count a node's lines.
	return cuts && applyCuts(source, cuts, keepsLines || braces ? undefined : 1);
}

/**
 * The offsets of the bodies that must be restored, checked after the walk of the tree. A cut was harmless only if it
 * lies in one of the `unlistedRanges`. Anywhere else the walk looked for entries, and the cut may have removed some.
 */
export function wronglyCutBodies({ guesses }: ShortenedSource, unlistedRanges: TextRange[]): number[] {
	const ranges = unlistedRanges.toSorted((a, b) => a.from - b.from);
	let next = 0;
	return guesses.flatMap(({ at, body }) => {
		while ((ranges[next]?.to ?? Infinity) <= at) next++;
		return (ranges[next]?.from ?? Infinity) <= at ? [] : body;
	});
}
