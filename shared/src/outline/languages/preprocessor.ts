// Takes the conditionals out of C, C++ and C#, so that their branches parse one after the other.
import { blanked } from "../../text/index.ts";
import { type Replacement, replaceRanges } from "../model/source.ts";
import type { Lexer } from "../prescan/lexer.ts";

/** The directives to blank. `el` stands for `#else` and `#elif`. */
const CONDITIONAL = /^#\s*(if|el|endif|region|endregion|pragma|nullable)/;
const ALWAYS_FALSE = /^#\s*if\s+(0|false)\s*($|\/)/;

interface Branch {
	from: number;
	/** How many brackets the branch opens and does not close. */
	depth: number;
	isDead: boolean;
	/** The last character of the branch's code. */
	last?: string;
	/** An earlier branch of the same `#if` was kept, and is partial: it ends in the middle of a statement or a block. */
	followsPartialBranch: boolean;
}

/** The grammar ends a `#define` at a comment, so comments are blanked, with a `\` before each line break in them. */
const withoutComments = (directive: string): string =>
	directive.replace(/"[^"\n]*"|\/\*[\s\S]*?\*\//g, (part) =>
		part.startsWith('"') ? part : blanked(part).replace(/ (?=\r?\n)/g, "\\"),
	);

/**
 * Blanks the `#if` lines. Partial branches, such as `void f(int a) {` and `void f() {` before one shared body, would
 * not parse one after the other, so only the first of them stays.
 */
export function withoutConditionals(text: string, lexer: Lexer): string {
	const replacements: Replacement[] = [];
	const blank = (from: number, to: number) => replacements.push({ from, to, text: blanked(text.slice(from, to)) });
	const open: Branch[] = [];
	/** Ends a branch at the offset `to`, and returns `followsPartialBranch` for the next branch. */
	function close(branch: Branch, to: number): boolean {
		const isPartial = branch.depth !== 0 || !";},".includes(branch.last ?? ";");
		const outer = open.at(-1);
		if (branch.isDead || (isPartial && branch.followsPartialBranch)) {
			while ((replacements.at(-1)?.from ?? -1) >= branch.from) replacements.pop();
			blank(branch.from, to);
		} else if (outer) Object.assign(outer, { depth: outer.depth + branch.depth, last: branch.last ?? outer.last });
		return branch.followsPartialBranch || (isPartial && !branch.isDead);
	}
	let at = 0;
	for (let token = lexer.next(text, 0); token; token = lexer.next(text, at)) {
		const { from, to } = token;
		const firstChar = text.charAt(from);
		const branch = open.at(-1);
		if (branch) {
			// A directive or a comment is not code, so the code ends before that token.
			branch.last =
				firstChar === "#" || firstChar === "/" ? (text.slice(at, from).trimEnd().at(-1) ?? branch.last) : firstChar;
			branch.depth += Number("([{".includes(firstChar)) - Number(")]}".includes(firstChar));
		}
		at = to;
		const directive = firstChar === "#" ? text.slice(from, to) : "";
		const [, word] = CONDITIONAL.exec(directive) ?? [];
		if (!word && directive.includes("/*")) replacements.push({ from, to, text: withoutComments(directive) });
		if (!word) continue;
		const ended = word === "el" || word === "endif" ? open.pop() : undefined;
		const followsPartialBranch = ended ? close(ended, from) : false;
		blank(from, to);
		if (word === "if" || (word === "el" && ended))
			open.push({ from: to, depth: 0, isDead: ALWAYS_FALSE.test(directive), followsPartialBranch });
	}
	return replaceRanges(text, replacements);
}
