import { keepHeadAndTail } from "./keep-head-and-tail.ts";

const HEAD_CHARS = 1500;
const TAIL_CHARS = 1000;
/** Code blocks are removed before a long prompt is cut, since the cut could remove one of a block's two fences. */
const CODE_BLOCK = /(```|~~~)[\s\S]*?\1/g;
/** Quoted lines, and what stands in backticks or quotation marks. */
export const QUOTED =
	/^ *>.*|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|„[^“\n]*“|«[^»\n]*»|「[^」\n]*」|(?<![\p{L}\d])'[^'\n]*'(?![\p{L}\d])/gmu;

/** The start and end of a prompt in lower case, without code and quotations, which are not the user's own words. */
export const ownWords = (prompt: string): string =>
	keepHeadAndTail(prompt.replace(CODE_BLOCK, "…"), HEAD_CHARS, TAIL_CHARS)
		.toLowerCase()
		.replaceAll("’", "'")
		.replace(QUOTED, "…");

/** Joins alternatives into one pattern. A space in them stands for any run of spaces. */
export const anyOf = (patterns: RegExp[], flags = ""): RegExp =>
	new RegExp(patterns.map(({ source }) => source.replaceAll(" ", "(?:[ \\t]+)")).join("|"), flags);
