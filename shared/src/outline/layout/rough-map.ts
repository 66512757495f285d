// A rough map lists a file's statements by indentation alone. It replaces the outline in a language without a grammar.

import { extname } from "node:path";
import { blanked, countLines } from "../../text/index.ts";
import { allEntries, checkEntryCount, type Entry, type Outline, OutlineError } from "../model/entry.ts";
import { groupAdjacent, lastOf, type NonEmpty } from "../model/group-adjacent.ts";
import {
	type CodeLine,
	codeLinesIn,
	entryOfStatements,
	indentedBlocks,
	lineCountOf,
	type StatementLines,
	splitStatements,
} from "./split-statements.ts";

/** The common extensions of files that are not code. Any other file may be code. */
const NOT_CODE =
	/^\.(?:txt|text|log|out|err|\d+|csv|tsv|psv|dat|md|mdx|markdown|rst|adoc|org|json[cl5]?|ndjson|ya?ml|toml|lock|diff|patch|svg|po|pem|srt|eml)$/i;
/** The start of a comment in any common language. `#define` and `*name` do not match. */
const COMMENT = /^(?:#(?![\w[])|\/[/*]|\*(?:[\s/)]|$)|--|;|%(?:[\s%]|$)|\(\*|\{-|-\}|!\s|<!--)/;
/** A comment of several lines in any common language, or Perl's documentation. An unclosed one runs to the end. */
const LONG_COMMENT = new RegExp(
	[
		[String.raw`\/\*`, String.raw`\*\/`],
		[String.raw`\(\*\*?\s`, String.raw`\*\)`],
		[String.raw`\{-`, String.raw`-\}`],
		["<#", "#>"],
		[String.raw`#=\s`, "=#"],
		[String.raw`#\[=*\[`, String.raw`\]=*\]`],
		["<!--", "-->"],
		[String.raw`=(?:pod|head\d|over|item|begin|encoding)\b`, String.raw`\n=cut`],
	]
		.map(([open, close]) => String.raw`^${open}[\s\S]*?(?:${close}|(?![\s\S]))`)
		.join("|"),
	"gm",
);
/** A map is made on the caller's thread, which a longer text would hold up. */
const MAX_LINES = 100_000;
/** With fewer of its lines indented, a text has no structure that a map could show. */
const MIN_INDENTED_SHARE = 0.1;
/** A statement of this many lines is likely to be a class or a module, so its own statements are listed too. */
const MIN_LINES_TO_LIST_MEMBERS = 150;
const MAX_DEPTH = 3;
const MAX_RUN_LINES = 40;
const MAX_LABEL_CHARS = 120;

/** Statements of one line each share an entry, up to the next blank line or comment. */
function continuesParagraph(paragraph: NonEmpty<StatementLines>, statement: StatementLines): boolean {
	const previous = lastOf(paragraph);
	const areSingleLines = previous.length === 1 && statement.length === 1;
	return areSingleLines && statement[0].number === previous[0].number + 1 && paragraph.length < MAX_RUN_LINES;
}

function mapOfLines(text: string, lines: readonly CodeLine[], depth: number): Entry[] {
	return groupAdjacent(splitStatements(lines), continuesParagraph).map((run) => {
		const [first] = run;
		const listsMembers = depth < MAX_DEPTH && lineCountOf(first) >= MIN_LINES_TO_LIST_MEMBERS;
		const members = listsMembers ? indentedBlocks(first).flatMap((body) => mapOfLines(text, body, depth + 1)) : [];
		return { ...entryOfStatements(text, run, MAX_LABEL_CHARS), members };
	});
}

/**
 * The lines that open the text's top-level statements, by its indentation. Its entries have no names. Undefined for a file
 * that is not code by its extension, or has next to no indentation. Throws an `OutlineError` if it is too long.
 */
export function roughMap(path: string, text: string): Outline | undefined {
	if (NOT_CODE.test(extname(path))) return undefined;
	const lines = countLines(text);
	if (lines > MAX_LINES) throw new OutlineError("it has no grammar, and too many lines for a rough map");
	const code = codeLinesIn(text.replace(LONG_COMMENT, blanked)).filter((line) => !COMMENT.test(line.code));
	const smallestIndent = code.reduce((smallest, { indent }) => Math.min(smallest, indent), Number.POSITIVE_INFINITY);
	if (code.filter(({ indent }) => indent > smallestIndent).length <= code.length * MIN_INDENTED_SHARE) return undefined;
	const entries = mapOfLines(text, code, 1);
	checkEntryCount(allEntries(entries).length);
	return { text, lines, entries, isRough: true };
}
