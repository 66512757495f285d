import type { Language } from "../languages/language.ts";
import type { Entry } from "../model/entry.ts";
import { literalAt, literalsIn } from "../references/literals.ts";
import { type CodeLine, codeLinesIn } from "./split-statements.ts";

/**
 * The lines of a range whose indentation is meaningful. Comments and unindented preprocessor lines are left out. A line
 * that starts inside a string counts as infinitely indented, so that it stays with its statement.
 */
export function linesOutsideLiterals(text: string, range: Entry["source"], language: Language): CodeLine[] {
	const { from, to, startLine } = range;
	const literals = literalsIn(text.slice(from, to), language);
	return codeLinesIn(text, from, to, startLine).flatMap((line) => {
		const literal = literalAt(literals, line.from - from);
		if (!literal) return /^# *[a-z]/.test(line.code) && line.indent === 0 ? [] : line;
		if (literal.isComment) return from + literal.to >= line.to ? [] : line;
		return from + literal.from < line.from ? { ...line, indent: Number.POSITIVE_INFINITY } : line;
	});
}
