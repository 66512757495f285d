// Keeps a syntax error from spreading. Each statement is parsed by itself. One that fails is "set aside": the parser
// sees a "filler", such as an empty comment of the same length. The statement still gets an entry, with a guessed name.

import { blanked } from "../../text/index.ts";
import type { Language, Role } from "../languages/language.ts";
import { lineFinderFor, type Replacement, replaceRanges, type TextRange } from "../model/source.ts";
import type { ParseSession } from "../parse/parse-session.ts";
import { type ScannedStatement, statementsIn } from "../prescan/statements.ts";
import { guessDeclaration } from "./guess-declaration.ts";
import { indentedStatementsIn } from "./indented-statements.ts";
import { errorFreeTree, type ParsedTree, treeDespiteErrors } from "./syntax-errors.ts";

const MAX_DEPTH = 8;
/** Most statements are valid, and parsing several short ones together is much quicker than parsing each alone. */
const STATEMENTS_AT_ONCE = 8;
const MAX_GROUP_CHARS = 3000;
/** The items of an enum or an initializer are not statements, so such a block is not searched. */
const LIST = /\benum\b|=\s*\{/;
const CODE_ON_NEW_LINE = /\n\s*\S/;
const TYPE_HEAD = /(?<!enum )\b(?:class|struct|interface|trait|object)\s+\w+(?=[^{]*\{)/;

/** The text that a statement needs around it to parse alone: `["class A {", "}"]` for a method. */
type Wrapping = [before: string, after: string];

/** See `Language.filler`. */
const fillerOf = ({ braces, filler }: Language): Wrapping => filler ?? (braces ? ["/*", "*/"] : ["(", ")"]);

/** A filler with the text's length and number of lines. Undefined if the text is too short for one. */
function asFiller(text: string, [open, close]: Wrapping): string | undefined {
	const start = open + text.replace(/[^\n]+/g, "");
	return start.length + close.length <= text.length ? start.padEnd(text.length - close.length) + close : undefined;
}

/** Blanks all but a type's keyword and name: `public class A<T> : B {` becomes `class A {`, padded with spaces. */
function bareTypeHead(head: string, masked: string): string | undefined {
	const { 0: words, index = 0 } = TYPE_HEAD.exec(masked) ?? {};
	if (!words || masked.slice(0, index).includes("(")) return undefined;
	return `${blanked(head.slice(0, index))}${words}${blanked(head.slice(index + words.length, -1))}{`;
}

/** Parses the text with its failing statements set aside. */
export function isolateErrors(text: string, session: ParseSession): ParsedTree {
	const { language } = session;
	const { braces, guessRole } = language;
	const guess: NonNullable<Language["guessRole"]> = guessRole ?? guessDeclaration;
	// Only the C family has a `guessRole` of its own, for the statements that macros keep from parsing.
	const hasMacros = guessRole !== undefined;
	const lineAt = lineFinderFor(text);
	const replacements: Replacement[] = [];
	const failedStatements = new Map<number, Role | undefined>();
	const damagedLines: number[] = [];
	const parses = (source: string) => errorFreeTree(source, session) !== undefined;

	function setAside({ from, to }: TextRange, role: Role | undefined): boolean {
		const filler = asFiller(text.slice(from, to), fillerOf(language));
		if (!filler) return false;
		replacements.push({ from, to, text: filler });
		failedStatements.set(from, role);
		// In a language with macros, a failed statement whose role could be guessed is no reason to doubt the outline.
		if (!role || !hasMacros) for (let line = lineAt(from); line <= lineAt(to); line++) damagedLines.push(line);
		return true;
	}

	/**
	 * Searches the statement's block for the errors, so that the rest of the statement is kept. False if the statement
	 * cannot be split in that way.
	 */
	function searchInside(statement: ScannedStatement, block: TextRange, outer: Wrapping, depth: number): boolean {
		const [before, after] = outer;
		const indentation = braces ? "" : text.slice(text.lastIndexOf("\n", statement.from) + 1, statement.from);
		const head = text.slice(statement.from, block.from);
		const tail = text.slice(block.to, statement.to);
		const around = (opening: string): Wrapping => [`${before}${indentation}${opening}\n`, `\n${tail}${after}`];
		const bareHead = braces && bareTypeHead(head, statement.masked);
		const headParses = parses(around(head).join(""));
		if (headParses || (bareHead && parses(around(bareHead).join("")))) {
			if (!headParses && bareHead) replacements.push({ from: statement.from, to: block.from, text: bareHead });
			// The head is parsed again around each member, and a C++ template's head can be much longer than its members.
			const usesBareHead = !headParses || hasMacros;
			search(block, around((usesBareHead && bareHead) || head), depth + 1);
			return true;
		}
		// If the head neither parses nor seems to declare anything, the block's contents are listed in its place.
		const isUnknown = braces && /^\};?$/.test(tail) && !guess(statement, text);
		if (!isUnknown || !setAside({ from: statement.from, to: block.from }, undefined)) return false;
		search(block, outer, depth + 1);
		replacements.push({ from: block.to, to: statement.to, text: blanked(tail) });
		return true;
	}

	/** Whether the statements between two offsets parse together. */
	function parsesBetween(from: number, to: number, [before, after]: Wrapping): boolean {
		const start = braces ? from : text.lastIndexOf("\n", from) + 1;
		return parses(`${before}${text.slice(start, to)}${after}\n`);
	}

	function searchStatement(statement: ScannedStatement, around: Wrapping, depth: number): void {
		const { from, to, block, masked } = statement;
		const isList = braces && LIST.test(masked);
		const canOpen =
			block && depth < MAX_DEPTH && !isList && CODE_ON_NEW_LINE.test(text.slice(block.from - 1, block.to));
		if (canOpen && searchInside(statement, block, around, depth)) return;
		if (!parsesBetween(from, to, around)) setAside(statement, guess(statement, text));
	}

	function search({ from, to }: TextRange, around: Wrapping, depth: number): void {
		const statements = braces ? statementsIn(text, from, to, braces) : indentedStatementsIn(text, from, to, language);
		for (let first = 0; first < statements.length; first += STATEMENTS_AT_ONCE) {
			session.checkDeadline();
			const group = statements.slice(first, first + STATEMENTS_AT_ONCE);
			const start = group[0]?.from ?? 0;
			const end = group.at(-1)?.to ?? 0;
			if (group.length > 2 && end - start < MAX_GROUP_CHARS && parsesBetween(start, end, around)) continue;
			for (const statement of group) searchStatement(statement, around, depth);
		}
	}

	const { snippetPrefix = "" } = language;
	// The snippet prefix, such as PHP's opening tag, also starts the file itself, and is not a statement.
	const start = Math.max(0, text.indexOf(snippetPrefix.trim())) + snippetPrefix.trim().length;
	search({ from: start, to: text.length }, [snippetPrefix, ""], 0);

	const parsed = treeDespiteErrors(replaceRanges(text, replacements), session);
	for (const line of damagedLines) parsed.syntaxErrors.lines.add(line);
	return { ...parsed, failedStatements };
}
