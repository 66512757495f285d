// Finds what can be cut from Python: function bodies and docstrings.
import type { Source } from "../model/source.ts";
import type { Cut } from "./cuts.ts";
import { matchEnd } from "./lexer.ts";
import { type LogicalLine, logicalLinesOf } from "./logical-lines.ts";

const DEF = /(?:async[ \t]+)?def[ \t]/y;
/** The blocks whose statements get entries. */
const LISTED_BLOCK = /(?:class|if|elif|else|try|except|finally|with)\b/y;
const DOCSTRING_OPENS = /r?"""/y;
const PLACEHOLDER = "pass";

/** A line, with the lines that are indented under it. */
interface PythonStatement {
	head: LogicalLine;
	body: PythonStatement[];
	last: LogicalLine;
	/** The last comment line after `last` that is still indented under the head. */
	closingComment?: LogicalLine;
}

function statementsOf(lines: LogicalLine[]): PythonStatement[] {
	const top: PythonStatement[] = [];
	const open: PythonStatement[] = [];
	let comments: LogicalLine[] = [];
	for (const line of lines) {
		const isOnlyComment = line.to === line.from;
		if (isOnlyComment) {
			comments.push(line);
			continue;
		}
		for (let inner = open.at(-1); inner && inner.head.indent >= line.indent; inner = open.at(-1)) open.pop();
		const siblings = open.at(-1)?.body ?? top;
		const previous = siblings.at(-1);
		if (previous) previous.closingComment = comments.findLast(({ indent }) => indent > line.indent);
		const statement = { head: line, body: [], last: line, closingComment: undefined };
		siblings.push(statement);
		for (const outer of open) outer.last = line;
		open.push(statement);
		comments = [];
	}
	return top;
}

/** The cuts for a text, in order. Undefined if the brackets do not balance. */
export function indentationCuts({ text, containsDefinition }: Source): Cut[] | undefined {
	const cuts: Cut[] = [];

	/** `isListed` is true where statements get entries: at the top level, and in `LISTED_BLOCK`s outside any function. */
	function cutInside({ head, body, last, closingComment }: PythonStatement, isListed: boolean): void {
		const startsWith = (pattern: RegExp) => matchEnd(pattern, text, head.from) !== -1;
		const isListedInside = isListed && startsWith(LISTED_BLOCK);
		const opensBlock = text[head.to - 1] === ":";
		if (body.length === 0) {
			const from = matchEnd(DOCSTRING_OPENS, text, head.from);
			if (from !== -1 && text.indexOf('"""', from) === head.to - 3) cuts.push({ from, to: head.to - 3 });
		} else if (!opensBlock || text.startsWith("match ", head.from)) return;
		else if (isListedInside || containsDefinition(head.end, last.to))
			for (const inner of body) cutInside(inner, isListedInside);
		else if (!isListed || startsWith(DEF)) {
			// A `pass` on the body's last line replaces the whole body.
			const indentation = text.slice(head.from - head.indent, head.from);
			cuts.push({ from: head.end, to: last.to, after: `${indentation} ${PLACEHOLDER}` });
			// Trailing comments are cut too, since at each comment line the grammar's scanner rereads all that follow.
			if (closingComment) cuts.push({ from: last.end, to: closingComment.end });
		}
	}

	const lines = logicalLinesOf(text);
	// `cutInside` recurses for each level, and no real code is indented this far.
	if (!lines || lines.some(({ indent }) => indent > 1000)) return undefined;
	for (const statement of statementsOf(lines)) cutInside(statement, true);
	return cuts;
}
