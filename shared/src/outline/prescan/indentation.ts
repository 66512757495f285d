// Finds what can be cut from Python: function bodies, docstrings and runs of plain declarations.
import type { Source } from "../model/source.ts";
import { type Cut, cutOfRun } from "./cuts.ts";
import { type LogicalLine, logicalLinesOf } from "./logical-lines.ts";
import { matchPlain, type PlainDeclaration, type PlainForm } from "./plain-declarations.ts";
import { matchEnd } from "./tokens.ts";

const DEF = /(?:async[ \t]+)?def[ \t]/y;
/** The blocks whose statements get entries. */
const LISTED_BLOCK = /(?:class|if|elif|else|try|except|finally|with)\b/y;
const DOCSTRING_OPENS = /r?"""/y;
const STAND_IN = "pass";

/** A line with those that are indented under it. */
interface Statement {
	head: LogicalLine;
	/** The comment lines and decorators above it. */
	comments: LogicalLine[];
	decorators: LogicalLine[];
	body: Statement[];
	/** Its last line of code, and the last comment line that is indented under it after that. */
	last: LogicalLine;
	closingComment?: LogicalLine;
}

function statementsOf(text: string, lines: LogicalLine[]): Statement[] {
	const top: Statement[] = [];
	const open: Statement[] = [];
	let [comments, decorators]: [LogicalLine[], LogicalLine[]] = [[], []];
	for (const line of lines) {
		if (line.to === line.from) {
			comments.push(line);
			continue;
		}
		for (let inner = open.at(-1); inner && inner.head.indent >= line.indent; inner = open.at(-1)) open.pop();
		const before = (open.at(-1)?.body ?? top).at(-1);
		const closing =
			before && decorators.length === 0 ? comments.findLastIndex(({ indent }) => indent > line.indent) : -1;
		if (before && closing !== -1) before.closingComment = comments.splice(0, closing + 1).at(-1);
		if (text[line.from] === "@") {
			decorators.push(line);
			continue;
		}
		const statement = { head: line, comments, decorators, body: [], last: line, closingComment: undefined };
		(open.at(-1)?.body ?? top).push(statement);
		for (const outer of open) outer.last = line;
		open.push(statement);
		[comments, decorators] = [[], []];
	}
	return top;
}

/** The statement as a plain declaration, if it is one. */
function readPlain({ text, holdsName }: Source, statement: Statement, forms: readonly PlainForm[]) {
	const { head, comments, decorators, body, last } = statement;
	if (head.isCompound || (comments.at(-1)?.from ?? 0) > (decorators[0]?.from ?? head.from)) return undefined;
	const declaration = matchPlain(text, head.from, forms);
	if (!declaration || (body.length > 0 && declaration.form.kind !== "function")) return undefined;
	if (holdsName(declaration.headEnd, last.to)) return undefined;
	declaration.hasValue = declaration.form.rest !== undefined;
	declaration.to = last.to;
	declaration.comments = comments.map(({ from, end }) => ({ from, to: end }));
	declaration.decorators = decorators;
	if (body.length === 0 && last.commentStart < last.end)
		declaration.trailing = { from: last.commentStart, to: last.end };
	return declaration;
}

/** The cuts for a text, in order. Nothing if the brackets do not balance. Declarations that start in `kept` stay. */
export function indentationCuts(
	source: Source,
	forms: readonly PlainForm[],
	kept: ReadonlySet<number>,
): Cut[] | undefined {
	const { text, holdsName } = source;
	const localForms = forms.filter(({ isAlsoLocal }) => isAlsoLocal);
	const cuts: Cut[] = [];
	const indentationOf = ({ from, indent }: LogicalLine) => text.slice(from - indent, from);
	const opens = (pattern: RegExp, { head }: Statement) => matchEnd(pattern, text, head.from) !== -1;

	function cutRun(run: { statement: Statement; declaration: PlainDeclaration }[]): void {
		const [first, last] = [run[0]?.statement, run.at(-1)?.statement];
		if (!first || !last) return;
		const { from, indent } = first.comments[0] ?? first.decorators[0] ?? first.head;
		const declarations = run.splice(0).map(({ declaration }) => declaration);
		cuts.push(cutOfRun({ from: from - indent, to: last.last.to }, declarations, STAND_IN, indentationOf(first.head)));
		cutClosingComments(last);
	}

	/** The grammar's scanner reads through all the comment lines ahead at each of them. */
	function cutClosingComments({ last, closingComment }: Statement): void {
		if (closingComment) cuts.push({ from: last.end, to: closingComment.end });
	}

	function cutInside(statement: Statement, isListed: boolean): void {
		const { head, body, last } = statement;
		const isListedInside = isListed && opens(LISTED_BLOCK, statement);
		if (body.length === 0) {
			const from = matchEnd(DOCSTRING_OPENS, text, head.from);
			if (from !== -1 && text.indexOf('"""', from) === head.to - 3) cuts.push({ from, to: head.to - 3 });
		} else if (text[head.to - 1] !== ":" || text.startsWith("match ", head.from)) return;
		else if (isListedInside || holdsName(head.end, last.to)) cutBlock(body, isListedInside);
		else if (!isListed || opens(DEF, statement)) {
			// One word on the body's last line stands for all of it.
			cuts.push({ from: head.end, to: last.to, after: `${indentationOf(head)} ${STAND_IN}` });
			cutClosingComments(statement);
		}
	}

	function cutBlock(statements: Statement[], isListed: boolean): void {
		const run: Parameters<typeof cutRun>[0] = [];
		for (const statement of statements) {
			const declaration = !kept.has(statement.head.from) && readPlain(source, statement, isListed ? forms : localForms);
			if (declaration) run.push({ statement, declaration });
			else {
				cutRun(run);
				cutInside(statement, isListed);
			}
		}
		cutRun(run);
	}

	const lines = logicalLinesOf(text);
	// No real code is indented so far, and each level is a call here.
	if (!lines || lines.some(({ indent }) => indent > 1000)) return undefined;
	cutBlock(statementsOf(text, lines), true);
	return cuts;
}
