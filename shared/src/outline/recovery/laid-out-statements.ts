// The statements of a language without braces, told apart by their indentation, in the form that isolating errors needs.
import type { Language } from "../languages/language.ts";
import { linesOutsideLiterals } from "../layout/lines-outside-literals.ts";
import {
	indentedStretches,
	isBranch,
	type LaidOutStatement,
	lastLineOf,
	splitStatements,
} from "../layout/split-statements.ts";
import type { Statement } from "../prescan/statements.ts";

export function laidOutStatementsIn(text: string, from: number, to: number, language: Language): Statement[] {
	const whole: LaidOutStatement[] = [];
	for (const statement of splitStatements(linesOutsideLiterals(text, { from, to, startLine: 1 }, language))) {
		const previous = whole.at(-1);
		const followsDecorator = previous?.findLast(({ indent }) => indent === previous[0].indent)?.code.startsWith("@");
		if (previous && (followsDecorator || isBranch(statement[0]))) for (const line of statement) previous.push(line);
		else whole.push(statement);
	}
	return whole.map((statement) => {
		const piece = { from: statement[0].from, to: lastLineOf(statement).to };
		const hasBranches = statement.some((line) => line.indent === statement[0].indent && isBranch(line));
		const body = hasBranches ? undefined : indentedStretches(statement).at(-1);
		const block = body && { from: text.lastIndexOf("\n", body[0].from) + 1, to: lastLineOf(body).to };
		return { ...piece, masked: text.slice(piece.from, piece.to), block };
	});
}
