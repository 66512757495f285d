// Of a body with named functions in it, the parser needs only the statements that hold one and are not plain.
import type { Piece, Source } from "../model/source.ts";
import { REST_OF_LINE, readPlainAfter, STAND_IN } from "./brace-runs.ts";
import type { BraceSyntax } from "./brace-syntax.ts";
import { type Cut, cutOfRun } from "./cuts.ts";
import type { PlainDeclaration } from "./plain-declarations.ts";
import { statementsIn } from "./statements.ts";
import { matchEnd } from "./tokens.ts";

/** The cuts that take the other statements out of a body, in order. Declarations that start in `kept` stay. */
export function cutsInBody(source: Source, body: Piece, syntax: BraceSyntax, kept: ReadonlySet<number>): Cut[] {
	const { text, holdsName } = source;
	const statements = statementsIn(text, body.from, body.to, syntax);
	// The statements of a `switch` do not parse without their labels.
	if (/^(?:case|default)\b/.test(statements[0]?.masked ?? "")) return [];
	const forms = syntax.plainForms?.filter(({ isAlsoLocal }) => isAlsoLocal) ?? [];
	const gaps: (Piece & { declarations: PlainDeclaration[] })[] = [];
	/** Where the line of the statement before ends, or -1 if more follows on it. */
	let start = body.from;
	for (const { from, to } of statements) {
		const end = matchEnd(REST_OF_LINE, text, to);
		const isNamed = holdsName(from, to);
		const next = isNamed && start !== -1 && !kept.has(from) ? readPlainAfter(source, start, forms, syntax) : undefined;
		const declarations = next?.lineEnd === end ? [next.declaration] : [];
		const last = gaps.at(-1);
		const stays = start === -1 || end === -1 || (isNamed && declarations.length === 0);
		if (!stays && last?.to === start) {
			last.to = end;
			last.declarations.push(...declarations);
		} else if (!stays) gaps.push({ from: start, to: end, declarations });
		start = end;
	}
	return gaps.map(({ declarations, from, to }) => ({
		...(declarations.length > 0 ? cutOfRun({ from, to }, declarations, STAND_IN) : { from, to }),
		guessedBody: body.from,
	}));
}
