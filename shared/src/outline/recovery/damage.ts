import type { Node } from "web-tree-sitter";
import { countLines } from "../../text/index.ts";
import type { Language } from "../languages/language.ts";
import { type Parsing, skippedTail } from "../parse/with-parsing.ts";

/** With syntax errors on more than this share of its lines, a text's outline is not trusted. */
const MAX_DAMAGED_SHARE = 0.05;

/** Where a tree has syntax errors. It decides whether the outline can be trusted. */
export interface Damage {
	/** The lines, 1-based, that syntax errors touch. */
	lines: Set<number>;
	/** A block never closes, so it may have swallowed the declarations after it. */
	unclosed: boolean;
}

function damageOf(root: Node, parsing: Parsing): Damage {
	const damage: Damage = { lines: new Set(), unclosed: false };
	const skippedLines = countLines(skippedTail(root));
	for (let row = 0; row < skippedLines; row++) damage.lines.add(root.endPosition.row - row);
	const pending = root.hasError ? [root] : [];
	for (let node = pending.pop(); node; node = pending.pop()) {
		parsing.checkDeadline();
		const damaged = node.isError ? [] : node.children.filter((child) => child.hasError);
		for (const child of damaged) pending.push(child);
		if (damaged.length > 0) continue;
		// An error with no visible node, such as a missing line break, is put on its parent's first line.
		const lastRow = node.isError ? node.endPosition.row : node.startPosition.row;
		for (let row = node.startPosition.row; row <= lastRow; row++) damage.lines.add(row + 1);
		if (node.isMissing && node.type === "}") damage.unclosed = true;
	}
	return damage;
}

export interface Parsed {
	root: Node;
	damage: Damage;
}

const rewrittenText = (language: Language, text: string): string => language.rewriteRejectedSyntax?.(text) ?? text;

const withDamage = (root: Node, parsing: Parsing): Parsed => ({ root, damage: damageOf(root, parsing) });

/** The tree of the text, or else of the text with rejected syntax rewritten. Nothing if both have errors. */
export function errorFreeTree(language: Language, text: string, parsing: Parsing): Parsed | undefined {
	let root = parsing.parseIfClean(text);
	const rewritten = root ? text : rewrittenText(language, text);
	if (rewritten !== text) root = parsing.parseIfClean(rewritten);
	return root && withDamage(root, parsing);
}

/**
 * The tree that the parser's own error recovery gives. It is slow, so it is for a text that is known to have errors.
 */
export const treeDespiteErrors = (language: Language, text: string, parsing: Parsing): Parsed =>
	withDamage(parsing.parse(rewrittenText(language, text)), parsing);

/** The tree of the text or of its rewritten form, whichever has fewer errors. */
export function bestTree(language: Language, text: string, parsing: Parsing): Parsed {
	const plain = withDamage(parsing.parse(text), parsing);
	if (!plain.root.hasError || rewrittenText(language, text) === text) return plain;
	const rewritten = treeDespiteErrors(language, text, parsing);
	return rewritten.damage.lines.size < plain.damage.lines.size ? rewritten : plain;
}

/** Why the outline should not be trusted, in words for the reader. Nothing if the damage is small. */
export function doubtAbout({ lines, unclosed }: Damage, totalLines: number, language: Language): string | undefined {
	if (lines.size > totalLines * MAX_DAMAGED_SHARE) {
		return `${Math.min(lines.size, totalLines)} of its ${totalLines} lines did not parse as ${language.name}`;
	}
	return unclosed ? `a block in it is never closed, read as ${language.name}` : undefined;
}
