// Finds a text's comments and strings. No parse is needed, so this is quick enough for many files at a time.
import { familyOfLanguage } from "../languages/family.ts";
import type { Language } from "../languages/language.ts";
import { lastStartingBy, type TextRange } from "../model/source.ts";
import { createLexer, type Lexer, LITERALS, opensComment } from "../prescan/lexer.ts";
import { PYTHON_LITERAL } from "../prescan/logical-lines.ts";

/** A comment or a string. A string with code in it, as in `${…}`, gives one literal for each part of its text. */
export interface Literal extends TextRange {
	isComment: boolean;
}

/** A quote that is not closed on its line is taken for code, which keeps an apostrophe in a heredoc harmless. */
const onOneLine = (quote: string) => new RegExp(String.raw`${quote}(?:[^${quote}\\\n]|\\.){0,2000}${quote}`);
const HASH_COMMENT = /#(?<!\S#)[^\n]*/;
const DASH_COMMENT = /--[^\n]*/;
const JINJA_COMMENT = /#(?<=\{#)[\s\S]*?(?:#\}|$)/;
/** As in `q'[it's]'`. */
const ORACLE_STRING = /'(?<=\b[nN]?[qQ]')[[{(<!#|][^\n]{0,2000}?[\]})>!#|]'/;

/** Lexers for the languages that have no `braces.lexer`. */
const LEXERS: Record<string, Lexer> = {
	python: createLexer([PYTHON_LITERAL]),
	ruby: createLexer([HASH_COMMENT, /=begin(?<![^\n]=begin)[\s\S]*?(?:\n=end|$)/, onOneLine('"'), onOneLine("'")]),
	bash: createLexer([HASH_COMMENT, onOneLine('"'), onOneLine("'")]),
	lua: createLexer([
		/(?:--)?\[(?<level>={0,9})\[[\s\S]*?(?:\]\k<level>\]|$)/,
		DASH_COMMENT,
		onOneLine('"'),
		onOneLine("'"),
	]),
	elixir: createLexer([HASH_COMMENT, LITERALS.textBlock, onOneLine('"'), onOneLine("'")]),
	sql: createLexer([DASH_COMMENT, LITERALS.blockComment, JINJA_COMMENT, ORACLE_STRING, /'[^'\n]{0,2000}'/]),
};

interface Interpolation {
	/** Matches a string that can hold code, such as `f"`. It is tested on the first character and the two before it. */
	opening: RegExp;
	/** Matches a bracket that opens code, or a whole variable such as `$name`. */
	code: RegExp;
}

const INTERPOLATIONS: Record<string, Interpolation> = {
	javascript: { opening: /`$/, code: /\$\{/g },
	python: { opening: /[ft]r?["']$/i, code: /\{/g },
	rust: { opening: /"$/, code: /\{(?=\w+[:}])/g },
	csharp: { opening: /\$@?["@]$/, code: /\{/g },
	kotlin: { opening: /"$/, code: /\$\{|\$\w+/g },
	php: { opening: /["<]$/, code: /\{(?=\$)|\$\w+(?:->\w+)?/g },
	ruby: { opening: /"$/, code: /#\{/g },
	swift: { opening: /"$/, code: /\\\(/g },
	scala: { opening: /\w"$/, code: /\$\{|\$\w+/g },
	dart: { opening: /["']$/, code: /\$\{|\$\w+/g },
	elixir: { opening: /"$/, code: /#\{/g },
	bash: { opening: /"$/, code: /\$[{(]|\$\w+/g },
};

/** Just after the bracket that closes the one before `from`, or the end of the string. */
function endOfCode(string: string, from: number): number {
	let depth = 1;
	for (let at = from; at < string.length; at++) {
		if (string[at] === "{" || string[at] === "(") depth++;
		else if ((string[at] === "}" || string[at] === ")") && --depth === 0) return at + 1;
	}
	return string.length;
}

function addTextPartsOfString(string: string, offset: number, { code }: Interpolation, literals: Literal[]): void {
	let start = 0;
	code.lastIndex = 0;
	for (let match = code.exec(string); match; match = code.exec(string)) {
		literals.push({ from: offset + start, to: offset + match.index, isComment: false });
		start = /[{(]$/.test(match[0]) ? endOfCode(string, code.lastIndex) : code.lastIndex;
		code.lastIndex = start;
	}
	literals.push({ from: offset + start, to: offset + string.length, isComment: false });
}

/** JSX text can look like a comment or a template. The lexer then restarts, which can cost a scan of the whole text. */
const MAX_JSX_RESTARTS = 200;
/** Prose such as `Press `, or the `>` of a tag. After a keyword or `=>`, a backtick starts a real template. */
const WORD_BEFORE_BACKTICK =
	/(?:\b(?!(?:return|case|typeof|await|yield|in|of|else|default|throw|as|extends|satisfies|void|do|keyof|is|type) )\w+ |(?<!=)>)$/;

/** Whether a seeming comment or template is really JSX text, as in `image/*`, `http://` or "Press `". */
function isJsxText(text: string, from: number, to: number): boolean {
	const before = text.slice(Math.max(0, from - 20), from);
	if (text.startsWith("//", from)) return /\b(?:https?|file|ftp|wss?):$/.test(before);
	if (text.startsWith("/*", from))
		return !text.endsWith("*/", to) || (/\w$/.test(before) && text.slice(from, to).includes("</"));
	if (text[from] !== "`") return false;
	return (
		text[to - 1] !== "`" || (WORD_BEFORE_BACKTICK.test(before) && /^[^`\n]*<\//.test(text.slice(from + 1, from + 300)))
	);
}

/** The text's literals, in order. Preprocessor lines count as code, since a macro's body is code. */
export function literalsIn(text: string, { id, braces }: Language): Literal[] {
	const lexer = braces?.lexer ?? LEXERS[id];
	const isJavaScript = familyOfLanguage(id) === "javascript";
	const interpolation = INTERPOLATIONS[isJavaScript ? "javascript" : id];
	const hasDirectives = id === "c" || id === "cpp" || id === "csharp";
	const literals: Literal[] = [];
	let jsxRestarts = 0;
	for (let at = 0, token = lexer?.nextLiteral(text, 0); token; token = lexer?.nextLiteral(text, at)) {
		const { from, to } = token;
		const opener = text[from];
		at = Math.max(to, from + 1);
		// `=` starts Ruby's `=begin`, and `-` starts `--`.
		const isComment = opener === "#" || opener === "=" || opener === "-" || opensComment(text, from);
		if (isJavaScript && isJsxText(text, from, to) && ++jsxRestarts <= MAX_JSX_RESTARTS) at = from + 1;
		else if (opener === "#" && hasDirectives) at = from + 1;
		else if (isComment) literals.push({ from, to, isComment: true });
		else if (interpolation?.opening.test(text.slice(Math.max(0, from - 2), from + 1)))
			addTextPartsOfString(text.slice(from, to), from, interpolation, literals);
		else literals.push({ from, to, isComment: false });
	}
	return literals;
}

export function literalAt(literals: readonly Literal[], offset: number): Literal | undefined {
	const literal = literals[lastStartingBy(literals, offset)];
	return literal && offset < literal.to ? literal : undefined;
}
