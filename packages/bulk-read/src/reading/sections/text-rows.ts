// A file's lines as a result prints them. A number on every line would add over a quarter to the tokens, so a long part
// has only enough numbers to address any range of it.
import { LONG_LINE_STAND_IN } from "@pi-lean/core/files";
import { textUpTo } from "@pi-lean/core/text";
import type { Range } from "../targets/target.ts";

/** `edit` must match one or two blank lines exactly, so only longer runs collapse. */
const MIN_COLLAPSED_BLANKS = 3;
/** A part of up to this many lines has a number on each. */
const MAX_SHORT_LINES = 20;
/** In a longer part, a line is numbered once this many lines and this many characters (without indentation) passed. */
const LINES_PER_NUMBER = 10;
const CHARS_PER_NUMBER = 200;

/** A file's own line that starts like one of our numbered rows, such as `12|` or ` 3-5 |`. */
const STARTS_LIKE_NUMBER = /^[\s\p{C}]*\p{N}+(?:-\p{N}+)?\s*\|/u;

/** A lone CR, a form feed and similar. They end no line of the file, but the text after one looks like a new line. */
const INNER_BREAK = /[\r\v\f\u0085\u2028\u2029]/;
const AFTER_INNER_BREAK = new RegExp(`(?<=${INNER_BREAK.source})`);

type TextRange = Range & { last: number };

export interface TextRow {
	text: string;
	first: number;
	last: number;
}

/** Whether the line, if printed without its number, could be mistaken for a numbered row, a header or a notice. */
function isMistakable(line: string): boolean {
	const isBracketed = line.startsWith("[") && line.endsWith("]") && / · |: /.test(line);
	return isBracketed || STARTS_LIKE_NUMBER.test(line) || line === LONG_LINE_STAND_IN;
}

const piecesOf = (line: string): string[] => (INNER_BREAK.test(line) ? line.split(AFTER_INNER_BREAK) : [line]);

const isMistakablePiece = (piece: string): boolean => isMistakable(piece.replace(INNER_BREAK, "").trimEnd());

const needsNumber = (line: string): boolean =>
	isMistakable(line) || (INNER_BREAK.test(line) && piecesOf(line).some(isMistakablePiece));

/**
 * As much of the line as fits in `room`, after its number. The number is repeated after an inner break, where the text
 * could pass for another line. `chars` is how many of the line's own characters are shown.
 */
export function numberedLine(number: number, line: string, room = Number.POSITIVE_INFINITY) {
	let text = "";
	let chars = 0;
	for (const [index, piece] of piecesOf(line.slice(0, Math.max(0, room))).entries()) {
		const prefix = index === 0 || isMistakablePiece(piece) ? `${number}|` : "";
		const left = room - text.length - prefix.length;
		if (left <= 0) break;
		const shown = piece.length < left ? piece : textUpTo(piece, left);
		text += prefix + shown;
		chars += shown.length;
		if (shown.length < piece.length) break;
	}
	return { text, chars };
}

/** The line as a result shows it, from character `skip` on. */
export const shownText = (line: string | undefined, skip: number): string => (line ?? "").trimEnd().slice(skip);

/** The range's lines without trailing white space, made only as far as they are asked for. */
export function* textRows(lines: string[], range: TextRange, numbersEveryLine = false): Generator<TextRow> {
	const { first, last, skip = 0 } = range;
	const isShort = last - first < MAX_SHORT_LINES;
	/** The latest line that got a number, and the characters since. Absent at the start and after a gap. */
	let lastNumbered: { number: number; charsSince: number } | undefined;
	for (let number = first; number <= last; number++) {
		let end = number;
		while (end <= last && lines[end - 1]?.trim() === "") end++;
		if (end - number >= MIN_COLLAPSED_BLANKS) {
			yield { text: `${number}-${end - 1}|(blank)`, first: number, last: end - 1 };
			number = end - 1;
			lastNumbered = undefined;
			continue;
		}
		const text = shownText(lines[number - 1], number === first ? skip : 0);
		const isDue =
			lastNumbered && number - lastNumbered.number >= LINES_PER_NUMBER && lastNumbered.charsSince >= CHARS_PER_NUMBER;
		const getsNumber = numbersEveryLine || isShort || (isDue && text !== "") || needsNumber(text);
		if (getsNumber || !lastNumbered) lastNumbered = { number, charsSince: 0 };
		lastNumbered.charsSince += text.trimStart().length;
		yield {
			text: lastNumbered.number === number ? numberedLine(number, text).text : text,
			first: number,
			last: number,
		};
	}
}
