// Tells statements apart by their indentation alone. That is only roughly right, but it needs no grammar, and works on
// any language and on text that does not parse.

import { indentStart } from "../../text/index.ts";
import { firstLineOf } from "../entries/signature.ts";
import { createEntry, type Entry } from "../model/entry.ts";
import { groupAdjacent, lastOf, type NonEmpty } from "../model/group-adjacent.ts";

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
export type StatementLines = NonEmpty<CodeLine>;

/** A line that closes or continues the statement above: `)`, `&& b`, `.map(f)`, `</div>`, `end`, but not `end = 1`. */
const CONTINUES =
	/^(?:[)\]}>,?|={]|&&|\.(?![\w-])|\.\w+\(.*[^{]$|:(?!\w)|<\/|\/>|(?:end|fi|done|esac|begin|then|do|where|until)\b(?![.-]|[ \t]*(?:[=(]|<-)))/i;
/** Matches a line that starts another branch. Each branch counts as a statement of its own here. */
const BRANCH = /^(?:\} ?)?(?:else|elif|elsif|elseif|catch|except|finally|rescue|ensure)\b/;

/** Old code mixes tabs with spaces, and a tab then stands for eight. A byte order mark has no width. */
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

const isContinuation = (line: CodeLine): boolean => CONTINUES.test(line.code) && !isBranch(line);

export const lineCountOf = (statement: StatementLines): number => lastOf(statement).number - statement[0].number + 1;

/** A statement goes on while its lines are indented more than its first, or close or continue it. */
export const splitStatements = (lines: readonly CodeLine[]): StatementLines[] =>
	groupAdjacent(lines, ([first], line) => line.indent > first.indent || isContinuation(line));

/** The stretches of lines in a statement that are indented more than its first line, such as its body. */
export function indentedBlocks([head, ...rest]: StatementLines): StatementLines[] {
	const isIndented = ({ indent }: CodeLine) => indent > head.indent;
	const stretches = groupAdjacent(rest, (stretch, line) => isIndented(stretch[0]) === isIndented(line));
	return stretches.filter(([first]) => isIndented(first));
}

/** One entry for statements that follow each other, labelled with their first line. */
export function entryOfStatements(text: string, statements: NonEmpty<StatementLines>, maxChars?: number): Entry {
	const [[first]] = statements;
	const last = lastOf(lastOf(statements));
	const label = firstLineOf(text, first.from, first.to, maxChars);
	const source = { from: indentStart(text, first.from) ?? first.from, to: last.to, startLine: first.number };
	const span = { startLine: first.number, endLine: last.number, source };
	return createEntry("code", span, statements.length > 1 ? `${label} (+${statements.length - 1} more)` : label);
}
