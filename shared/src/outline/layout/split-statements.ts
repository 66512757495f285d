// Tells statements apart by their indentation alone. That is only roughly right, but it needs no grammar, and works on
// any language and on text that does not parse.

import { indentStart } from "../../text/index.ts";
import { firstLineOf } from "../entries/signature.ts";
import { createEntry, type Entry } from "../model/entry.ts";

/** A line that holds code. */
export interface CodeLine {
	/** Counted from 1. */
	number: number;
	indent: number;
	/** The offsets of its code, without the white space around it. */
	from: number;
	to: number;
	code: string;
}

/** The lines of one statement. */
export type StatementLines = [CodeLine, ...CodeLine[]];

/** Matches a line that closes or continues the statement above. */
const CONTINUES =
	/^(?:[)\]}>,?|={]|&&|\.(?![\w-])|\.\w+\(.*[^{]$|:(?!\w)|<\/|\/>|(?:end|fi|done|esac|begin|then|do|where|until)\b(?![.-]|[ \t]*(?:[=(]|<-)))/i;
/** Matches a line that starts another branch. Each branch counts as a statement of its own here. */
const BRANCH = /^(?:\} ?)?(?:else|elif|elsif|elseif|catch|except|finally|rescue|ensure)\b/;

/** Old code mixes tabs with spaces, and a tab then stands for eight. */
function widthBetween(text: string, from: number, to: number): number {
	let width = 0;
	for (let at = from; at < to; at++) width += text[at] === "\t" ? 8 : Number(text[at] !== "\uFEFF");
	return width;
}

/** The lines between two offsets, the first of which has the number `firstNumber`. Blank ones are left out. */
export function codeLinesIn(text: string, begin = 0, end = text.length, firstNumber = 1): CodeLine[] {
	const lines: CodeLine[] = [];
	for (let start = begin, number = firstNumber; start < end; number++) {
		const lineBreak = text.indexOf("\n", start);
		const line = text.slice(start, lineBreak === -1 ? end : Math.min(lineBreak, end));
		const code = line.trim();
		if (code) {
			const from = start + line.indexOf(code.charAt(0));
			lines.push({ number, indent: widthBetween(text, start, from), from, to: from + code.length, code });
		}
		start += line.length + 1;
	}
	return lines;
}

export const isBranch = ({ code }: CodeLine): boolean => BRANCH.test(code);

export const isContinuation = (line: CodeLine): boolean => CONTINUES.test(line.code) && !isBranch(line);

export const lastLineOf = (statement: StatementLines): CodeLine => statement.at(-1) ?? statement[0];

export const lineCountOf = (statement: StatementLines): number =>
	lastLineOf(statement).number - statement[0].number + 1;

/** Each statement starts at a line that is indented no more than any line before it. */
export function splitStatements(lines: readonly CodeLine[]): StatementLines[] {
	const statements: StatementLines[] = [];
	let smallestIndent = Number.POSITIVE_INFINITY;
	for (const line of lines) {
		const open = statements.at(-1);
		if (open && (line.indent > smallestIndent || isContinuation(line))) open.push(line);
		else {
			statements.push([line]);
			smallestIndent = line.indent;
		}
	}
	return statements;
}

/** The runs of lines in a statement that are indented more than its first line, such as its body. */
export function indentedBlocks([first, ...rest]: StatementLines): StatementLines[] {
	const blocks: StatementLines[] = [];
	let open: StatementLines | undefined;
	for (const line of rest) {
		if (line.indent <= first.indent) open = undefined;
		else if (open) open.push(line);
		else {
			open = [line];
			blocks.push(open);
		}
	}
	return blocks;
}

/** One entry for statements that follow each other, labelled with their first line. */
export function entryOfStatements(
	text: string,
	[statement, ...more]: [StatementLines, ...StatementLines[]],
	maxChars?: number,
): Entry {
	const [first] = statement;
	const last = lastLineOf(more.at(-1) ?? statement);
	const label = firstLineOf(text, first.from, first.to, maxChars);
	const source = { from: indentStart(text, first.from) ?? first.from, to: last.to, startLine: first.number };
	const span = { startLine: first.number, endLine: last.number, source };
	return createEntry("code", span, more.length > 0 ? `${label} (+${more.length} more)` : label);
}
