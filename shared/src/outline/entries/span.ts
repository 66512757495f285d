import type { Node } from "web-tree-sitter";
import { indentStart } from "../../text/index.ts";
import type { Span } from "../model/entry.ts";
import type { Source, TextRange } from "../model/source.ts";

/** A statement's range in the source, with the comments and decorators next to it. */
export interface Placement extends TextRange {
	/** The comments and decorators between this statement and the one before. */
	comments?: TextRange[];
	decorators?: TextRange[];
	/** The comment that follows the statement. */
	trailing?: TextRange;
	/** For one of several declarations in a statement, the whole statement. */
	statement?: TextRange;
}

const MAX_LINE_CHARS = 1000;
/** A quick test of a node's last line, which spares most nodes the slow descent to their last token. */
const MAY_END_IN_COMMENT = /#|\/\/|\*\/|^=end|^\s*$|\s$/;

/** Where the node's code ends. The node of an indented block, as in Python, also holds the comments after the code. */
export function endOfCode(text: string, node: Node): number {
	const { endIndex } = node;
	const tail = text.slice(Math.max(node.startIndex, endIndex - MAX_LINE_CHARS), endIndex);
	if (!MAY_END_IN_COMMENT.test(tail.slice(tail.lastIndexOf("\n") + 1)) || node.isError || node.isExtra) return endIndex;
	let last = node;
	for (let child = last.lastChild; child; child = last.lastChild) {
		const lastCode: Node | undefined = child.isExtra ? last.children.findLast((each) => !each.isExtra) : child;
		if (!lastCode || lastCode.endIndex === lastCode.startIndex) break;
		last = lastCode;
	}
	return last.endIndex;
}

/** Some grammars count the line break that ends a node as part of it. */
const lastLineOf = ({ lineAt }: Source, { from, to }: TextRange): number => lineAt(Math.max(from, to - 1));

/** Where the comments start that stand directly above `from`, each on lines of its own. */
function docStart(source: Source, from: number, comments: TextRange[]): number {
	const { text, lineAt } = source;
	let start = from;
	for (let index = comments.length - 1; index >= 0; index--) {
		const comment = comments[index];
		if (!comment || comment.from > from) continue;
		const opening = text.slice(comment.from, comment.from + 3);
		// Some styles leave a blank line under a doc comment. On line 1, such a comment documents the file instead.
		const isLooseDoc = opening === "/**" && start === from && lineAt(comment.from) > 1;
		const isAttached = lastLineOf(source, comment) >= lineAt(start) - (isLooseDoc ? 2 : 1);
		// Rust's `//!` documents the file around it.
		const isInner = opening === "//!" || opening === "/*!";
		if (!isAttached || isInner || indentStart(text, comment.from) === undefined) break;
		start = comment.from;
	}
	return start;
}

export function spanOf(source: Source, placement: Placement): Span {
	const { text, lineAt } = source;
	const { from, comments = [], decorators = [], trailing, statement } = placement;
	const startsStatement = statement && lineAt(statement.from) === lineAt(from);
	const first = decorators[0]?.from ?? (startsStatement ? statement.from : from);
	const docFrom = docStart(source, first, comments);
	const endLine = lastLineOf(source, placement);
	let { to } = placement;
	if (statement && lastLineOf(source, statement) === endLine) to = statement.to;
	if (trailing && lastLineOf(source, trailing) === endLine) to = trailing.to;
	// The parser may have been given a final line break that the text lacks.
	to = Math.min(to, text.length);
	while (to > from && (text[to - 1] === "\n" || text[to - 1] === "\r")) to--;
	if (text[to] === ";") to++;
	return {
		startLine: lineAt(first),
		endLine,
		source: { from: indentStart(text, docFrom) ?? docFrom, to, startLine: lineAt(docFrom) },
	};
}
