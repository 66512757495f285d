// Finds what can be cut from a language with braces: function bodies and comments. `BraceSyntax` defines a "head".
import { indentStart } from "../../text/index.ts";
import type { Source, TextRange } from "../model/source.ts";
import type { Cut } from "./cuts.ts";
import { CLOSERS, matchEnd, opensComment } from "./lexer.ts";
import { type BraceSyntax, statementsIn } from "./statements.ts";

const MAX_HEAD_CHARS = 1200;
/** Inside a function's body, the block of such a branch is cut as a body is. */
const BRANCH = /\b(?:(?:if|catch) ?\(\)|else|try|finally|do)\s*\{$/;
/** Matches if only white space or a comment follows on the line. */
const REST_OF_LINE = /[ \t]*(?:\/\/[^\r\n]*|\/\*(?:[^*\n]|\*(?!\/))*\*\/)?(?=[ \t]*\r?\n)/y;
const MORE_COMMENT_LINES = /(?:\r?\n[ \t]*\/\/(?!!)[^\r\n]*)*/y;
const MORE_INNER_DOC_LINES = /(?:\r?\n[ \t]*\/\/![^\r\n]*)*/y;

interface OpenBracket {
	/** The statement up to and including the bracket. See `BraceSyntax`. */
	head: string;
	closer?: string;
	isInBody: boolean;
}

/** A block comment, or adjacent line comments, become one empty block comment. A doc comment keeps `/**` or `/*!`. */
function commentCut(text: string, { from, to }: TextRange): Cut {
	const isBlock = text[from + 1] === "*";
	const docSign = text[from + 2];
	const end = isBlock ? to : matchEnd(docSign === "!" ? MORE_INNER_DOC_LINES : MORE_COMMENT_LINES, text, to);
	const isDoc = docSign === "!" || (isBlock && docSign === "*");
	return { from, to: end, before: isDoc ? `/*${docSign}` : "/* ", after: "*/" };
}

/**
 * Whether the closing bracket starts a line, and is the first to do so at that indentation. Without this check, two
 * misread brackets could cancel out and swallow a declaration.
 */
function isLaidOutAsBlock(text: string, open: number, close: number): boolean {
	const lineStart = indentStart(text, close);
	return lineStart !== undefined && text.indexOf(text.slice(lineStart - 1, close + 1), open) === lineStart - 1;
}

/** For a body that holds named functions: the cuts that remove its other statements, in order. */
function cutsInBody({ text, containsDefinition }: Source, body: TextRange, syntax: BraceSyntax): Cut[] {
	const statements = statementsIn(text, body.from, body.to, syntax);
	// The statements of a `switch` do not parse without their labels.
	if (/^(?:case|default)\b/.test(statements[0]?.masked ?? "")) return [];
	const cuts: Cut[] = [];
	/** Where the line of the previous statement ends, or -1 if more code follows on that line. */
	let start = body.from;
	for (const { from, to } of statements) {
		const end = matchEnd(REST_OF_LINE, text, to);
		if (start !== -1 && end !== -1 && !containsDefinition(from, to)) {
			const last = cuts.at(-1);
			if (last?.to === start) last.to = end;
			else cuts.push({ from: start, to: end, guessedBody: body.from });
		}
		start = end;
	}
	return cuts;
}

/** The cuts for a text, in order, without the `uncutBodies`. Undefined if the brackets do not balance. */
export function braceCuts(source: Source, syntax: BraceSyntax, uncutBodies: ReadonlySet<number>): Cut[] | undefined {
	const { text, containsDefinition } = source;
	const { lexer, opensBody, callWithListedBody } = syntax;
	const cuts: Cut[] = [];
	/** The cuts from `cutsInBody` that the scan has not reached yet, the nearest last. */
	const cutsAhead: Cut[] = [];
	const outerBrackets: OpenBracket[] = [];
	let bracket: OpenBracket = { head: "", isInBody: false };
	let head = "";
	let at = 0;

	function cut(range: Cut): void {
		cuts.push(range);
		at = range.to;
	}

	/** Enters the bracket at `open`, and cuts its inside if that is a body. False if the body never closes. */
	function openBracket(open: number): boolean {
		const char = text.charAt(open);
		head = (head.length > MAX_HEAD_CHARS ? head.slice(-MAX_HEAD_CHARS) : head) + char;
		// A body starts with a `{` or `[` that ends its line. For any other bracket this is -1.
		const lineEnd = char === "(" ? -1 : matchEnd(REST_OF_LINE, text, open + 1);
		const isBody =
			lineEnd !== -1 &&
			!uncutBodies.has(lineEnd) &&
			((bracket.isInBody && BRANCH.test(head)) || (opensBody.test(head) && !callWithListedBody?.test(bracket.head)));
		outerBrackets.push(bracket);
		bracket = { head, closer: CLOSERS[char], isInBody: bracket.isInBody || isBody };
		head = "";
		if (!isBody) return true;
		const body = { from: lineEnd, to: lexer.closeOf(text, open) };
		if (body.to === -1) return false;
		if (!isLaidOutAsBlock(text, open, body.to)) at = body.to;
		else if (containsDefinition(body.from, body.to)) cutsAhead.push(...cutsInBody(source, body, syntax).reverse());
		// The closing bracket keeps its indentation, which Scala's grammar reads.
		else cut({ from: body.from, to: indentStart(text, body.to) ?? body.to, guessedBody: body.from });
		return true;
	}

	for (let token = lexer.next(text, at); token; token = lexer.next(text, at)) {
		const { from, to } = token;
		const ahead = cutsAhead.at(-1);
		if (ahead && ahead.from <= from) {
			cutsAhead.pop();
			if (ahead.from >= at) cut(ahead);
			head = "";
			continue;
		}
		const char = text.charAt(from);
		head += text.slice(at, from);
		at = to;
		if (opensComment(text, from)) {
			const isClosed = text[from + 1] === "/" || text.endsWith("*/", to);
			if (isClosed && !syntax.hasNoBlockComments && indentStart(text, from) !== undefined) cut(commentCut(text, token));
		} else if (char === ";") head = "";
		else if (char === "(" || char === "[" || char === "{") {
			if (!openBracket(from)) return undefined;
		} else if (char === ")" || char === "]" || char === "}") {
			if (bracket.closer !== char) return undefined;
			const endsStatement = char === "}" && matchEnd(REST_OF_LINE, text, to + Number(text[to] === ",")) !== -1;
			head = endsStatement ? "" : bracket.head + char;
			bracket = outerBrackets.pop() ?? bracket;
		} else if (char === "#") {
			// A preprocessor line, or a comment in PHP. Any other token is a string.
			if (head.trim() === "") head = "";
		} else head += '""';
	}
	return outerBrackets.length === 0 ? cuts : undefined;
}
