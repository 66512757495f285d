// Output is always quoted, so that no line of it can pass for the user's words or for an entry.
import { stripVTControlCharacters } from "node:util";
import { cutText, printable } from "@pi-lean/core/text";

const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
/** No pattern is tried on more of a line than this. */
const MAX_LINE_CHARS = 1000;

/** On one line, as a JSON string. */
export const quote = (text: string): string => printable(JSON.stringify(text));

/** Every line whole, after `> `. */
export const quoteLines = (text: string): string =>
	text
		.split(LINE_BREAK)
		.map((line) => `> ${line}`)
		.join("\n");

/** The start and the end, since a long line often opens with a path and closes with the point. */
export function cutMiddle(text: string, maxChars: number): string {
	if (text.length <= maxChars) return text;
	const tail = Math.floor(maxChars / 3);
	return cutText(text, maxChars - tail) + text.slice(-tail).replace(/^[\uDC00-\uDFFF]/, "");
}

/** Something that the model wrote, such as a command, on one line. */
export function oneLine(text: string, maxChars: number): string {
	const lines = cutMiddle(text.trim(), 4 * maxChars).split(LINE_BREAK);
	return printable(cutMiddle(lines.map((line) => line.trim()).join(" ⏎ "), maxChars));
}

/** The lines of some output, without colours. Blank ones keep their places. */
export const linesOf = (text: string): string[] =>
	text.split(/\r?\n/).map((line) => stripVTControlCharacters(cutMiddle(line, MAX_LINE_CHARS)).trimEnd());

/** A list that says how much of it is left out. */
export function listed(items: readonly string[], most: number, separator = ", "): string {
	return [...items.slice(0, most), ...(items.length > most ? [`+${items.length - most} more`] : [])].join(separator);
}
