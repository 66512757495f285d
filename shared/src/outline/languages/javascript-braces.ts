// What the scan knows of JavaScript and TypeScript.
import type { BraceSyntax } from "../prescan/brace-syntax.ts";
import { bracketed, type PlainForm, plainPattern, QUOTED } from "../prescan/plain-declarations.ts";
import { createLexer, LITERALS } from "../prescan/tokens.ts";

/** A quote just after a word is an apostrophe in JSX text. */
const SINGLE_QUOTED = /'(?<!\w')[^'\\\n]*(?:\\\r?[\s\S][^'\\\n]*)*'?/;
const DOUBLE_QUOTED = /"(?<!\w")[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"?/;
/** A slash opens one where a value may start. */
const REGEX =
	/\/(?<=(?:[(,=:[!&|?;{+*%~^]|=>|\b(?:return|typeof|case))\s*\/)(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,500}\]){1,2000}\//;

const NAME = String.raw`[\w$]+`;
const PARAMETERS = bracketed("()");
const TYPE_ARGUMENTS = bracketed("<>", "\"'`/=", `${QUOTED}|=>|=(?!>)`);
/** A type whose lines break only inside brackets, and that has braces only there. */
const TYPE = String.raw`(?:[\w$.|&?: \-]|=> |${QUOTED}|${PARAMETERS}|${TYPE_ARGUMENTS}|${bracketed("[]")})+(?<=[\w$\])>"'])(?<!\b(?:extends|keyof|typeof|is|readonly))`;
const CALL_SIGNATURE = `(?:${TYPE_ARGUMENTS})?${PARAMETERS}(?:: ${TYPE})?`;
/** Without a semicolon, the next line must start a statement of its own. */
const END = String.raw`;|[ \t]*(?:\/\/.*)?\r?\n\s*(?:\}|(?:\/\*\*|(?!(?:extends|is|as|in|instanceof|satisfies|with)\b)[\w$#@]))`;
const BODY = String.raw` ?\{`;
const EXPORTED = "(?:export )?(?:declare )?";
const MODIFIERS = "(?:(?:public|private|protected|static|declare|override|abstract|readonly|async|[gs]et) )*";

const MODULE = /^$|\b(?:namespace|module) [\w$."]+ \{$|\bglobal \{$/;
/** A brace after these opens a type in the head, and not the body. */
const BODY_OPENED = String.raw`[^{}]*\{$(?<!(?:[,<:|&=]|\bextends)\s*\{)`;
const MEMBERS = new RegExp(
	String.raw`\b(?:class|interface) ${BODY_OPENED}|\btype [\w$]+(?:<[^{}]*>)? = (?:[^{}|?\n]* & )?\{$`,
);

/** Such a value makes its name a function, a class or an import, or it holds methods. */
const holdsCode = (value: string): boolean => /=>|\b(?:function|class|require)\b/.test(value);

const PLAIN_FORMS: PlainForm[] = [
	{
		kind: "imports",
		within: MODULE,
		pattern: plainPattern({
			before: String.raw`import (?:[\w$*, ]*(?:\{[\w$,\s]*\} ?)?from )?["']`,
			name: String.raw`[^"'\\\n]+`,
			after: `["']`,
			followedBy: END,
		}),
	},
	{
		kind: "function",
		within: MODULE,
		pattern: plainPattern({
			before: String.raw`${EXPORTED}(?:default )?(?:async )?function(?:\* | \*?)`,
			name: NAME,
			after: ` ?${CALL_SIGNATURE}`,
			followedBy: `${BODY}|${END}`,
		}),
	},
	{
		kind: "function",
		within: MODULE,
		pattern: plainPattern({
			before: "(?:export )?const ",
			name: NAME,
			after: String.raw`(?:: ${TYPE})? =\s+(?:async )?(?:${CALL_SIGNATURE}|${NAME}) =>`,
		}),
		rest: "expression",
	},
	{
		kind: "variable",
		within: MODULE,
		pattern: plainPattern({ before: `${EXPORTED}(?:const|let|var) `, name: NAME, followedBy: ":| =" }),
		rest: "type and value",
		rejects: holdsCode,
	},
	{
		kind: "type",
		within: MODULE,
		pattern: plainPattern({
			before: `${EXPORTED}type `,
			name: NAME,
			after: `(?:${TYPE_ARGUMENTS})?`,
			followedBy: " =",
		}),
		rest: "type and value",
		// The members of an object type are listed, also where it ends an intersection.
		rejects: (_value, masked) => /(?:^|&)\s*\{ *\}$/.test(masked),
	},
	{
		kind: "function",
		within: MEMBERS,
		pattern: plainPattern({
			before: String.raw`${MODIFIERS}\*?`,
			name: String.raw`(?!new\b)#?${NAME}`,
			after: String.raw`\?? ?${CALL_SIGNATURE}`,
			followedBy: `${BODY}|${END}`,
		}),
	},
	{
		kind: "variable",
		within: MEMBERS,
		pattern: plainPattern({ before: MODIFIERS, name: `#?${NAME}`, followedBy: "[?!]?:| =|;" }),
		rest: "type and value",
		rejects: holdsCode,
	},
];

export const BRACES: BraceSyntax = {
	lexer: createLexer([LITERALS.lineComment, LITERALS.blockComment, SINGLE_QUOTED, DOUBLE_QUOTED, REGEX], true),
	opensBody: /(?:=>|\(\)(?<!\b(?:if|catch)\s*\(\))(?::[^=]*[\w$\]>})"])?)\s*\{$|=\s*\[$/,
	callWithListedBody: /\b(?:describe|suite|context)[\w.]*\($/,
	endsAtLineEnd: true,
	plainForms: PLAIN_FORMS,
};
