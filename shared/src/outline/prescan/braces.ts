// Finds the bodies, comments and parameters that can be cut from a language with braces.
import { indentStart } from "../../text/index.ts";
import type { Cut } from "./cuts.ts";
import { type Lexer, matchEnd } from "./tokens.ts";

export interface BraceSyntax {
	lexer: Lexer;
	/**
	 * Matches the head of a statement whose body can be cut. It is tested on the statement up to a bracket that ends its
	 * line, with earlier brackets emptied: `function f(): T {`. A wrong match costs only time, since the body is put
	 * back. But it must not match a value that gets an entry or not depending on what it holds, such as an object
	 * literal: once emptied, that looks like plain data, and the mistake goes unnoticed.
	 */
	opensBody: RegExp;
	/** For such a value at the top level: one whose `head` matches is cut, unless `code` matches inside it. */
	data?: { head: RegExp; code: RegExp };
	/**
	 * Brackets whose inside the parser need not see, because no rule looks there, such as those of parameters. The key is
	 * the closing bracket. `head` is tested like `opensBody`. `tail` is sticky and must match after the closing bracket,
	 * and what it matches, such as a return type, is blanked too.
	 */
	blankedBrackets?: Record<string, { head: RegExp; tail: RegExp }>;
	/** Matches a call whose callback holds entries, such as `describe(`. Not cutting that body saves a second parse. */
	callWithListedBody?: RegExp;
	/** A line break can end a statement. */
	endsAtLineEnd?: boolean;
}

const [MAX_HEAD_CHARS, MAX_NAME_CHARS] = [400, 120];
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const REST_OF_LINE = /[ \t]*(?:\/\/[^\n]*|\r)?(?=\n)/y;
const MORE_COMMENT_LINES = /(?:\r?\n[ \t]*\/\/(?!!)[^\r\n]*)*/y;
const MORE_INNER_DOC_LINES = /(?:\r?\n[ \t]*\/\/![^\r\n]*)*/y;

/** A run of line comments becomes one comment. The mark that makes it a doc comment stays. */
function commentCut(text: string, from: number, to: number): Cut {
	const [isBlock, mark] = [text[from + 1] === "*", text[from + 2]];
	const end = isBlock ? to : matchEnd(mark === "!" ? MORE_INNER_DOC_LINES : MORE_COMMENT_LINES, text, to);
	return { from, to: end, before: mark === "!" || (isBlock && mark === "*") ? `/*${mark}` : "/* ", after: "*/" };
}

/** The indentation must agree with the count, or two misread brackets could cancel out and swallow a declaration. */
function isLaidOutAsBlock(text: string, open: number, close: number): boolean {
	const lineStart = indentStart(text, close);
	return lineStart !== undefined && text.indexOf(text.slice(lineStart - 1, close + 1), open) === lineStart - 1;
}

/**
 * The cuts for a text, in order. Nothing if the brackets do not balance. Bodies that start at an offset in `keptBodies`
 * stay.
 */
export function braceCuts(
	text: string,
	{ lexer, opensBody, data, blankedBrackets, callWithListedBody }: BraceSyntax,
	keptBodies: ReadonlySet<number>,
): Cut[] | undefined {
	const cuts: Cut[] = [];
	const outer: { head: string; from: number; closer?: string }[] = [];
	let [head, at] = ["", 0];
	const opensUnlistedBody = () => opensBody.test(head) && !callWithListedBody?.test(outer.at(-2)?.head ?? "");
	const opensData = (open: number) =>
		outer.length === 1 && data?.head.test(head) && !data.code.test(text.slice(open, lexer.closeOf(text, open)));
	function blankInside(opened: { head: string; from: number }, close: number): void {
		const { head: before, tail } = blankedBrackets?.[text.charAt(close)] ?? {};
		const to = tail ? matchEnd(tail, text, close + 1) : -1;
		if (to <= opened.from + 2 || !before?.test(opened.head.slice(-MAX_NAME_CHARS))) return;
		cuts.length = cuts.findLastIndex(({ from }) => from < opened.from) + 1;
		cuts.push({ from: opened.from + 1, to, after: text[close], isForParserOnly: true });
		at = to;
	}
	for (let token = lexer.next(text, 0); token; token = lexer.next(text, at)) {
		const { from, to } = token;
		const mark = text.charAt(from);
		head += text.slice(at, from);
		at = to;
		if (mark === "/" && (text[from + 1] === "/" || text[from + 1] === "*")) {
			if (indentStart(text, from) === undefined || (text[from + 1] === "*" && !text.endsWith("*/", to))) continue;
			const cut = commentCut(text, from, to);
			cuts.push(cut);
			at = cut.to;
		} else if (mark === ";") head = "";
		else if (mark === "(" || mark === "[" || mark === "{") {
			head = (head.length > MAX_HEAD_CHARS ? head.slice(-MAX_HEAD_CHARS) : head) + mark;
			outer.push({ head, from, closer: CLOSERS[mark] });
			const lineEnd = mark === "(" ? -1 : matchEnd(REST_OF_LINE, text, to);
			if (lineEnd !== -1 && !keptBodies.has(lineEnd) && (opensUnlistedBody() || opensData(from))) {
				at = lexer.closeOf(text, from);
				if (at === -1) return undefined;
				if (isLaidOutAsBlock(text, from, at)) cuts.push({ from: lineEnd, to: at, needsConfirming: true });
			}
			head = "";
		} else if (mark === ")" || mark === "]" || mark === "}") {
			const opened = outer.pop();
			if (opened?.closer !== mark) return undefined;
			head = mark === "}" && matchEnd(REST_OF_LINE, text, to) !== -1 ? "" : opened.head + mark;
			blankInside(opened, from);
		} else if (mark !== "#") head += '""';
	}
	return outer.length === 0 ? cuts : undefined;
}
