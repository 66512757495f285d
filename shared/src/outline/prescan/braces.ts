// Finds what can be cut from a language with braces: bodies, comments and runs of plain declarations.
import { indentStart } from "../../text/index.ts";
import type { Piece, Source } from "../model/source.ts";
import { cutsInBody } from "./brace-bodies.ts";
import { endOfComments, isInIndentedBody, isLaidOutAsBlock, plainRunAfter, REST_OF_LINE } from "./brace-runs.ts";
import type { BraceSyntax } from "./brace-syntax.ts";
import type { Cut } from "./cuts.ts";
import type { PlainForm } from "./plain-declarations.ts";
import { matchEnd, opensComment } from "./tokens.ts";

const MAX_HEAD_CHARS = 1200;
/** Inside a body, such a block is treated as a body too. */
const BRANCH = /\b(?:(?:if|catch) ?\(\)|else|try|finally|do)\s*\{$/;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** A bracket that is open. */
interface Block {
	head: string;
	closer?: string;
	/** The plain forms that its statements can have. Inside a function's body, only functions count. */
	forms: readonly PlainForm[];
	isInBody: boolean;
	/** The end of the line that opens it. */
	start?: number;
}

/** A run of line comments becomes one comment. The mark that makes it a doc comment stays. */
function commentCut(text: string, comment: Piece): Cut {
	const { from } = comment;
	const [isBlock, mark] = [text[from + 1] === "*", text[from + 2]];
	const before = mark === "!" || (isBlock && mark === "*") ? `/*${mark}` : "/* ";
	return { from, to: endOfComments(text, comment), before, after: "*/" };
}

/**
 * The cuts for a text, in order. Nothing if the brackets do not balance. Bodies and declarations that start at an offset
 * in `kept` stay.
 */
export function braceCuts(source: Source, syntax: BraceSyntax, kept: ReadonlySet<number>): Cut[] | undefined {
	const { text, holdsName } = source;
	const { lexer, opensBody, callWithListedBody, endsAtLineEnd } = syntax;
	const plainForms = syntax.blockWithoutBraces?.test(text) ? [] : (syntax.plainForms ?? []);
	const formsWithin = (head: string, isInBody = false) =>
		plainForms.filter(({ kind, within }) => (kind === "function" || !isInBody) && within.test(head));
	const cuts: Cut[] = [];
	/** Cuts further on that are already decided, the nearest last. */
	const cutsAhead: Cut[] = [];
	const outer: Block[] = [];
	let block: Block = { head: "", forms: formsWithin(""), isInBody: false };
	let [head, at] = ["", 0];

	function cut(stretch: Cut): void {
		cuts.push(stretch);
		at = stretch.to;
	}

	/** For the end of a line at which a statement may have ended. A plain declaration after it shows that it has. */
	function mayStartStatement(lineEnd: number): void {
		if (lineEnd === -1 || block.forms.length === 0 || head.includes("@")) return;
		if (syntax.continuesByIndent && isInIndentedBody(text, block.start ?? 0, lineEnd)) return;
		const run = plainRunAfter(source, lineEnd, block.forms, syntax, kept);
		if (!run) return;
		cut(run);
		head = "";
	}

	function startStatement(lineEnd: number): void {
		head = "";
		mayStartStatement(lineEnd);
	}

	/** False if the bracket never closes. */
	function openBlock(open: number): boolean {
		const mark = text.charAt(open);
		head = (head.length > MAX_HEAD_CHARS ? head.slice(-MAX_HEAD_CHARS) : head) + mark;
		const lineEnd = matchEnd(REST_OF_LINE, text, open + 1);
		const mayBeBody = mark !== "(" && lineEnd !== -1 && !kept.has(lineEnd);
		const isBranch = block.isInBody && BRANCH.test(head);
		const isBody = mayBeBody && (isBranch || (opensBody.test(head) && !callWithListedBody?.test(block.head)));
		const isInBody = block.isInBody || isBody;
		outer.push(block);
		block = {
			head,
			closer: CLOSERS[mark],
			forms: isBody || lineEnd === -1 ? [] : formsWithin(head, isInBody),
			isInBody,
			start: lineEnd,
		};
		startStatement(lineEnd);
		if (!isBody) return true;
		const body = { from: lineEnd, to: lexer.closeOf(text, open) };
		if (body.to === -1) return false;
		if (!isLaidOutAsBlock(text, open, body.to)) at = body.to;
		else if (holdsName(body.from, body.to)) cutsAhead.push(...cutsInBody(source, body, syntax, kept).reverse());
		else cut({ from: body.from, to: body.to, guessedBody: body.from });
		return true;
	}

	startStatement(0);
	for (let token = lexer.next(text, at); token; token = lexer.next(text, at)) {
		const { from, to } = token;
		const ahead = cutsAhead.at(-1);
		if (ahead && ahead.from <= from) {
			cutsAhead.pop();
			if (ahead.from >= at) cut(ahead);
			head = "";
			continue;
		}
		const mark = text.charAt(from);
		head += text.slice(at, from);
		at = to;
		if (opensComment(text, from)) {
			const isClosed = text[from + 1] === "/" || text.endsWith("*/", to);
			if (isClosed && !syntax.hasNoBlockComments && indentStart(text, from) !== undefined) cut(commentCut(text, token));
		} else if (mark === ";") startStatement(matchEnd(REST_OF_LINE, text, to));
		else if (mark === "(" || mark === "[" || mark === "{") {
			if (!openBlock(from)) return undefined;
		} else if (mark === ")" || mark === "]" || mark === "}") {
			if (block.closer !== mark) return undefined;
			head = block.head + mark;
			block = outer.pop() ?? block;
			const lineEnd = matchEnd(REST_OF_LINE, text, to + Number(text[to] === ","));
			if (mark === "}" && lineEnd !== -1) startStatement(lineEnd);
			else if (endsAtLineEnd) mayStartStatement(lineEnd);
		} else if (mark !== "#") {
			head += '""';
			if (endsAtLineEnd) mayStartStatement(matchEnd(REST_OF_LINE, text, to));
		} else if (head.trim() === "") startStatement(matchEnd(REST_OF_LINE, text, to));
	}
	return outer.length === 0 ? cuts : undefined;
}
