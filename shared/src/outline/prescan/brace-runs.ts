// Reads the plain declarations that follow each other in a language with braces.
import { indentStart } from "../../text/index.ts";
import type { Piece, Source } from "../model/source.ts";
import type { BraceSyntax } from "./brace-syntax.ts";
import { type Cut, cutOfRun } from "./cuts.ts";
import { matchPlain, type PlainDeclaration, type PlainForm } from "./plain-declarations.ts";
import { maskedRestOf } from "./rest-of-statement.ts";
import { matchEnd, opensComment } from "./tokens.ts";

/** A comment fits in anywhere. */
export const STAND_IN = "/**/";

const SPACE = /\s*/y;
const BODY_OPENS = /\s*\{/y;
/** After a head, it opens initializers that were too much for their pattern. */
const COLON = /\s*:/y;
const EQUALS = /=(?!>)\s*/;
/** Where a body needs no braces, these carry it on without being indented. */
const NEXT_CLAUSE = /(?:\s|\/\/.*\n)*(?:else|catch|finally|yield|case(?! class| object)|match|with)\b/y;
const STATEMENT_ENDS = /[;,]?[ \t]*/y;
export const REST_OF_LINE = /[ \t]*(?:\/\/[^\r\n]*|\/\*(?:[^*\n]|\*(?!\/))*\*\/)?(?=[ \t]*\r?\n)/y;
const MORE_COMMENT_LINES = /(?:\r?\n[ \t]*\/\/(?!!)[^\r\n]*)*/y;
const MORE_INNER_DOC_LINES = /(?:\r?\n[ \t]*\/\/![^\r\n]*)*/y;

/** A line comment is taken together with those on the lines below. */
export function endOfComments(text: string, { from, to }: Piece): number {
	if (text[from + 1] === "*") return to;
	return matchEnd(text[from + 2] === "!" ? MORE_INNER_DOC_LINES : MORE_COMMENT_LINES, text, to);
}

/** The indentation must agree with the count, or two misread brackets could cancel out and swallow a declaration. */
export function isLaidOutAsBlock(text: string, open: number, close: number): boolean {
	const lineStart = indentStart(text, close);
	return lineStart !== undefined && text.indexOf(text.slice(lineStart - 1, close + 1), open) === lineStart - 1;
}

/** Whether the line that ends at `lineEnd`, or the next, is indented further than the first statement of its block. */
export function isInIndentedBody(text: string, blockStart: number, lineEnd: number): boolean {
	function indentAfter(offset: number): number {
		const code = matchEnd(SPACE, text, offset);
		return code - (indentStart(text, code) ?? code);
	}
	const lineStart = text.lastIndexOf("\n", lineEnd - 1) + 1;
	const ownIndent = lineEnd === blockStart ? 0 : indentAfter(lineStart);
	return Math.max(ownIndent, indentAfter(lineEnd)) > indentAfter(blockStart);
}

/** Extends a declaration over its body, if it has one. False if that cannot be left out. */
function takeBody({ text, lineAt, holdsName }: Source, declaration: PlainDeclaration, syntax: BraceSyntax): boolean {
	const { lexer, beforeBody } = syntax;
	const headEnd = Math.max(declaration.to, beforeBody ? matchEnd(beforeBody, text, declaration.to) : -1);
	const open = matchEnd(BODY_OPENS, text, headEnd) - 1;
	if (declaration.form.kind === "block" || declaration.form.kind === "code") return true;
	if (open < 0) return matchEnd(COLON, text, declaration.to) === -1;
	const close = lexer.closeOf(text, open);
	declaration.to = close + 1;
	if (close === -1 || holdsName(open, close)) return false;
	return isLaidOutAsBlock(text, open, close) || lineAt(open) === lineAt(close);
}

/** The same for the forms whose pattern ends before the statement does. */
function takeRest({ text, holdsName }: Source, declaration: PlainDeclaration, syntax: BraceSyntax): boolean {
	const { form, from, nameEnd, headEnd } = declaration;
	// The head of a function that is passed to another ends inside that call's brackets.
	const start = form.rest === "expression" ? nameEnd : headEnd;
	const rest = maskedRestOf(text, from, start, syntax, form.isInList);
	if (rest === undefined) return false;
	const to = start + rest.length;
	declaration.to = to;
	if (form.rest === "expression") return !holdsName(headEnd, to);
	const equals = EQUALS.exec(rest);
	declaration.headEnd = to;
	if (!equals) return true;
	// It is the default of a type's parameter.
	if (/<[^>]*$/.test(rest.slice(0, equals.index))) return false;
	declaration.headEnd = headEnd + equals.index + equals[0].length;
	declaration.hasValue = true;
	if (form.kind !== "type" && holdsName(headEnd + equals.index, to)) return false;
	return !form.rejects?.(text.slice(declaration.headEnd, to), rest.slice(declaration.headEnd - headEnd));
}

/** Where the next code starts from `start` on. The comments on the way are added to `comments`. */
function skipComments(text: string, start: number, { lexer }: BraceSyntax, comments: Piece[] = []): number {
	let from = matchEnd(SPACE, text, start);
	while (opensComment(text, from)) {
		const to = endOfComments(text, lexer.next(text, from) ?? { from, to: text.length });
		comments.push({ from, to });
		from = matchEnd(SPACE, text, to);
	}
	return from;
}

/** The same for a type, whose members it reads too. A type inside it is left to the parser, which bounds the work. */
function takeMembers(source: Source, declaration: PlainDeclaration, syntax: BraceSyntax): boolean {
	const { text } = source;
	const inside = matchEnd(BODY_OPENS, text, declaration.to);
	if (inside === -1) return false;
	const head = text.slice(declaration.from, inside);
	const forms = syntax.plainForms?.filter(({ hasMembers, within }) => !hasMembers && within.test(head)) ?? [];
	const lineEnd = matchEnd(REST_OF_LINE, text, inside);
	const { declarations, to } =
		lineEnd === -1 ? { declarations: [], to: inside } : readRun(source, lineEnd, forms, syntax);
	const close = skipComments(text, to, syntax);
	declaration.members = declarations;
	declaration.to = close + 1;
	return text.startsWith(declaration.form.needsSemicolon ? "};" : "}", close);
}

/** The next declaration with its comments and decorators, and where its last line ends. Nothing if it is not plain. */
export function readPlainAfter(source: Source, start: number, forms: readonly PlainForm[], syntax: BraceSyntax) {
	const { text } = source;
	const { plainDecorator } = syntax;
	const [comments, decorators]: [Piece[], Piece[]] = [[], []];
	let from = skipComments(text, start, syntax, comments);
	for (let to = plainDecorator ? matchEnd(plainDecorator, text, from) : -1; plainDecorator && to !== -1; ) {
		decorators.push({ from, to });
		from = matchEnd(SPACE, text, to);
		to = matchEnd(plainDecorator, text, from);
	}
	const declaration = matchPlain(text, from, forms);
	if (!declaration) return undefined;
	const take = declaration.form.hasMembers ? takeMembers : declaration.form.rest ? takeRest : takeBody;
	if (!take(source, declaration, syntax)) return undefined;
	const codeEnd = matchEnd(STATEMENT_ENDS, text, declaration.to);
	const lineEnd = matchEnd(REST_OF_LINE, text, codeEnd);
	if (lineEnd === -1 || (syntax.continuesByIndent && matchEnd(NEXT_CLAUSE, text, lineEnd) !== -1)) return undefined;
	declaration.comments = comments;
	declaration.decorators = decorators;
	if (lineEnd > codeEnd) declaration.trailing = { from: codeEnd, to: lineEnd };
	return { declaration, lineEnd };
}

/** The plain declarations after `from`, up to one that starts at an offset in `kept`, and where their last line ends. */
function readRun(
	source: Source,
	from: number,
	forms: readonly PlainForm[],
	syntax: BraceSyntax,
	kept?: ReadonlySet<number>,
) {
	const declarations: PlainDeclaration[] = [];
	let to = from;
	for (let next = readPlainAfter(source, to, forms, syntax); next; next = readPlainAfter(source, to, forms, syntax)) {
		if (kept?.has(next.declaration.from)) break;
		declarations.push(next.declaration);
		to = next.lineEnd;
	}
	return { declarations, to };
}

/**
 * The cut for the run of plain declarations after `from`, which lies between two statements. Nothing if the next
 * statement is not one, or starts at an offset in `kept`.
 */
export function plainRunAfter(
	source: Source,
	from: number,
	forms: readonly PlainForm[],
	syntax: BraceSyntax,
	kept: ReadonlySet<number>,
): Cut | undefined {
	const { declarations, to } = readRun(source, from, forms, syntax, kept);
	return declarations.length > 0 ? cutOfRun({ from, to }, declarations, STAND_IN) : undefined;
}
