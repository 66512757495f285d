// The fast path: tree-sitter is not shown the function bodies and comments, which are most of a file.
import type { Source } from "../model/source.ts";
import type { BraceSyntax } from "./brace-syntax.ts";
import { braceCuts } from "./braces.ts";
import { applyCuts, type ShortenedSource } from "./cuts.ts";
import { type EndKeywordSyntax, endKeywordCuts } from "./end-keyword.ts";
import { indentationCuts } from "./indentation.ts";

/** How the blocks of a language end. With none of these, the whole text is parsed. */
export interface PrescanSyntax {
	braces?: BraceSyntax;
	indentation?: true;
	endKeyword?: EndKeywordSyntax;
}

/**
 * The source without what the parser need not see. Bodies that start at an offset in `uncutBodies` stay.
 * With `keepsLines`, lines keep their numbers. Nothing if the language has no scan, or the brackets do not balance.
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
	// Where a line break means something, a grammar's scanner goes through a run of them many times over. The rules of
	// languages with braces ask how many lines a node has.
	return cuts && applyCuts(source, cuts, keepsLines || braces ? undefined : 1);
}

/**
 * The offsets of what must be put back, once the walk is over. A guessed cut was harmless only if it lies in one of the
 * `unlistedRanges`: anywhere else the walk looked for entries, and the cut may have removed some.
 */
export function wronglyCutBodies({ guesses }: ShortenedSource, unlistedRanges: [from: number, to: number][]): number[] {
	const ranges = unlistedRanges.toSorted((a, b) => a[0] - b[0]);
	let next = 0;
	return guesses.flatMap(({ at, body }) => {
		while ((ranges[next]?.[1] ?? at + 1) <= at) next++;
		return (ranges[next]?.[0] ?? at + 1) <= at ? [] : body;
	});
}
