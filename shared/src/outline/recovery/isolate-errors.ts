// Keeps a syntax error from spreading. Each statement is parsed by itself, and one that fails is
// set aside: the parser sees a comment in its place.

import type { Language, Role } from "../languages/language.ts";
import type { Parsing } from "../parse/with-parsing.ts";
import { type Statement, statementsIn } from "../prescan/statements.ts";
import { type Damage, errorFreeTree, type Parsed, treeDespiteErrors } from "./damage.ts";

/** The statements that did not parse, by their start offsets, each with the role that its language guesses for it. */
export type FailedStatements = Map<number, Role | undefined>;

const MAX_DEPTH = 8;
const SHORTEST_COMMENT = "/**/".length;

/** A comment of the same length and number of lines, so that all that follows keeps its place. */
const asComment = (text: string): string => `${`/*${text.replace(/[^\n]+/g, "")}`.padEnd(text.length - 2)}*/`;

/**
 * Parses the text with its failing statements turned into comments. With `known`, only the statements near that damage
 * are tried, which saves time. Nothing if the language has no braces.
 */
export function isolateErrors(
	text: string,
	language: Language,
	parsing: Parsing,
	known?: Damage,
): (Parsed & { failedStatements: FailedStatements }) | undefined {
	const { braces, guessRole } = language;
	if (!braces) return undefined;
	const failing: (Statement & { lines: number[] })[] = [];
	let [line, counted] = [1, 0];
	/** The line of an offset. It counts on from the last call, so offsets must come in order. */
	function lineAt(index: number): number {
		for (; counted < index; counted++) if (text[counted] === "\n") line++;
		return line;
	}
	const parses = (source: string) => errorFreeTree(language, source, parsing) !== undefined;

	/** `before` and `after` are what must stand around a statement of this block. */
	const search = (from: number, to: number, before: string, after: string, depth: number): void => {
		for (const statement of statementsIn(text, from, to, braces)) {
			parsing.checkDeadline();
			const { block } = statement;
			const source = text.slice(statement.from, statement.to);
			const first = lineAt(statement.from);
			const lines = source.split("\n").map((_, row) => first + row);
			const isTouched =
				!known || known.unclosed || [first - 1, ...lines, first + lines.length].some((each) => known.lines.has(each));
			if (!isTouched || source.length < SHORTEST_COMMENT + lines.length - 1) continue;
			if (block && depth < MAX_DEPTH && /\n\s*\S/.test(text.slice(block.from, block.to))) {
				const [head, tail] = [
					`${before}${text.slice(statement.from, block.from)}\n`,
					`\n${text.slice(block.to, statement.to)}${after}`,
				];
				// A list has no statements to tell apart, and a bad head is left to the parser, so that the members stay.
				if (!/\benum\b|=\s*\{/.test(statement.masked) && parses(head + tail)) {
					search(block.from, block.to, head, tail, depth + 1);
					continue;
				}
				if (/(?<!enum )\b(?:class|struct|interface)\s[^()]*\{/.test(statement.masked)) {
					search(block.from, block.to, "class A {\n", "\n};", depth + 1);
					continue;
				}
			}
			if (!parses(`${before}${source}${after}\n`)) failing.push({ ...statement, lines });
		}
	};
	search(0, text.length, language.snippetPrefix ?? "", "", 0);

	const pieces = failing.map(
		({ from, to }, index) => text.slice(failing[index - 1]?.to ?? 0, from) + asComment(text.slice(from, to)),
	);
	const { root, damage } = treeDespiteErrors(language, pieces.join("") + text.slice(failing.at(-1)?.to ?? 0), parsing);
	const failedStatements: FailedStatements = new Map(failing.map((each) => [each.from, guessRole?.(each, text)]));
	for (const { from, lines } of failing)
		if (!failedStatements.get(from)) for (const each of lines) damage.lines.add(each);
	return { root, damage, failedStatements };
}
