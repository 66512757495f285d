// The plain ways to declare something in C and C++. Macros among a declaration's first words, which the grammar
// rejects, are no obstacle here.
import { bracketed, type PlainForm, plainPattern } from "../prescan/plain-declarations.ts";
import { namesInMacroCall, splitName } from "./c-macros.ts";

const PARAMETERS = bracketed("()", "\"'/#;");
const INITIALIZER = String.raw`[\w:]+(?:<[\w:<>, *&]*>)?\s*(?:${PARAMETERS}|\{[^{}"'/#;]*\})`;
const ARGUMENTS = bracketed("<>", "\"'/#;(){}", PARAMETERS);
const MACRO = String.raw`_*[A-Z][A-Z\d_]*\b`;
const TEMPLATE = String.raw`(?:export )?(?:template ?${ARGUMENTS}\s*){0,2}`;
/** These start another kind of statement, or have brackets after them without being a function's name. */
const KEYWORD = String.raw`(?:typedef|using|namespace|template|friend|return|operator|public|protected|private|signals|slots|requires|concept|decltype|static_assert|export|module|import|__attribute__|__declspec|alignas|asm|__asm__|Q_OBJECT)\b`;
const WORD = String.raw`(?!${KEYWORD})[A-Za-z_]\w*\b`;
const QUALIFIED = `(?:::)?${WORD}(?:${ARGUMENTS})?(?:::${WORD}(?:${ARGUMENTS})?)*`;
const BASE = `(?:(?:public|protected|private|virtual) )*${QUALIFIED}`;
/** A blank line ends it, since what stands above one is a macro of its own. */
const GAP = String.raw`(?:[ \t*&]+(?:\r?\n[ \t]*)?|\r?\n[ \t]*)`;
const TYPE_WORD = String.raw`(?:(?:${MACRO}|decltype)${PARAMETERS}[ \t*&]+|${QUALIFIED}${GAP})`;
const NAME = String.raw`(?!${MACRO}|(?:void|int|char|bool|const)\b)${WORD}`;
const OPERATOR = String.raw`operator ?(?:\(\)|\[\]|[-+*/%^&|~!=<>]+)`;
const FUNCTION_NAME = `(?:${WORD}(?:${ARGUMENTS})?::)*(?:${OPERATOR}|~?${NAME}(?:${ARGUMENTS})?)`;
/** `Lock lock(&mutex)` and `Size size(1, 2)` are variables. */
const NOT_VALUES = String.raw`(?!\(\s*(?:[\d"'&*{-]|(?:new|true|false|nullptr|NULL)\b))`;
const QUALIFIERS = String.raw`(?:\s*(?:(?:const|override|final|noexcept|throw|${MACRO})(?:${PARAMETERS})?|&&?))*`;
const RETURN_TYPE = String.raw`(?:\s*->\s*(?:(?:const|typename) )?(?:decltype${PARAMETERS}|${QUALIFIED})[*&]*)?`;

const TYPES = /\b(?:class|struct|union)\b(?:[^{}()=]|\(\)(?=[^{]*>))*\{$(?<!\benum [^{}]*\{)/;
const SCOPES = new RegExp(String.raw`^$|\bnamespace\b[^{}]*\{$|(?:\bextern ""|\bexport)\s*\{$|${TYPES.source}`);

function functionForm(before: string, name: string, within: RegExp): PlainForm {
	const after = String.raw`[ \t]*${NOT_VALUES}${PARAMETERS}${QUALIFIERS}${RETURN_TYPE}(?: = (?:0|default|delete))?`;
	const pattern = plainPattern({ before: TEMPLATE + before, name, after, followedBy: String.raw`\s*(?:\{|:(?!:))|;` });
	return { kind: "function", within, pattern, split: splitName };
}

/** What stands between a constructor's head and its body. */
export const INITIALIZERS = new RegExp(String.raw`\s*:\s*${INITIALIZER}(?:\s*,\s*${INITIALIZER})*`, "y");

const MACRO_CALL = `${MACRO}(?:${PARAMETERS})?`;
const LINE_END = String.raw`[ \t]*(?:\/\/.*)?\r?\n`;
/** Macros on lines of their own are no part of a declaration if a blank line or the end of their block follows them. */
const AFTER_LONE_MACRO = String.raw`${LINE_END}(?:[ \t]*${MACRO_CALL}${LINE_END}){0,20}(?:[ \t]*\r?\n(?!\s*[{:;,.=])|\s*(?:\}|$))`;

export const C_FORMS: PlainForm[] = [
	{
		kind: "code",
		within: SCOPES,
		pattern: plainPattern({ before: "", name: MACRO_CALL, followedBy: AFTER_LONE_MACRO }),
	},
	{
		kind: "imports",
		within: /^$/,
		pattern: plainPattern({ before: '# ?include ["<]', name: String.raw`[^">\n]+`, after: '[">]' }),
	},
	{
		kind: "variable",
		within: SCOPES,
		pattern: plainPattern({
			before: "# *define +",
			name: String.raw`\w+`,
			after: String.raw`(?:[ \t]+(?:[^\s\\/][^\n\\/]{0,70})?[^\s\\/;,:=(])?`,
			followedBy: String.raw`[ \t]*\r?\n(?!\s*\{)`,
		}),
	},
	functionForm(`(?:friend )?${TYPE_WORD}{1,8}`, FUNCTION_NAME, SCOPES),
	{
		kind: "function",
		within: SCOPES,
		// `TEST(Suite, Name) {`
		pattern: plainPattern({ before: "", name: String.raw`${MACRO}\(\w+(?:,\s*\w+)?\)`, followedBy: String.raw`\s*\{` }),
		split: (call) => namesInMacroCall(call) ?? { names: [call] },
	},
	{
		kind: "type",
		within: SCOPES,
		pattern: plainPattern({ before: String.raw`typedef\s+${TYPE_WORD}{1,8}`, name: WORD, followedBy: ";" }),
	},
	{
		kind: "block",
		within: SCOPES,
		pattern: plainPattern({ before: `${TEMPLATE}(?:class|struct) `, name: QUALIFIED, followedBy: ";" }),
	},
	{
		kind: "type",
		within: SCOPES,
		hasMembers: true,
		needsSemicolon: true,
		pattern: plainPattern({
			before: `${TEMPLATE}(?:class|struct|union|enum(?: class)?) `,
			name: `${WORD}(?:${ARGUMENTS})?`,
			after: String.raw`(?: final)?(?:\s*:\s*${BASE}(?:,\s*${BASE})*)?`,
			followedBy: String.raw`\s*\{`,
		}),
		split: (name) => ({ names: [name.replace(/<.*/s, "")] }),
	},
	{
		kind: "variable",
		within: /\benum\b[^{}]*\{$/,
		pattern: plainPattern({ before: "", name: String.raw`\w+`, followedBy: String.raw` +=|,?[ \t]*[/\r\n]` }),
		rest: "type and value",
		isInList: true,
	},
	{
		kind: "variable",
		within: SCOPES,
		pattern: plainPattern({
			before: String.raw`${TEMPLATE}(?!\s*(?:class|struct|union|enum)\s+(?:class\s+)?\w+;)${TYPE_WORD}{1,8}(?<!\) )`,
			name: WORD,
			after: String.raw`(?:\[[\w +*-]*\])*(?: \w*GUARDED_BY\(\w+\))?`,
			followedBy: " +=|;",
		}),
		rest: "type and value",
	},
];

export const CPP_FORMS: PlainForm[] = [
	{
		kind: "module",
		within: /^$/,
		pattern: plainPattern({ before: "(?:export )?module ", name: String.raw`\w[\w.:]*`, followedBy: ";" }),
	},
	{
		kind: "imports",
		within: /^$/,
		pattern: plainPattern({
			before: '(?:export )?import ["<]?',
			name: String.raw`[\w.:/-]+`,
			after: '[">]?',
			followedBy: ";",
		}),
	},
	...C_FORMS,
	// A constructor or a destructor, which has no type.
	functionForm("", FUNCTION_NAME, TYPES),
	functionForm("", String.raw`(?:\w+(?:${ARGUMENTS})?::)+~?\w+`, SCOPES),
	{
		kind: "imports",
		within: SCOPES,
		pattern: plainPattern({ before: "using (?:namespace )?", name: QUALIFIED, followedBy: ";" }),
	},
	{
		kind: "code",
		within: SCOPES,
		pattern: plainPattern({
			before: "",
			name: `(?:static_assert${PARAMETERS}|${TEMPLATE}friend (?:class|struct) ${QUALIFIED});`,
		}),
	},
	{ kind: "block", within: TYPES, pattern: plainPattern({ before: "", name: "(?:public|protected|private):" }) },
	{
		kind: "type",
		within: SCOPES,
		pattern: plainPattern({
			before: `${TEMPLATE}using `,
			name: String.raw`\w+`,
			followedBy: " =",
		}),
		rest: "type and value",
	},
];
