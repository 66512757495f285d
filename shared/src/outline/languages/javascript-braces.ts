// What the scan knows of JavaScript and TypeScript.
import type { BraceSyntax } from "../prescan/brace-syntax.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";

/** A quote just after a word is an apostrophe in JSX text. */
const SINGLE_QUOTED = /'(?<!\w')[^'\\\n]*(?:\\\r?[\s\S][^'\\\n]*)*'?/;
const DOUBLE_QUOTED = /"(?<!\w")[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"?/;
/** A regular expression literal: a slash in a place where a value may start. */
const REGEX =
	/\/(?<=(?:[(,=:[!&|?;{+*%~^]|=>|\b(?:return|typeof|case))\s*\/)(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,500}\]){1,2000}\//;

export const BRACES: BraceSyntax = {
	lexer: createLexer([LITERALS.lineComment, LITERALS.blockComment, SINGLE_QUOTED, DOUBLE_QUOTED, REGEX], true),
	opensBody: /(?:=>|\(\)(?<!\b(?:if|catch)\s*\(\))(?::[^=]*[\w$\]>})"])?)\s*\{$|=\s*\[$/,
	callWithListedBody: /\b(?:describe|suite|context)[\w.]*\($/,
	endsAtLineEnd: true,
};
