// A text without the parts that the parser need not see. Its offsets can be mapped back.
import { countUpTo, type Piece, type Source } from "../model/source.ts";
import type { PlainDeclaration } from "./plain-declarations.ts";

/** A stretch to remove. `before`, its own line breaks and `after` take its place. */
export interface Cut extends Piece {
	before?: string;
	after?: string;
	/**
	 * Set where the scan only guesses that nothing inside gets an entry, and the walk over the tree must confirm it. It is
	 * the offset of the body that stays whole next time if the guess was wrong.
	 */
	guessedBody?: number;
	/** Set where the scan has read the declarations itself. `after` ends in one token, which stands in for them. */
	plain?: { declarations: PlainDeclaration[]; standIn: string };
}

/** The cut that puts one token in the place of a run of plain declarations, on the last line of the run. */
export const cutOfRun = ({ from, to }: Piece, declarations: PlainDeclaration[], standIn: string, indent = ""): Cut => ({
	from,
	to,
	after: indent + standIn,
	plain: { declarations, standIn },
});

export interface ShortenedSource {
	/** The source after the cuts. */
	text: string;
	/** Where each guessed cut starts in this text, with its `guessedBody`. */
	guesses: { at: number; body: number }[];
	/** By the offset in this text at which each starts. */
	standIns: Map<number, { end: number; declarations: PlainDeclaration[] }>;
	/** Where an offset of this text is in the source. */
	originalOffset(offset: number): number;
}

/** `cuts` are in order, and do not overlap. Each keeps its line breaks, up to `maxBreaks`. */
export function applyCuts(
	{ text: whole, lineAt }: Source,
	cuts: readonly Cut[],
	maxBreaks = Number.POSITIVE_INFINITY,
): ShortenedSource {
	const guesses: ShortenedSource["guesses"] = [];
	const standIns: ShortenedSource["standIns"] = new Map();
	const [cutStarts, cutEnds]: [number[], number[]] = [[], []];
	let [text, copied] = ["", 0];
	for (const { from, to, before = "", after = "", guessedBody, plain } of cuts) {
		text += whole.slice(copied, from);
		cutStarts.push(text.length);
		if (guessedBody !== undefined) guesses.push({ at: text.length, body: guessedBody });
		text += before + "\n".repeat(Math.min(maxBreaks, lineAt(to) - lineAt(from))) + after;
		if (plain) standIns.set(text.length - plain.standIn.length, { end: text.length, declarations: plain.declarations });
		cutEnds.push(text.length);
		copied = to;
	}
	function originalOffset(offset: number): number {
		const last = countUpTo(cutEnds, offset) - 1;
		const next = cuts[last + 1];
		// What took a cut's place starts where that did.
		if (next && offset > (cutStarts[last + 1] ?? offset)) return next.from;
		return last === -1 ? offset : offset + (cuts[last]?.to ?? 0) - (cutEnds[last] ?? 0);
	}
	return { text: text + whole.slice(copied), guesses, standIns, originalOffset };
}
