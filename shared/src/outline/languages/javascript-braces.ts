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
const MEMBER_NAME = String.raw`#?${NAME}|\[[\w$.]+\]`;
/** A string, or a template on one line that has no string inside. */
const LITERAL = `${QUOTED}|\`[^\`"'\\\\\\n]*\`(?<!\\$\\{[^}]{0,200}\`)`;
const PARAMETERS = bracketed("()", undefined, LITERAL);
const TYPE_ARGUMENTS = bracketed("<>", "\"'`/=", `${LITERAL}|=>|=(?!>)`);
/** A type whose lines break only inside brackets, and that has braces only there. */
const typeWith = (more: string) =>
	String.raw`(?:[\w$.|&?: \-]${more}|${LITERAL}|${PARAMETERS}|${TYPE_ARGUMENTS}|${bracketed("[]")})+(?<=[\w$\])>"'])(?<!\b(?:extends|keyof|typeof|is|readonly))`;
const TYPE = typeWith("|=> ");
const ARROW = `(?:async )?(?:(?:${TYPE_ARGUMENTS})?${PARAMETERS}(?:: ${typeWith("")})?|${NAME}) =>`;
const CALL_SIGNATURE = `(?:${TYPE_ARGUMENTS})?${PARAMETERS}(?:: ${TYPE})?`;
/** Without a semicolon, the next line must start a statement of its own. */
const END = String.raw`;|[ \t]*(?:\/\/.*)?\r?\n\s*(?:\}|(?:\/\*\*|(?!(?:extends|is|as|in|instanceof|satisfies|with)\b)[\w$#@]))`;
const BODY = String.raw` ?\{`;
const EXPORTED = "(?:export )?(?:declare )?";
const MODIFIERS = "(?:(?:public|private|protected|static|declare|override|abstract|readonly|async|[gs]et) )*";

const MODULE = /^$|\b(?:namespace|module) [\w$."]+ \{$|\bglobal \{$/;
/** Braces in a head are those of a type, as in `<T = {}>`. */
const IN_HEAD = String.raw`[^{}]*(?:\{\}\s*[,>|&[][^{}]*)*`;
/** A brace after these opens a type in the head, and not the body. */
const BODY_OPENED = String.raw`${IN_HEAD}\{$(?<!(?:[,<:|&=]|\bextends)\s*\{)`;
const MEMBERS = new RegExp(
	String.raw`\b(?:class|interface) ${BODY_OPENED}|\btype [\w$]+(?:<${IN_HEAD}(?<=>))? = (?:[^{}|?\n]* & )?\{$`,
);

/** Or the pattern or type that looks like one, but those hold no bodies. */
const OBJECT = /(?:^\s*|= |\(\s*|,\s*|: |\b(?:return|default) )\{$/;

/** Such a value makes its name a function, a class or an import, or it holds methods. */
const holdsCode = (value: string): boolean => /=>|\b(?:function|class|require)\b/.test(value);

const PLAIN_FORMS: PlainForm[] = [
	{
		kind: "block",
		within: MODULE,
		pattern: plainPattern({
			before: "export ",
			name: String.raw`(?:type )?(?:\{[\w$,\s]*\}|\*(?: as [\w$]+)?)(?: from (?:${QUOTED}))?`,
			followedBy: END,
		}),
	},
	{
		kind: "imports",
		within: MODULE,
		pattern: plainPattern({
			before: String.raw`(?:const|let|var) (?:${NAME}|\{[\w$,:\s]*\}) = require\(["']`,
			name: String.raw`[^"'\\\n]+`,
			after: String.raw`["']\)`,
			followedBy: END,
		}),
	},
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
		isAlsoLocal: true,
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
		isAlsoLocal: true,
		pattern: plainPattern({
			before: "(?:export )?const ",
			name: NAME,
			after: String.raw`(?:: ${TYPE})? =\s+${ARROW}`,
		}),
		rest: "expression",
	},
	{
		kind: "function",
		within: MODULE,
		isAlsoLocal: true,
		// React's hooks and wrappers. Where such a call fits on one line, all of it is shown.
		pattern: plainPattern({
			before: "(?:export )?const ",
			name: NAME,
			after: String.raw` = (?:React\.)?(?:use[A-Z]\w*|memo|forwardRef)(?:${TYPE_ARGUMENTS})?\(\s*${ARROW}`,
			followedBy: String.raw`(?: \{)?\r?\n`,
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
			name: String.raw`(?!new\b)(?:${MEMBER_NAME})`,
			after: String.raw`\?? ?${CALL_SIGNATURE}`,
			followedBy: `${BODY}|${END}`,
		}),
	},
	{
		kind: "variable",
		within: MEMBERS,
		pattern: plainPattern({ before: MODIFIERS, name: MEMBER_NAME, followedBy: "[?!]?:| =|;" }),
		rest: "type and value",
		isInList: true,
		rejects: holdsCode,
	},
	{
		kind: "function",
		within: OBJECT,
		pattern: plainPattern({
			before: "(?:(?:async|[gs]et) )?",
			name: String.raw`(?!(?:if|for|while|switch|catch|with|function)\b)${NAME}`,
			after: ` ?${CALL_SIGNATURE}|: (?:${ARROW}|(?:async )?function ?${CALL_SIGNATURE})`,
			followedBy: String.raw` \{\r?\n`,
		}),
	},
];

export const BRACES: BraceSyntax = {
	lexer: createLexer([LITERALS.lineComment, LITERALS.blockComment, SINGLE_QUOTED, DOUBLE_QUOTED, REGEX], true),
	opensBody: /(?:=>|\(\)(?<!\b(?:if|catch)\s*\(\))(?::[^=]*[\w$\]>})"])?)\s*\{$|=\s*\[$/,
	callWithListedBody: /\b(?:describe|suite|context)[\w.]*\($/,
	endsAtLineEnd: true,
	plainForms: PLAIN_FORMS,
	plainDecorator: new RegExp(String.raw`@[\w$.]+(?:${PARAMETERS})?(?=\s)`, "y"),
};
