import type { Node } from "web-tree-sitter";
import { countLines } from "../../text/index.ts";
import type { Walk } from "../entries/walk.ts";
import type { Language } from "../languages/language.ts";
import { type ParseSession, skippedTail } from "../parse/parse-session.ts";

/** With syntax errors on more than this share of its lines, a text's outline is not trusted. */
const MAX_SHARE_WITH_ERRORS = 0.05;

/** Where a tree has syntax errors, which decides whether the outline can be trusted. */
export interface SyntaxErrors {
	/** The lines, 1-based, that syntax errors touch. */
	lines: Set<number>;
	/** A block never closes, so it may have swallowed the declarations after it. */
	unclosed: boolean;
}

function syntaxErrorsOf(root: Node, session: ParseSession): SyntaxErrors {
	const syntaxErrors: SyntaxErrors = { lines: new Set(), unclosed: false };
	// Lines that the parser skipped at the end of the text count as errors, although the tree reports none.
	const skippedLines = countLines(skippedTail(root));
	for (let row = 0; row < skippedLines; row++) syntaxErrors.lines.add(root.endPosition.row - row);
	const pending = root.hasError ? [root] : [];
	for (let node = pending.pop(); node; node = pending.pop()) {
		session.checkDeadline();
		const damagedChildren = node.isError ? [] : node.children.filter((child) => child.hasError);
		for (const child of damagedChildren) pending.push(child);
		if (damagedChildren.length > 0) continue;
		// An error with no visible node, such as a missing line break, is put on its parent's first line.
		const lastRow = node.isError ? node.endPosition.row : node.startPosition.row;
		for (let row = node.startPosition.row; row <= lastRow; row++) syntaxErrors.lines.add(row + 1);
		if (node.isMissing && node.type === "}") syntaxErrors.unclosed = true;
	}
	return syntaxErrors;
}

export interface ParsedTree {
	root: Node;
	syntaxErrors: SyntaxErrors;
	failedStatements?: Walk["failedStatements"];
}

const rewrittenText = (text: string, { language }: ParseSession): string =>
	language.rewriteRejectedSyntax?.(text) ?? text;

const withSyntaxErrors = (root: Node, session: ParseSession): ParsedTree => ({
	root,
	syntaxErrors: syntaxErrorsOf(root, session),
});

/** The tree of the text, or else of the text with rejected syntax rewritten. Undefined if both have errors. */
export function errorFreeTree(text: string, session: ParseSession): ParsedTree | undefined {
	let root = session.parseIfClean(text);
	const rewritten = root ? text : rewrittenText(text, session);
	if (rewritten !== text) root = session.parseIfClean(rewritten);
	return root && withSyntaxErrors(root, session);
}

/** The tree from the parser's own error recovery, which is slow, for a text that is known to have errors. */
export const treeDespiteErrors = (text: string, session: ParseSession): ParsedTree =>
	withSyntaxErrors(session.parse(rewrittenText(text, session)), session);

/** The tree of the text or of its rewritten form, whichever has fewer errors. */
export function bestTree(text: string, session: ParseSession): ParsedTree {
	const plain = withSyntaxErrors(session.parse(text), session);
	if (!plain.root.hasError || rewrittenText(text, session) === text) return plain;
	const rewritten = treeDespiteErrors(text, session);
	return rewritten.syntaxErrors.lines.size < plain.syntaxErrors.lines.size ? rewritten : plain;
}

/** Why the outline should not be trusted, in words fit to show. Undefined if the damage is small. */
export function doubtAbout(
	{ lines, unclosed }: SyntaxErrors,
	lineCount: number,
	{ name }: Language,
): string | undefined {
	if (lines.size > lineCount * MAX_SHARE_WITH_ERRORS)
		return `${Math.min(lines.size, lineCount)} of its ${lineCount} lines did not parse as ${name}`;
	return unclosed ? `a block in it is never closed, read as ${name}` : undefined;
}
