// Splits a language without braces into statements by indentation, for isolate-errors.ts. Nothing is blanked here,
// so a statement's `masked` is its plain text.

import type { Language } from "../languages/language.ts";
import { linesOutsideLiterals } from "../layout/lines-outside-literals.ts";
import { indentedBlocks, isBranch, type StatementLines, splitStatements } from "../layout/split-statements.ts";
import { lastOf } from "../model/group-adjacent.ts";
import type { ScannedStatement } from "../prescan/statements.ts";

export function indentedStatementsIn(text: string, from: number, to: number, language: Language): ScannedStatement[] {
	const statements: StatementLines[] = [];
	for (const statement of splitStatements(linesOutsideLiterals(text, { from, to, startLine: 1 }, language))) {
		const previous = statements.at(-1);
		const followsDecorator = previous?.findLast(({ indent }) => indent === previous[0].indent)?.code.startsWith("@");
		if (previous && (followsDecorator || isBranch(statement[0]))) for (const line of statement) previous.push(line);
		else statements.push(statement);
	}
	return statements.map((statement) => {
		const range = { from: statement[0].from, to: lastOf(statement).to };
		const hasBranches = statement.some((line) => line.indent === statement[0].indent && isBranch(line));
		const body = hasBranches ? undefined : indentedBlocks(statement).at(-1);
		const block = body && { from: text.lastIndexOf("\n", body[0].from) + 1, to: lastOf(body).to };
		return { ...range, masked: text.slice(range.from, range.to), block };
	});
}
