// What prescan/ needs to know of JavaScript and TypeScript.
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { BraceSyntax } from "../prescan/statements.ts";

/** A quote just after a word is an apostrophe in JSX text. */
const SINGLE_QUOTED = /'(?<!\w')[^'\\\n]*(?:\\\r?[\s\S][^'\\\n]*)*'?/;
const DOUBLE_QUOTED = /"(?<!\w")[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"?/;
/** A regular expression literal: a slash in a place where a value may start. */
const REGEX =
	/\/(?<=(?:[(,=:[!&|?;{+*%~^]|=>|\b(?:return|typeof|case))\s*\/)(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,500}\]){1,2000}\//;

export const BRACES: BraceSyntax = {
	lexer: createLexer([LITERALS.lineComment, LITERALS.blockComment, SINGLE_QUOTED, DOUBLE_QUOTED, REGEX], true),
	// `=> {`, `f() {`, `f(): T {` or `= [`, but not `if () {` or `catch () {`.
	opensBody: /(?:=>|\(\)(?<!\b(?:if|catch)\s*\(\))(?::[^=]*[\w$\]>})"])?)\s*\{$|=\s*\[$/,
	callWithListedBody: /\b(?:describe|suite|context)[\w.]*\($/,
	endsAtLineEnd: true,
};

/** Parentheses, nested up to three deep. A false match costs only time, and the bounds keep each attempt short. */
const PARAMETERS = String.raw`\([^()]{0,2000}(?:\([^()]{0,500}(?:\([^()]{0,500}\)[^()]{0,500}){0,5}\)[^()]{0,1000}){0,20}\)`;
const TYPE_PARAMETERS = String.raw`(?:<(?:[^;()]|\([^;()]{0,200}\)){1,500}>)?`;
const RETURN_TYPE = String.raw`(?:\s*:(?:[^=;{]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}\}){1,300})?`;
/** The start of a function or a class as a value: `async function`, `class`, `a =>`, `<T>(a: T): T =>`. */
const FUNCTION = String.raw`(?:async\b\s*)?(?:function\b|class\b|(?:[\w$]+|${TYPE_PARAMETERS}${PARAMETERS}${RETURN_TYPE})\s*=>)`;
/**
 * A call that takes a function and returns a function, such as `useCallback(` or `debounce(`, but not `items.map(` or
 * `setTimeout(`.
 */
const WRAPPER = String.raw`(?:(?:React|_|lodash|vi|jest)\.)?(?!set(?:Timeout|Interval|Immediate)|requestAnimationFrame)[\w$]+${TYPE_PARAMETERS}\(\s*(?:\/\/[^\n]*\n\s*){0,5}`;
const NOT_A_METHOD = String.raw`(?<!\b(?:if|for|while|switch|catch|with|function|await)\s*)`;

export const DEFINITION_PATTERN = new RegExp(
	[
		String.raw`\bfunction(?:\s*\*\s*|\s+)[\w$\u0080-\uFFFF]+\s*[(<]`,
		String.raw`\bclass [A-Z_$]`,
		// `name = () =>` and `name: function`
		String.raw`[=:](?<=[\w$\]"'>})\u0080-\uFFFF] {0,40}(?:\|\||\?\?)?.)(?=\s*(?:${WRAPPER}){0,2}${FUNCTION})`,
		// A method, `name(a): T {`. For speed the pattern starts at the closing bracket and looks back.
		String.raw`\)(?=${RETURN_TYPE}\s*\{)(?<=[\w$\]"'] ?${NOT_A_METHOD}${TYPE_PARAMETERS}${PARAMETERS})`,
	].join("|"),
	"g",
);
