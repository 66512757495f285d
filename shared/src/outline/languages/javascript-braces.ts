import type { BraceSyntax } from "../prescan/braces.ts";
import { createLexer, LITERALS } from "../prescan/tokens.ts";

/** A quote just after a word is an apostrophe in JSX text. */
const SINGLE_QUOTED = /'(?<!\w')[^'\\\n]*(?:\\\r?[\s\S][^'\\\n]*)*'?/;
const DOUBLE_QUOTED = /"(?<!\w")[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"?/;
/** A slash opens one where a value may start. */
const REGEX =
	/\/(?<=(?:[(,=:[!&|?;{+*%~^]|=>|\b(?:return|typeof|case))\s*\/)(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,500}\]){1,2000}\//;

export const BRACES: BraceSyntax = {
	lexer: createLexer([LITERALS.lineComment, LITERALS.blockComment, SINGLE_QUOTED, DOUBLE_QUOTED, REGEX], true),
	opensBody: /(?:=>|\(\)(?<!\b(?:if|catch)\s*\(\))(?::[^=]*[\w$\]>})"])?)\s*\{$|=\s*\[$/,
	data: { head: /\b(?:const|let|var) [\w$]+(?:: [^=\n]+)? = \{$/, code: /\(|=>|\bclass\b/ },
	callWithListedBody: /\b(?:describe|suite|context)[\w.]*\($/,
	blankedBrackets: {
		"}": { head: /\b(?:import|export)(?: type| [\w$]+,)? \{$/, tail: /(?:)/y },
		")": {
			head: /\($(?<!\b(?:if|for|while|switch|catch|with|await|case|extends)\s*\()/,
			tail: /: [^\n{}()[;:=/'"`]*[\w>](?:\[\])*(?<! is| extends)(?=;\r?\n| \{\r?\n)|(?=:| \{| =>)/y,
		},
	},
	endsAtLineEnd: true,
};
