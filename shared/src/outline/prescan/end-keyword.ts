// Finds what can be cut from a language whose blocks close with a word, such as Ruby. Telling such a word from one in a
// string takes a parser, so this goes by layout: a body is what is indented between its head and its closing line.
import type { Source, TextRange } from "../model/source.ts";
import type { Cut } from "./cuts.ts";
import { matchEnd } from "./lexer.ts";

export interface EndKeywordSyntax {
	/** Sticky. Matches the whole of a line that opens a body, after its indentation. */
	opensBody: RegExp;
	/** Sticky. Matches the closing line, and the lines that may stand at its level before it. */
	closer: RegExp;
	clause?: RegExp;
	/** What starts a comment line. */
	commentMark: string;
	/** Sticky. Matches several comment lines in a row that cannot open or close anything. They become one. */
	commentRun?: RegExp;
	/** A statement of one token. */
	placeholder: string;
}

const INDENT = /[ \t]*/y;
const HEREDOC = /(?<!<)<<(?:[-~] ?| (?=[A-Z"'\\]))?["'`\\]?([A-Za-z_]\w*)/g;
const BLANK = /\r?\n|$/y;

const endOfLine = (text: string, from: number): number => {
	const lineBreak = text.indexOf("\n", from);
	return lineBreak === -1 ? text.length : lineBreak;
};

/** What a heredoc holds can look like the end of a body. */
function endsInHeredoc(body: string): boolean {
	const tags = body.includes("<<") ? [...body.matchAll(HEREDOC)] : [];
	return tags.some(({ 1: tag, index }) => !new RegExp(String.raw`\n\s*${tag}\r?\n`).test(body.slice(index)));
}

/** The closing word of the body after `headEnd`. Nothing if the first line that is not indented in it is another. */
function closerOf(
	text: string,
	headEnd: number,
	indent: number,
	{ closer, clause }: EndKeywordSyntax,
): TextRange | undefined {
	for (let start = endOfLine(text, headEnd) + 1; start < text.length; start = endOfLine(text, start) + 1) {
		const from = matchEnd(INDENT, text, start);
		if (from - start > indent || matchEnd(BLANK, text, from) !== -1) continue;
		if (from - start < indent) return undefined;
		if (clause && matchEnd(clause, text, from) !== -1) continue;
		const to = matchEnd(closer, text, from);
		return to === -1 || endsInHeredoc(text.slice(headEnd, start)) ? undefined : { from, to };
	}
	return undefined;
}

/** The cuts for a text, in order. Bodies that start at an offset in `uncutBodies` stay. */
export function endKeywordCuts(source: Source, syntax: EndKeywordSyntax, uncutBodies: ReadonlySet<number>): Cut[] {
	const { text, containsDefinition, lineAt } = source;
	const { opensBody, commentMark, commentRun, placeholder } = syntax;
	const cuts: Cut[] = [];
	for (let start = 0; start < text.length; start = endOfLine(text, start) + 1) {
		const from = matchEnd(INDENT, text, start);
		if (text.startsWith(commentMark, from)) {
			const to = commentRun ? matchEnd(commentRun, text, from) : -1;
			if (to === -1) continue;
			cuts.push({ from, to, after: commentMark });
			start = to;
			continue;
		}
		const headEnd = matchEnd(opensBody, text, from);
		const closer =
			headEnd === -1 || uncutBodies.has(headEnd) ? undefined : closerOf(text, headEnd, from - start, syntax);
		if (!closer || containsDefinition(headEnd, closer.from) || lineAt(closer.from) <= lineAt(headEnd) + 1) continue;
		start = text.lastIndexOf("\n", closer.from);
		cuts.push({ from: endOfLine(text, headEnd) + 1, to: start, before: `${placeholder} `, guessedBody: headEnd });
	}
	return cuts;
}
