import type { Language } from "../languages/language.ts";
import type { Entry } from "../model/entry.ts";
import { literalsIn } from "../references/literals.ts";
import { type CodeLine, codeLinesIn } from "./split-statements.ts";

/**
 * The lines of a range whose indentation is meaningful. Comments and preprocessor lines are left out. A line that
 * starts inside a string counts as infinitely indented, so that it stays with its statement.
 */
export function linesOutsideLiterals(
	text: string,
	{ from, to, startLine }: Entry["source"],
	language: Language,
): CodeLine[] {
	const literals = literalsIn(text.slice(from, to), language);
	let next = 0;
	return codeLinesIn(text, from, to, startLine).flatMap((line) => {
		const start = line.from - from;
		while ((literals[next]?.to ?? Number.POSITIVE_INFINITY) <= start) next++;
		const literal = literals[next];
		if (!literal || literal.from > start) return /^# *[a-z]/.test(line.code) && line.indent === 0 ? [] : line;
		if (literal.isComment) return literal.to + from >= line.to ? [] : line;
		return literal.from < start ? { ...line, indent: Number.POSITIVE_INFINITY } : line;
	});
}
