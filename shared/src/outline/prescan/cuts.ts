// A text without the parts that the parser need not see. Its offsets can be mapped back.
import { countUpTo, type Source, type TextRange } from "../model/source.ts";

/** A range to remove. `before`, the range's line breaks and `after` take its place. */
export interface Cut extends TextRange {
	before?: string;
	after?: string;
	/**
	 * Set if the cut rests on a guess that it lies in a function body, which `wronglyCutBodies` checks. The value is the
	 * offset of that body, which is left uncut in the next parse if the guess was wrong.
	 */
	guessedBody?: number;
}

export interface ShortenedSource {
	/** The source after the cuts. */
	text: string;
	/** Where each guessed cut starts in the shortened text, with its `guessedBody`. */
	guesses: { at: number; body: number }[];
	/** Maps an offset of the shortened text to an offset of the source. */
	originalOffset(offset: number): number;
}

/** `cuts` are in order, and do not overlap. Each keeps its line breaks, up to `maxBreaks`. */
export function applyCuts(source: Source, cuts: readonly Cut[], maxBreaks = Number.POSITIVE_INFINITY): ShortenedSource {
	const guesses: ShortenedSource["guesses"] = [];
	const cutStarts: number[] = [];
	const cutEnds: number[] = [];
	let text = "";
	let copiedUpTo = 0;
	for (const { from, to, before = "", after = "", guessedBody } of cuts) {
		text += source.text.slice(copiedUpTo, from);
		cutStarts.push(text.length);
		if (guessedBody !== undefined) guesses.push({ at: text.length, body: guessedBody });
		text += before + "\n".repeat(Math.min(maxBreaks, source.lineAt(to) - source.lineAt(from))) + after;
		cutEnds.push(text.length);
		copiedUpTo = to;
	}
	function originalOffset(offset: number): number {
		const lastPassed = countUpTo(cutEnds, offset) - 1;
		const next = cuts[lastPassed + 1];
		// An offset inside a cut's replacement maps to the start of that cut.
		if (next && offset > (cutStarts[lastPassed + 1] ?? offset)) return next.from;
		return lastPassed === -1 ? offset : offset + (cuts[lastPassed]?.to ?? 0) - (cutEnds[lastPassed] ?? 0);
	}
	return { text: text + source.text.slice(copiedUpTo), guesses, originalOffset };
}
