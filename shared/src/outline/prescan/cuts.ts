// A text without the parts that the parser need not see. Lines keep their numbers, and offsets can be mapped back.
import { countUpTo, type Piece, type Source } from "../model/source.ts";
import type { PlainDeclaration } from "./plain-declarations.ts";

/** A stretch to remove. `before`, its own line breaks and `after` take its place, so that lines keep their numbers. */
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
	/** The declarations that each stand-in is for, by its offset in this text. */
	standIns: Map<number, PlainDeclaration[]>;
	/** Where an offset of this text is in the source. */
	originalOffset(offset: number): number;
}

/** `cuts` are in order, and do not overlap. */
export function applyCuts({ text: whole, lineAt }: Source, cuts: readonly Cut[]): ShortenedSource {
	const guesses: ShortenedSource["guesses"] = [];
	const standIns: ShortenedSource["standIns"] = new Map();
	const cutEnds: number[] = [];
	let [text, copied] = ["", 0];
	for (const { from, to, before = "", after = "", guessedBody, plain } of cuts) {
		text += whole.slice(copied, from);
		if (guessedBody !== undefined) guesses.push({ at: text.length, body: guessedBody });
		text += before + "\n".repeat(lineAt(to) - lineAt(from)) + after;
		if (plain) standIns.set(text.length - plain.standIn.length, plain.declarations);
		cutEnds.push(text.length);
		copied = to;
	}
	function originalOffset(offset: number): number {
		const last = countUpTo(cutEnds, offset) - 1;
		return last === -1 ? offset : offset + (cuts[last]?.to ?? 0) - (cutEnds[last] ?? 0);
	}
	return { text: text + whole.slice(copied), guesses, standIns, originalOffset };
}
