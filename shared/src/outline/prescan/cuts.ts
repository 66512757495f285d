// A text without the parts that an outline does not need. Lines keep their numbers, and offsets can be mapped back.
import { blanked } from "../../text/index.ts";

/** A stretch that gives way to `before`, its own line breaks, and `after`. */
export interface Cut {
	from: number;
	to: number;
	before?: string;
	after?: string;
	/** Set where the scan only guesses that nothing inside is listed. The walk must confirm it. */
	isGuess?: boolean;
	/** It stays in the text, for the signature, and the parser sees spaces and then `after` in its place. */
	isHollow?: boolean;
}

export interface Slimmed {
	text: string;
	/** What the parser is given. It has the offsets of `text`. */
	hollowed: string;
	/** Where each guess starts, in this text and in the original. */
	guesses: { at: number; from: number }[];
	/** Where an offset of this text is in the original. */
	original(index: number): number;
}

function breaksIn(text: string, from: number, to: number): string {
	let count = 0;
	for (let at = text.indexOf("\n", from); at !== -1 && at < to; at = text.indexOf("\n", at + 1)) count++;
	return "\n".repeat(count);
}

/** `cuts` are in order, and do not overlap. */
export function applyCuts(source: string, cuts: readonly Cut[]): Slimmed {
	const guesses: Slimmed["guesses"] = [];
	const ends: number[] = [];
	let [text, hollowed, copied] = ["", "", 0];
	for (const { from, to, before = "", after = "", isGuess, isHollow } of cuts) {
		const kept = source.slice(copied, from);
		if (isGuess) guesses.push({ at: text.length + kept.length, from });
		const put = isHollow
			? blanked(source.slice(from, to - after.length)) + after
			: before + breaksIn(source, from, to) + after;
		text += kept + (isHollow ? source.slice(from, to) : put);
		hollowed += kept + put;
		ends.push(text.length);
		copied = to;
	}
	function original(index: number): number {
		let [low, high] = [0, ends.length];
		while (low < high) {
			const middle = (low + high) >> 1;
			if ((ends[middle] ?? 0) <= index) low = middle + 1;
			else high = middle;
		}
		return index + (cuts[low - 1]?.to ?? 0) - (ends[low - 1] ?? 0);
	}
	return { text: text + source.slice(copied), hollowed: hollowed + source.slice(copied), guesses, original };
}
