// Splits a block of a language with braces into statements, by brackets and line ends alone.

import { indentStart } from "../../text/index.ts";
import type { TextRange } from "../model/source.ts";
import { type Lexer, matchEnd, opensComment } from "./lexer.ts";

/**
 * What the prescan knows of a language with braces. A "head" is a statement up to an opening bracket, with earlier
 * brackets and strings emptied: the head of `function f(a = "b"): T {…}` is `function f(): T {`.
 */
export interface BraceSyntax {
	lexer: Lexer;
	/**
	 * Matches the head of a statement whose body can be cut. It is tried only where the bracket ends its line. A wrong
	 * match costs only time, since the body is restored. But the pattern must not match a value whose contents decide
	 * whether it gets an entry, such as an object literal: once emptied, that value looks like plain data, and the
	 * mistake goes unnoticed.
	 */
	opensBody: RegExp;
	/** Matches a call whose callback holds entries, such as `describe(`. Not cutting that body saves a second parse. */
	callWithListedBody?: RegExp;
	/** Set for Zig. A cut comment is replaced by a block comment, so a language without those has no comments cut. */
	hasNoBlockComments?: boolean;
	/** A line break can end a statement. */
	endsAtLineEnd?: boolean;
	/** A statement goes on while its lines are indented under its first, as in Scala. */
	continuesByIndent?: boolean;
}

export interface ScannedStatement extends TextRange {
	/**
	 * The statement's text with comments, strings and the insides of brackets blanked, so that patterns see only its
	 * outermost words. Offsets are unchanged: `f(a, b) {c}` becomes `f(    ) { }`.
	 */
	masked: string;
	/** The inside of the statement's last pair of braces. */
	block?: TextRange;
}

const CONTINUES_LINE_ABOVE =
	/^(?:[{,.)=?|&>]|:(?!:)|\w+;|(?:else|catch|finally|extends|implements|where|by|get|set)\b)/;
const NEEDS_NEXT_LINE = /(?:[,=:|&.(<+-]|=>|^\s*(?:@|#\[).*)$/;
/** `public:`, but not the head of a type whose bases stand on the next line. */
const LABEL = /^(?!(?:class|struct|enum) )[\w ]+:$/;
const LONE_MACRO = /^_*[A-Z]\w*(?<![a-z]\w*)\s*(?:\(\s*\))?$/;
/** If the line after a lone macro starts like this, the macro is a statement by itself. */
const STARTS_NEW_STATEMENT =
	/^(?:$|[\w ]+:$|_*[A-Z][A-Z\d_]*\s*(?:\(\s*\))?;?$|(?:namespace|class|struct|enum|typedef|template|using|extern|static)\b)/;
/** `\nEFIAPI\nMain (` after `EFI_STATUS`: a function's head with each word on its own line, as is usual in firmware. */
const REST_OF_TALL_HEAD = /(?:\r?\n[A-Z\d_]+ ?\**){1,5}\r?\n\w*[a-z]\w* ?\(/y;

/** Whether a statement is only a macro, with or without arguments, such as `Q_OBJECT`. */
export const isLoneMacro = (masked: string): boolean => LONE_MACRO.test(masked.replace(/;$/, ""));

/**
 * Blanks comments, strings and the insides of brackets, with their line breaks, so that each line of the result belongs
 * to the block itself.
 */
function maskedTextOf(text: string, from: number, to: number, { lexer }: BraceSyntax): string {
	let masked = "";
	let at = from;
	for (let token = lexer.next(text, at); token && token.from < to; token = lexer.next(text, at)) {
		const mark = text.charAt(token.from);
		const isBracket = "([{".includes(mark);
		const end = isBracket ? lexer.closeOf(text, token.from) + 1 || to : token.to;
		const isCommentOrDirective = mark === "#" || opensComment(text, token.from);
		// Only the token's ends are kept: `{   }` for a block, `"   "` for a string, and just spaces for a comment.
		const ends = isCommentOrDirective ? "  " : isBracket ? mark + text[end - 1] : '""';
		const length = end - token.from;
		masked +=
			text.slice(at, token.from) +
			(length === 1 && !isCommentOrDirective ? mark : (ends.charAt(0).padEnd(length - 1) + ends[1]).slice(0, length));
		at = end;
	}
	return masked + text.slice(at, to);
}

const columnOf = (text: string, offset: number): number => offset - (indentStart(text, offset) ?? offset);

/** The statements between two offsets. No tree is needed, so this also works on text that does not parse. */
export function statementsIn(text: string, from: number, to: number, syntax: BraceSyntax): ScannedStatement[] {
	const maskedBlock = maskedTextOf(text, from, to, syntax);
	const lines = [...maskedBlock.matchAll(/\S(?:[^\n]*\S)?/g)];
	const statements: ScannedStatement[] = [];
	let start: number | undefined;
	for (const [index, { 0: line, index: at }] of lines.entries()) {
		const isFirstLine = start === undefined;
		start ??= at;
		const end = at + line.length;
		const next = lines[index + 1];
		const following = next?.[0] ?? "";
		const hasBlankLineAfter = /\n[^\n]*\n/.test(maskedBlock.slice(end, next?.index));
		const isNextIndented = () => next && columnOf(text, from + next.index) > columnOf(text, from + (start ?? 0));
		const endsAfterMacro = () =>
			hasBlankLineAfter ||
			(STARTS_NEW_STATEMENT.test(following) && matchEnd(REST_OF_TALL_HEAD, maskedBlock, end) === -1);
		const isEnded =
			/[;}]$/.test(line) ||
			(syntax.endsAtLineEnd && !NEEDS_NEXT_LINE.test(line) && !isNextIndented()) ||
			(isFirstLine && (LABEL.test(line) || (isLoneMacro(line) && endsAfterMacro())));
		const isContinued = line.endsWith(";")
			? /^(?:\{|else\b)/.test(following)
			: CONTINUES_LINE_ABOVE.test(following) && !LABEL.test(line);
		// Scala's `end A` belongs to the statement that it closes.
		const continuesIndented = syntax.continuesByIndent && (isNextIndented() || following.startsWith("end "));
		if (next && (!isEnded || isContinued || continuesIndented)) continue;
		const masked = maskedBlock.slice(start, end);
		const open = from + start + masked.lastIndexOf("{");
		const block = masked.includes("{") ? { from: open + 1, to: from + start + masked.lastIndexOf("}") } : undefined;
		statements.push({ from: from + start, to: from + end, masked, block });
		start = undefined;
	}
	return statements;
}
