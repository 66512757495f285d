// A text without the parts that an outline does not need. Lines keep their numbers, and offsets can be mapped back.
import { blanked } from "../../text/index.ts";

/** A stretch to remove. `before`, its own line breaks and `after` take its place, so that lines keep their numbers. */
export interface Cut {
	from: number;
	to: number;
	before?: string;
	after?: string;
	/** Set where the scan only guesses that nothing inside gets an entry. The walk over the tree must confirm it. */
	needsConfirming?: boolean;
	/**
	 * The stretch stays in the text, because the signature shows it. Only the parser sees spaces and then `after` in its
	 * place, which saves parsing it.
	 */
	isForParserOnly?: boolean;
}

export interface ShortenedSource {
	/** The source after the cuts. Signatures are taken from it. */
	text: string;
	/** What the parser is given: `text` with more of it blanked, at the same offsets. */
	parserText: string;
	/** Where each cut that needs confirming starts: `at` in this text, and `from` in the original. */
	cutsToConfirm: { at: number; from: number }[];
	/** Where an offset of this text is in the original. */
	originalOffset(index: number): number;
}

function breaksIn(text: string, from: number, to: number): string {
	let count = 0;
	for (let at = text.indexOf("\n", from); at !== -1 && at < to; at = text.indexOf("\n", at + 1)) count++;
	return "\n".repeat(count);
}

/** `cuts` are in order, and do not overlap. */
export function applyCuts(source: string, cuts: readonly Cut[]): ShortenedSource {
	const cutsToConfirm: ShortenedSource["cutsToConfirm"] = [];
	const cutEnds: number[] = [];
	let [text, parserText, copied] = ["", "", 0];
	for (const { from, to, before = "", after = "", needsConfirming, isForParserOnly } of cuts) {
		const unchanged = source.slice(copied, from);
		if (needsConfirming) cutsToConfirm.push({ at: text.length + unchanged.length, from });
		const replacement = isForParserOnly
			? blanked(source.slice(from, to - after.length)) + after
			: before + breaksIn(source, from, to) + after;
		text += unchanged + (isForParserOnly ? source.slice(from, to) : replacement);
		parserText += unchanged + replacement;
		cutEnds.push(text.length);
		copied = to;
	}
	function originalOffset(index: number): number {
		let [low, high] = [0, cutEnds.length];
		while (low < high) {
			const middle = (low + high) >> 1;
			if ((cutEnds[middle] ?? 0) <= index) low = middle + 1;
			else high = middle;
		}
		return index + (cuts[low - 1]?.to ?? 0) - (cutEnds[low - 1] ?? 0);
	}
	return {
		text: text + source.slice(copied),
		parserText: parserText + source.slice(copied),
		cutsToConfirm,
		originalOffset,
	};
}
