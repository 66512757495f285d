// The last guard against a silent loss. When the parser recovers from an error by itself, one declaration's node may
// "swallow" the declarations after it, which then have no entries.
import type { Language } from "../languages/language.ts";
import { linesOutsideLiterals } from "../layout/lines-outside-literals.ts";
import { isBranch, splitStatements } from "../layout/split-statements.ts";
import { allEntries, type Entry, nonLocalMembers } from "../model/entry.ts";
import type { SyntaxErrors } from "./syntax-errors.ts";

/** A decorator, an attribute or a C++ template's head, which has a line of its own but is no statement. */
const DECLARATION_PREFIX = /^(?:@|#?\[|template\b)/;

/** Adds a warning to each entry that has a syntax error and, by its indentation, holds more than one statement. */
export function warnOfSwallowedStatements(
	entries: Entry[],
	{ lines }: SyntaxErrors,
	text: string,
	language: Language,
): void {
	if (lines.size === 0) return;
	const errorLines = [...lines];
	for (const entry of allEntries(entries)) {
		const { kind, startLine, endLine, source } = entry;
		if (["unparsed", "comment", "imports"].includes(kind) || nonLocalMembers(entry).length > 0) continue;
		if (startLine === endLine || !errorLines.some((line) => startLine <= line && line <= endLine)) continue;
		const starts = splitStatements(linesOutsideLiterals(text, source, language))
			.map(([first]) => first)
			.filter((line) => !isBranch(line) && !DECLARATION_PREFIX.test(line.code));
		const second = starts[1];
		if (second) entry.signature += ` · did not parse, and may hide more from line ${second.number} on`;
	}
}
