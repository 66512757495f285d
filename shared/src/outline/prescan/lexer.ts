// A lexer for C-like languages. It finds brackets, and skips those inside comments and strings.
import { type Replacement, replaceRanges, type TextRange } from "../model/source.ts";

export const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/**
 * Patterns for comments and strings. Each also matches a literal that is never closed. Otherwise the search would start
 * again at every later quote, and take quadratic time.
 */
export const LITERALS = {
	lineComment: /\/\/[^\r\n]*/,
	blockComment: /\/\*[\s\S]*?(?:\*\/|$)/,
	nestedComment: /\/\*(?:\/\*[\s\S]*?(?:\*\/|$)|[\s\S])*?(?:\*\/|$)/,
	string: /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?/,
	longString: /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?/,
	textBlock: /"{3,}[\s\S]*?(?:"{3,}|$)/,
	/** Matches exactly one character, so that neither a Rust lifetime nor `1'000` is taken for a literal. */
	character: /'(?:[^'\\\n]|\\.[^'\n]{0,9})'/,
	directive: /#(?<=(?:^|\n)\uFEFF?[ \t]*#)(?:[^\n\\/]+|\\\r?\n|\/\*[\s\S]*?(?:\*\/|$)|[\\/])*/,
};

/** How deep template strings may nest, which prevents a stack overflow. Real code stays under ten. */
const MAX_TEMPLATE_DEPTH = 50;
const IN_TEMPLATE = /\\[\s\S]|`|\$\{/g;

/** Where a sticky pattern's match at `at` ends, or -1. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
	pattern.lastIndex = at;
	return pattern.test(text) ? pattern.lastIndex : -1;
}

export const opensComment = (text: string, at: number): boolean =>
	text[at] === "/" && (text[at + 1] === "/" || text[at + 1] === "*");

export type Lexer = ReturnType<typeof createLexer>;

/** With `hasTemplates`, a backtick opens a string that holds code in `${…}`. */
export function createLexer(literals: RegExp[], hasTemplates = false) {
	const literal = [...literals.map(({ source }) => source), ...(hasTemplates ? ["`"] : [])].join("|");
	const onlyLiterals = new RegExp(literal, "g");
	const stoppingAt = (chars: string) => new RegExp(`${literal}|[${chars}]`, "g");
	const anyToken = stoppingAt("()[\\]{};");
	const braces = stoppingAt("{}");
	const squares = stoppingAt("[\\]");
	const parentheses = stoppingAt("()");

	/** `depth` counts the templates around this one. `at` falls to 0 if the template or a `${` is never closed. */
	function templateEnd(text: string, from: number, depth: number): number {
		for (let at = from; at > 0 && depth < MAX_TEMPLATE_DEPTH; ) {
			IN_TEMPLATE.lastIndex = at;
			const [found] = IN_TEMPLATE.exec(text) ?? [];
			at = IN_TEMPLATE.lastIndex;
			if (found === "`") return at;
			if (found === "${") at = closeOf(text, at - 1, depth + 1) + 1;
		}
		return text.length;
	}

	function find(pattern: RegExp, text: string, from: number, depth: number): TextRange | undefined {
		pattern.lastIndex = from;
		const match = pattern.exec(text);
		if (!match) return undefined;
		const to = pattern.lastIndex;
		return { from: match.index, to: hasTemplates && match[0] === "`" ? templateEnd(text, to, depth) : to };
	}

	/** Where the bracket at `open` closes, or -1. */
	function closeOf(text: string, open: number, depth = 0): number {
		const opener = text.charAt(open);
		const closer = CLOSERS[opener];
		const pattern = opener === "{" ? braces : opener === "[" ? squares : parentheses;
		let openCount = 1;
		for (let token = find(pattern, text, open + 1, depth); token; token = find(pattern, text, token.to, depth)) {
			if (text[token.from] === opener) openCount++;
			else if (text[token.from] === closer && --openCount === 0) return token.from;
		}
		return -1;
	}

	return {
		/** The next comment, string, bracket or semicolon at or after `from`. Undefined at the end of the text. */
		next: (text: string, from: number) => find(anyToken, text, from, 0),
		/** The next comment or string at or after `from`. */
		nextLiteral: (text: string, from: number) => find(onlyLiterals, text, from, 0),
		closeOf,
	};
}

export function withoutComments(text: string, lexer: Lexer): string {
	const comments: Replacement[] = [];
	for (let token = lexer.nextLiteral(text, 0); token; token = lexer.nextLiteral(text, token.to))
		if (opensComment(text, token.from)) comments.push({ ...token, text: "" });
	return replaceRanges(text, comments);
}

/** The brackets that would close those still open at the end of the text. Empty if brackets mismatch. */
export function missingClosers(text: string, lexer: Lexer): string {
	const expected: string[] = [];
	for (let token = lexer.next(text, 0); token; token = lexer.next(text, token.to)) {
		const char = text.charAt(token.from);
		const closer = CLOSERS[char];
		if (closer) expected.push(`\n${closer}`);
		else if (")]}".includes(char) && expected.pop() !== `\n${char}`) return "";
	}
	return expected.reverse().join("");
}
