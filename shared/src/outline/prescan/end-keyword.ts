// Finds what can be cut from a language whose blocks close with a keyword, such as Ruby. Only a parser could tell that
// keyword from the same word in a string, so this scan goes by layout: a body is the lines indented between a head and
// its closing line.
import type { Source } from "../model/source.ts";
import type { Cut } from "./cuts.ts";
import { matchEnd } from "./lexer.ts";

export interface EndKeywordSyntax {
	/** A sticky pattern for a whole line that opens a body, after its indentation. */
	opensBody: RegExp;
	/** A sticky pattern for the line that closes a body. */
	closer: RegExp;
	/** A sticky pattern for a line that continues the body at the indentation of its opening line, such as `rescue`. */
	clause?: RegExp;
	/** What starts a comment line. */
	commentMark: string;
	/** A sticky pattern for comment lines in a row that cannot open or close anything. They are cut to one line. */
	commentRun?: RegExp;
	/** A short valid statement, which takes the place of a cut body. */
	placeholder: string;
}

const INDENT = /[ \t]*/y;
/** `<<TAG`, `<<~TAG` or `<<-'TAG'`, with the tag as group 1. */
const HEREDOC = /(?<!<)<<(?:[-~] ?| (?=[A-Z"'\\]))?["'`\\]?([A-Za-z_]\w*)/g;
const BLANK = /\r?\n|$/y;

const endOfLine = (text: string, from: number): number => {
	const lineBreak = text.indexOf("\n", from);
	return lineBreak === -1 ? text.length : lineBreak;
};

/** Whether a heredoc is still open at the end of `body`. The text of a heredoc can look like the end of a body. */
function endsInHeredoc(body: string): boolean {
	const tags = body.includes("<<") ? [...body.matchAll(HEREDOC)] : [];
	return tags.some(({ 1: tag, index }) => !new RegExp(String.raw`\n\s*${tag}\r?\n`).test(body.slice(index)));
}

/** Where the body's closing keyword starts. Undefined if some other line, no deeper than the head, comes first. */
function closerOf(text: string, headEnd: number, indent: number, syntax: EndKeywordSyntax): number | undefined {
	const { closer, clause } = syntax;
	for (let start = endOfLine(text, headEnd) + 1; start < text.length; start = endOfLine(text, start) + 1) {
		const from = matchEnd(INDENT, text, start);
		if (from - start > indent || matchEnd(BLANK, text, from) !== -1) continue;
		if (from - start < indent) return undefined;
		if (clause && matchEnd(clause, text, from) !== -1) continue;
		return matchEnd(closer, text, from) === -1 || endsInHeredoc(text.slice(headEnd, start)) ? undefined : from;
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
		if (headEnd === -1 || uncutBodies.has(headEnd)) continue;
		const closer = closerOf(text, headEnd, from - start, syntax);
		if (!closer || containsDefinition(headEnd, closer) || lineAt(closer) <= lineAt(headEnd) + 1) continue;
		start = text.lastIndexOf("\n", closer);
		cuts.push({ from: endOfLine(text, headEnd) + 1, to: start, before: `${placeholder} `, guessedBody: headEnd });
	}
	return cuts;
}
