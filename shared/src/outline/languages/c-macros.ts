// Handles the macros that keep C and C++ from parsing: hides them from the grammar, and guesses what a failed statement
// declares.

import { blanked } from "../../text/index.ts";
import { isLoneMacro, type ScannedStatement } from "../prescan/statements.ts";
import type { Declaration, Role } from "./language.ts";
import { declareAs, importOf } from "./rules.ts";

const MACRO = /^_*[A-Z][A-Z\d_]*$|^_[A-Z_]/;
/** Names such as `_M_insert` or `__copy`, which match `MACRO` but are a standard library's own functions. */
const LIBRARY_NAME = /^_(?!_declspec|_\w+__$)\w*[a-z]/;
const NOT_A_NAME =
	/^(decltype|noexcept|throw|alignas|sizeof|requires|explicit|typeof|asm|void|int|char|bool|const|static_assert)$/;
/** A name before a bracket, with its owners: `a::b(`, `~A(` or `operator==(`. */
const CALLED = /(?<![\w:~])((?:\w+\s*::\s*)*(?:operator\b(?:\s*\(\s*\)|[^(]+?)|~?\w+))\s*\(/g;
/** A type's definition up to its body or base classes: `typedef struct Point {`, `class A final :`. */
const TYPE = /^(?:typedef\s+)?(?:\w+\s+)*?(?:class|struct|union|enum)\s+(?:class\s+)?([\w:]+)\s*(?:final\s*)?[:{]/;
/** `EXPORT` in `class EXPORT Name {`. In this pattern and the next two, group 1 is the text before the macro. */
const CLASS_MACROS =
	/(\b(?:class|struct|union|enum)\s+)((?:(?:_*[A-Z][A-Z\d_]+|__\w+)\b(?:\((?:[^()]|\([^()]*\)){0,200}\))?\s+)+)(?=(?!final\b|[a-z]\w*\{)\w[\w:]*\s*(?:final\s*)?(?:\{|:[^:]|<))/g;
/** `Q_DECL_FINAL` in `class Name Q_DECL_FINAL {`. */
const FINAL_MACRO = /(\bclass (?:\w+ +){1,3})([A-Z_]+_FINAL)(?=\s*[:{])/g;
/** `VISIBILITY(default)` in `namespace std VISIBILITY(default) {`. */
const NAMESPACE_MACRO = /(\bnamespace[ \t]+\w+[ \t]+)(\w+(?:\([^()]*\))?)(?=\s*\{)/g;
const COMMENT = String.raw`\/\/.*\r?\n|\/\*(?:[^*]|\*(?!\/))*\*\/`;
const BARE_MACRO = String.raw`^[ \t]*_*[A-Z][A-Z\d_]*\r?\n`;
const GAP = String.raw`(?:\s|${COMMENT}|#.*\r?\n){0,2000}`;
/** A macro on a line of its own, such as `Q_OBJECT`, before a blank line or a keyword like `class` or `public`. */
const LONE_MACRO = new RegExp(
	String.raw`${BARE_MACRO}(?=(?:${BARE_MACRO}){0,5}(?:${GAP}(?:namespace|class|template|public|protected|private|signals)\b|[ \t]*\r?\n${GAP}\w))`,
	"gm",
);
/** K&R parameter declarations: the lines `int a;` and `char *b;` between `f(a, b)` and `{`. */
const K_AND_R_PARAMETERS = new RegExp(
	String.raw`(?<=\w\))[ \t]*\r?\n(?:(?:[\w\s,*[\]]|${COMMENT}){1,400};){1,30}(?:\s|${COMMENT}){1,400}(?=^\{)`,
	"gm",
);

const MACRO_WORD = String.raw`\b(?:_*[A-Z][A-Z\d_]{4,}|__[a-z]+__)\b`;
const WORD_GAP = String.raw`(?:[ \t]+|[ \t]*\r?\n[ \t]*)`;
const SPECIFIER = String.raw`(?:inline|static|extern|explicit|virtual|constexpr|friend|typename|auto|void|int|bool)\b`;
/** A type and the first letter of the name that it declares: `const std::vector<int> &i`. */
const TYPE_AND_NAME = String.raw`(?:const )?(?!(?:const|operator)\b)(?:::)?\w[\w:]*(?:<[^;{}()]{0,200}>)?(?:[ \t*&]+|\r?\n[ \t]*)(?![A-Z][A-Z\d_]+\b|operator \w|_*(?:attribute|asm|(?:maybe_)?unused)_*\b)[A-Za-z_~]`;
/** A macro before a declaration's type, as in `API_EXPORT static Size size()`. */
const LEADING_MACRO = new RegExp(
	String.raw`${MACRO_WORD}(?=(?:${WORD_GAP}${MACRO_WORD}){0,5}${WORD_GAP}(?:${SPECIFIER}|${TYPE_AND_NAME}))(?<!#[^\n]{0,200}|(?:class|struct|enum|union) \w+)`,
	"g",
);
/** The grammar takes the next line for the value of a `#define` that has only spaces after its name. */
const EMPTY_DEFINE = /(#[ \t]*define[ \t]+\w+)([ \t]+)(\r?\n)/g;
const ENUM = /\benum\b[^{};()]{0,200}\{[^{}]*\}/g;

/** Replaces each leading macro by `const`, which the grammar accepts anywhere among a declaration's first words. */
export const avoidMacroMisreadings = (text: string): string =>
	text.replace(LEADING_MACRO, (macro) => "const".padEnd(macro.length)).replace(EMPTY_DEFINE, "$1$3$2");

/** The grammar rejects a `#define` among an enum's members, and a type among the arguments of a macro there. */
export const withoutMacrosInEnums = (text: string): string =>
	text.replace(ENUM, (body) => body.replace(/^[ \t]*#.*|(?<=\w\()[^()]*(?=\))/gm, blanked));

export const isMacro = (name: string): boolean => MACRO.test(name);

/**
 * Blanks macros that the grammar would misread without an error. It takes `class EXPORT Name {` and `BEGIN namespace
 * name {` for functions.
 */
export function withoutMisleadingMacros(text: string): string {
	const blankedAfterKeyword = (_whole: string, keyword: string, macro: string) => keyword + blanked(macro);
	return text
		.replace(FINAL_MACRO, blankedAfterKeyword)
		.replace(CLASS_MACROS, blankedAfterKeyword)
		.replace(NAMESPACE_MACRO, blankedAfterKeyword)
		.replace(LONE_MACRO, blanked)
		.replace(K_AND_R_PARAMETERS, blanked);
}

/** `a::B<T>::c` has the owner `["a", "B"]` and the name `c`. */
export function splitName(qualified: string): Pick<Declaration, "names" | "owner"> {
	if (/^\w+$/.test(qualified)) return { names: [qualified], owner: [] };
	const [, scope = "", operator] = /^(.*?)(operator\b.*)?$/s.exec(qualified) ?? [];
	const owner = withoutTemplateArguments(scope)
		.split("::")
		.flatMap((part) => part.replace(/^\s*template\b/, "").trim() || []);
	const name = operator?.replace(/\s+/g, " ").replace(/ (?=\W)|(?<=\W) /g, "") ?? owner.pop();
	return { names: name ? [name] : [], owner };
}

function withoutTemplateArguments(masked: string): string {
	const plain = masked.replace(/(?<!operator\s*<?)<[^<>{};]*>/g, (part) => " ".repeat(part.length));
	return plain === masked ? masked : withoutTemplateArguments(plain);
}

/** A function that a macro defines, as in `TEST(Suite, Name)` or `PHP_FUNCTION(name)`, is named by the arguments. */
export function namesInMacroCall(call: string): Pick<Declaration, "names" | "owner"> | undefined {
	const [, first, second] = /^\w+\s*\(\s*(\w+)\s*(?:,\s*(\w+)\s*\)|[,)])/.exec(call) ?? [];
	if (!first) return undefined;
	return second ? { names: [second], owner: [first] } : { names: [first] };
}

/** The role of C++'s `module a.b;` or `import a.b;`, which the grammar lacks. `statement` starts at the offset `from`. */
export function moduleRole(statement: string, from: number): Role | undefined {
	const [head, keyword, name] = /^(?:export )?(module|import) ["<]?([\w.:/-]+)(?=[">]?;)/.exec(statement) ?? [];
	if (!head || !name) return undefined;
	if (keyword === "import") return importOf(name);
	return declareAs("module", [name], from + head.length);
}

/** Tries in turn: an alias, a type, a function pointer, a function, a function defined by a macro, and a variable. */
export function guessRole({ from, to, masked: whole }: ScannedStatement, text: string): Role | undefined {
	const module = moduleRole(text.slice(from, to), from);
	if (module) return module;
	if (isLoneMacro(whole)) return { role: "code" };
	// A label, such as `public slots:`.
	if (/^[\w ]+:$/.test(whole)) return { role: "ignored" };
	const masked = withoutTemplateArguments(whole.slice(0, 4000)).replace(/\btemplate\b/g, blanked);
	// The body starts at `{`, or at the `:` of a constructor's initializers, as in `A() : b(1) {`.
	const bodyStart = masked.includes("{") ? masked.search(/\{|:(?<=\)[\w\s]*:)(?=\s*\w+\s*[({])/) : -1;
	const body = bodyStart === -1 ? undefined : { startIndex: from + bodyStart };
	function named(kind: Declaration["kind"], name: string, end: number): Role {
		const { names, owner } = splitName(name);
		return declareAs(kind, names, from + end, { owner, body });
	}
	// The head ends at the body, at the `=` of a value, or at the `:` before a constructor's initializers.
	const [head = ""] = masked.split(/\{|(?<!operator\s*[^\w\s(]{0,2})=|(?<=\)[^:]*):(?!:)/, 1);

	const alias = /\btypedef\b.*\}[\s*]*(\w+)/s.exec(masked) ?? /\busing\s+(\w+)[^=]*=/.exec(masked);
	if (alias?.[1]) return named("type", alias[1], Math.min(alias[0].length + alias.index, head.length));
	// `TYPE` must start at a word, so a dummy word stands in for leading blanks, such as a blanked `template <…>`.
	const type = TYPE.exec(masked.replace(/^\s+/, (space) => "_ ".padStart(space.length, "_")));
	if (type?.[1]) return named("type", type[1], masked.indexOf(type[1], type.index) + type[1].length);
	const typedefKind = /\btypedef\b/.test(head) ? "type" : undefined;
	// A pointer to a function: `int (*name)(int)`.
	const pointer = /\(\s*(?:\w+\s*)?\*\s*(\w+)\s*\)\s*\(/.exec(text.slice(from, from + head.length));
	if (pointer?.[1] && pointer.index === head.indexOf("("))
		return named(typedefKind ?? "variable", pointer[1], pointer.index + pointer[0].length - 1);

	const calls = [...head.matchAll(CALLED)].filter(([, name = ""]) => !NOT_A_NAME.test(name));
	const call =
		calls.find(([, name = ""]) => !isMacro(name)) ?? calls.find(([, name = ""]) => body && LIBRARY_NAME.test(name));
	if (call?.[1]) return named(typedefKind ?? "function", call[1], call.index + call[1].length);
	const [macro] = calls;
	const inMacro = macro && body && namesInMacroCall(text.slice(from + macro.index, from + head.length));
	if (inMacro) return declareAs("function", inMacro.names, from + head.trimEnd().length, { ...inMacro, body });
	// Otherwise the name is the last plain word after the type.
	const words = [...head.matchAll(/\b[A-Za-z_]\w*\b(?!\s*\()/g)];
	const word = words.slice(1).findLast(([name]) => !isMacro(name) && !NOT_A_NAME.test(name));
	if (word) return named(typedefKind ?? "variable", word[0], word.index + word[0].length);
	const last = calls.at(-1);
	return last?.[1] && words.length > 0 ? named("function", last[1], last.index + last[1].length) : undefined;
}
