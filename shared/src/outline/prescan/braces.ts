// Finds what can be cut from a language with braces: bodies, comments and runs of plain declarations.
import { indentStart } from "../../text/index.ts";
import type { Piece, Source } from "../model/source.ts";
import { endOfComments, isLaidOutAsBlock, plainRunAfter, REST_OF_LINE } from "./brace-runs.ts";
import type { BraceSyntax } from "./brace-syntax.ts";
import type { Cut } from "./cuts.ts";
import type { PlainForm } from "./plain-declarations.ts";
import { statementsIn } from "./statements.ts";
import { matchEnd, opensComment } from "./tokens.ts";

const MAX_HEAD_CHARS = 400;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** A bracket that is open. */
interface Block {
	head: string;
	closer?: string;
	/** The plain forms that its statements can have. Inside a function's body there are none. */
	forms: readonly PlainForm[];
	isInBody: boolean;
}

/** A run of line comments becomes one comment. The mark that makes it a doc comment stays. */
function commentCut(text: string, comment: Piece): Cut {
	const { from } = comment;
	const [isBlock, mark] = [text[from + 1] === "*", text[from + 2]];
	const before = mark === "!" || (isBlock && mark === "*") ? `/*${mark}` : "/* ";
	return { from, to: endOfComments(text, comment), before, after: "*/" };
}

/** Of a body with named functions in it, the parser needs only the statements that hold those. These cut the others. */
function cutsAroundNames(source: Source, body: Piece, syntax: BraceSyntax): Cut[] {
	const { text, holdsName } = source;
	const statements = statementsIn(text, body.from, body.to, syntax);
	// The statements of a `switch` do not parse without their labels.
	if (/^(?:case|default)\b/.test(statements[0]?.masked ?? "")) return [];
	const cuts: Cut[] = [];
	let gapStart = body.from;
	for (const { from, to } of statements) {
		const lineEnd = matchEnd(REST_OF_LINE, text, to);
		const last = cuts.at(-1);
		if (lineEnd === -1 || gapStart === -1 || holdsName(from, to)) gapStart = lineEnd;
		else if (last?.from === gapStart) last.to = lineEnd;
		else cuts.push({ from: gapStart, to: lineEnd, guessedBody: body.from });
	}
	return cuts;
}

/**
 * The cuts for a text, in order. Nothing if the brackets do not balance. Bodies and declarations that start at an offset
 * in `kept` stay.
 */
export function braceCuts(source: Source, syntax: BraceSyntax, kept: ReadonlySet<number>): Cut[] | undefined {
	const { text, holdsName } = source;
	const { lexer, opensBody, callWithListedBody, endsAtLineEnd } = syntax;
	const plainForms = syntax.blockWithoutBraces?.test(text) ? [] : (syntax.plainForms ?? []);
	const formsWithin = (head: string) => plainForms.filter(({ within }) => within.test(head));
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

	/** For a place where a statement has ended, with its line. */
	function startStatement(lineEnd: number): void {
		head = "";
		const run = block.forms.length > 0 && lineEnd !== -1 && plainRunAfter(source, lineEnd, block.forms, syntax, kept);
		if (run) cut(run);
	}

	/** False if the bracket never closes. */
	function openBlock(open: number): boolean {
		const mark = text.charAt(open);
		head = (head.length > MAX_HEAD_CHARS ? head.slice(-MAX_HEAD_CHARS) : head) + mark;
		const lineEnd = matchEnd(REST_OF_LINE, text, open + 1);
		const mayBeBody = mark !== "(" && lineEnd !== -1 && !kept.has(lineEnd);
		const isBody = mayBeBody && opensBody.test(head) && !callWithListedBody?.test(block.head);
		const isInBody = block.isInBody || isBody;
		outer.push(block);
		block = { head, closer: CLOSERS[mark], forms: isInBody || lineEnd === -1 ? [] : formsWithin(head), isInBody };
		startStatement(lineEnd);
		if (!isBody) return true;
		const body = { from: lineEnd, to: lexer.closeOf(text, open) };
		if (body.to === -1) return false;
		if (!isLaidOutAsBlock(text, open, body.to)) at = body.to;
		else if (holdsName(body.from, body.to)) cutsAhead.push(...cutsAroundNames(source, body, syntax).reverse());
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
			const canEnd = mark === "}" || (endsAtLineEnd && block.forms.length > 0 && !head.includes("@"));
			const lineEnd = canEnd ? matchEnd(REST_OF_LINE, text, to) : -1;
			const headSoFar = head;
			if (lineEnd !== -1) startStatement(lineEnd);
			// After a round or a square bracket, it is only a plain declaration that shows the statement to have ended.
			if (mark !== "}" && at === to) head = headSoFar;
		} else if (mark !== "#") head += '""';
		else if (head.trim() === "") startStatement(matchEnd(REST_OF_LINE, text, to));
	}
	return outer.length === 0 ? cuts : undefined;
}
