// Splits Python into logical lines: a line together with the lines that its open brackets and strings continue onto.
import type { TextRange } from "../model/source.ts";
import { matchEnd } from "./lexer.ts";

// The patterns of strings. The closing quotes may be missing.
const tripleQuoted = (quote: string) =>
	String.raw`${quote}{3}[^\\${quote}]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^\\${quote}]*)*(?:${quote}{3})?`;
const singleQuoted = (quote: string) => String.raw`${quote}[^\\\n${quote}]*(?:\\\r?[^][^\\\n${quote}]*)*${quote}?`;
const quoted = (quote: string) => `${tripleQuoted(quote)}|${singleQuoted(quote)}`;
export const PYTHON_LITERAL = new RegExp(String.raw`#[^\n]*|${quoted('"')}|${quoted("'")}`);
const STRING = new RegExp(`${quoted('"')}|${quoted("'")}`, "y");
const SPECIAL = /[\n()[\]{}\\#"']/g;
const DEFINITION = /\n[ \t]*(?:async def|def|class) /y;

/** `from` and `to` enclose the line's code. They are equal for a line that holds only a comment. */
export interface LogicalLine extends TextRange {
	indent: number;
	/** Where the line ends, after its comment. */
	end: number;
}

/** A space, or a control character such as a tab or a line break. */
const isBlankAt = (text: string, at: number): boolean => text.charCodeAt(at) <= 32;

/** Reads the logical line whose code starts at `from`. Undefined if its brackets do not balance. */
function readLogicalLine(text: string, from: number, indent: number): LogicalLine | undefined {
	let depth = 0;
	let end = text.length;
	let commentStart = text.length;
	for (let at = matchEnd(SPECIAL, text, from); at !== -1; at = matchEnd(SPECIAL, text, at)) {
		const mark = text[at - 1];
		if (mark === "(" || mark === "[" || mark === "{") depth++;
		else if (mark === ")" || mark === "]" || mark === "}") depth--;
		else if (mark === '"' || mark === "'") at = matchEnd(STRING, text, at - 1);
		else if (mark === "\\") at += text[at] === "\r" ? 2 : 1;
		else if (mark === "#") {
			if (depth <= 0) commentStart = at - 1;
			at = text.indexOf("\n", at);
			if (at === -1) break;
		} else if (depth <= 0) {
			// The only mark left is a line break.
			end = at - 1;
			break;
		}
		// A definition inside brackets means that they were miscounted, as happens with quotes inside an f-string's braces.
		else if (matchEnd(DEFINITION, text, at - 1) !== -1) return undefined;
	}
	let to = Math.min(commentStart, end);
	while (to > from && isBlankAt(text, to - 1)) to--;
	return depth === 0 ? { from, to, indent, end } : undefined;
}

/** The text's logical lines, except blank ones. Undefined if the brackets do not balance. */
export function logicalLinesOf(text: string): LogicalLine[] | undefined {
	const lines: LogicalLine[] = [];
	let lineStart = text[0] === "\uFEFF" ? 1 : 0;
	for (let at = lineStart; at < text.length; at++) {
		if (text[at] === "\n") lineStart = at + 1;
		if (isBlankAt(text, at)) continue;
		const line = readLogicalLine(text, at, at - lineStart);
		if (!line) return undefined;
		lines.push(line);
		at = line.end - 1;
	}
	return lines;
}
