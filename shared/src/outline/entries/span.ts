import type { Node } from "web-tree-sitter";
import { indentStart } from "../../text/index.ts";
import type { Entry } from "../model/entry.ts";

export type Span = Pick<Entry, "startLine" | "endLine" | "source">;

/** A node with its neighbours. */
export interface Placement {
	node: Node;
	/** The comments and decorators between it and the node before. */
	comments: Node[];
	decorators: Node[];
	/** The comment that follows it. */
	trailing?: Node;
	/** The statement that it is one declaration of. */
	statement?: Node;
}

/** Some grammars count the line break that ends a node as part of it. */
const lastRow = ({ startPosition, endPosition }: Node): number =>
	endPosition.column === 0 && endPosition.row > startPosition.row ? endPosition.row - 1 : endPosition.row;

const MAX_LINE_CHARS = 1000;
const MAY_END_IN_COMMENT = /#|\/\/|\*\/|^=end|^\s*$|\s$/;

/** A block that ends by dedent takes in the comments after it; its last real token is the end. */
function lastToken(text: string, node: Node): Node {
	let last = node;
	const { endIndex } = node;
	const lastLine = text.slice(Math.max(node.startIndex, endIndex - MAX_LINE_CHARS), endIndex);
	if (!MAY_END_IN_COMMENT.test(lastLine.slice(lastLine.lastIndexOf("\n") + 1)) || node.isError || node.isExtra)
		return last;
	for (let child = last.lastChild; child; child = last.lastChild) {
		const real: Node | undefined = child.isExtra ? last.children.findLast((each) => !each.isExtra) : child;
		if (!real || real.endIndex === real.startIndex) break;
		last = real;
	}
	return last;
}

/** The first of the comments that stand directly above `node`, each on lines of its own. */
function docStart(text: string, node: Node, comments: Node[]): Node {
	let first = node;
	for (const comment of comments.toReversed()) {
		if (comment.startIndex > node.startIndex) continue;
		const opening = text.slice(comment.startIndex, comment.startIndex + 3);
		// Some styles leave a blank line under a doc comment. At the top of a file that is the file's own.
		const isLooseDoc = opening === "/**" && first === node && comment.startPosition.row > 0;
		const isAttached = lastRow(comment) >= first.startPosition.row - (isLooseDoc ? 2 : 1);
		// Rust's `//!` documents the file around it.
		const isInner = opening === "//!" || opening === "/*!";
		if (!isAttached || isInner || indentStart(text, comment.startIndex) === undefined) break;
		first = comment;
	}
	return first;
}

export function spanOf(text: string, { node, comments, decorators, trailing, statement }: Placement): Span {
	const startsStatement = statement?.startPosition.row === node.startPosition.row;
	const first = decorators[0] ?? (startsStatement ? statement : node);
	const doc = docStart(text, first, comments);
	let last = lastToken(text, node);
	const endRow = lastRow(last);
	for (const after of [statement, trailing])
		if (after && after.startPosition.row <= endRow && lastRow(after) === endRow) last = after;
	// The parser may have been given a final line break that the text lacks.
	let to = Math.min(last.endIndex, text.length);
	while (to > node.startIndex && (text[to - 1] === "\n" || text[to - 1] === "\r")) to--;
	if (text[to] === ";") to++;
	return {
		startLine: first.startPosition.row + 1,
		endLine: endRow + 1,
		source: { from: indentStart(text, doc.startIndex) ?? doc.startIndex, to, startLine: doc.startPosition.row + 1 },
	};
}
