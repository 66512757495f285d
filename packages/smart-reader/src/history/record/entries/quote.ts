// Shortens text for an entry. Output keeps its line breaks and is cut only between words, so that an extension that
// redacts tool results sees a secret either whole or not at all.
import { stripVTControlCharacters } from "node:util";
import { printable } from "@pi-lean/core/text";

const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
/** No pattern is tried on more of a line than this. */
const MAX_LINE_CHARS = 1000;
/** The characters of API keys and access tokens. */
const WORD_CHAR = /[\w+/=.~-]/;
const STARTS_LIKE_ENTRY_OR_NOTE = /^(?:#\d|\[)/;

/** On one line, as a JSON string. */
export const quote = (text: string): string => printable(JSON.stringify(text));

function isInsideWord(text: string, index: number): boolean {
	const next = text.charAt(index);
	const splitsSurrogatePair = /[\uDC00-\uDFFF]/.test(next);
	return splitsSurrogatePair || (WORD_CHAR.test(next) && WORD_CHAR.test(text.charAt(index - 1)));
}

/** At most `maxChars` from the start, and then an ellipsis. */
function cutEnd(text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	let end = maxChars;
	while (end > 0 && isInsideWord(text, end)) end--;
	return `${text.slice(0, end).trimEnd()}…`;
}

/** Keeps the start and the end, since a long line often opens with a path and ends with the message. */
export function cutMiddle(text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const tailChars = Math.floor(maxChars / 3);
	let tailStart = text.length - tailChars;
	while (tailStart < text.length && isInsideWord(text, tailStart)) tailStart++;
	return cutEnd(text, maxChars - tailChars) + text.slice(tailStart).trimStart();
}

/** Something that the model wrote, such as a command, on one line. */
export function oneLine(text: string, maxChars: number): string {
	const lines = cutMiddle(text.trim(), 4 * maxChars).split(LINE_BREAK);
	const joined = lines.flatMap((line) => line.trim() || []).join(" ⏎ ");
	return printable(cutMiddle(joined, maxChars));
}

/** The lines of some output, without colours. Blank ones keep their places. */
export const linesOf = (text: string): string[] =>
	text.split(/\r?\n/).map((line) => stripVTControlCharacters(cutMiddle(line, MAX_LINE_CHARS)).trimEnd());

/** Lines of output to follow an entry's first line. One that could pass for an entry or a note is indented. */
export const outputLines = (lines: readonly string[]): string =>
	lines.map((line) => `\n${STARTS_LIKE_ENTRY_OR_NOTE.test(line) ? " " : ""}${printable(line)}`).join("");

export function listed(items: readonly string[], most: number, separator = ", "): string {
	return [...items.slice(0, most), ...(items.length > most ? [`+${items.length - most} more`] : [])].join(separator);
}
