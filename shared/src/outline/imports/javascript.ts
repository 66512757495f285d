import { allOf, type Binding, type ImportForm, named, namesInList, wholeModule } from "./import.ts";

const NAME = String.raw`[\w$\u00C0-\uD7FF]{1,200}`;
const SPACE = String.raw`\s{0,200}`;
const MODULE = String.raw`["']([^"'\n]{1,400})["']`;
const LIST = String.raw`\{([^{}]{0,20000})\}`;
/** `require("a")` or `await import("a")`. */
const LOADED = String.raw`(?:require|await import)\(${SPACE}${MODULE}${SPACE}\)`;
const END = String.raw`(?=[ \t]{0,200}(?:[;\r\n]|//|$))`;

/** Each space in `source`, except the one in `[ \t]`, stands for any white space, or none. */
const form = (source: string, read: ImportForm["read"]): ImportForm => ({
	pattern: new RegExp(source.replace(/ (?!\\t)/g, SPACE), "g"),
	read,
});

/** `a` in `import a from "b"` or `a = require("b")` may be the module or its default export, so both are recorded. */
const moduleOrDefault = (module: string, as: string): Binding[] => [
	named(module, "default", as),
	wholeModule(module, as),
];

export const JAVASCRIPT: ImportForm[] = [
	// `import a, { b } from "c"` and `export * as a from "c"`
	form(
		String.raw`\b(?:import|export)\b (?:type\b )?(?:(${NAME})\b ,? )?(?:${LIST} |(\*) (?:as\b (${NAME}) )?)?\bfrom ${MODULE}`,
		([byDefault, list, star, namespace, module = ""]) => [
			...(byDefault ? moduleOrDefault(module, byDefault) : []),
			...namesInList(module, list ?? ""),
			...(star ? [namespace ? wholeModule(module, namespace) : allOf(module)] : []),
		],
	),
	// `const { a } = require("c")` and `const a = require("c").b`
	form(
		String.raw`\b(?:const|let|var|import)\b (?:(${NAME})|${LIST}) = (?:\( )?${LOADED}\)?(?:\.(${NAME})${END})?`,
		([as, list, module = "", member]) => {
			if (!as) return namesInList(module, list ?? "");
			return member ? [named(module, member, as)] : moduleOrDefault(module, as);
		},
	),
	// `exports.a = require("c").b` and `module.exports = require("c")`
	form(String.raw`\bexports(?:\.(${NAME}))? = ${LOADED}(?:\.(${NAME}))?`, ([as, module = "", member]) => {
		if (member) return [named(module, member, as ?? "default")];
		return as ? moduleOrDefault(module, as) : [allOf(module), named(module, "default")];
	}),
	// In `require("a").b()`, the member gets no local name.
	form(String.raw`\b${LOADED}\)?\.(${NAME})`, ([module = "", member = ""]) => [named(module, member, "")]),
	form(String.raw`\.\.\.${LOADED}`, ([module = ""]) => [allOf(module)]),
	form(String.raw`\b(?:export\b (?:type )?|module\.exports = )${LIST}(?! from\b)`, ([list = ""]) =>
		// `export { a as b }` and `module.exports = { b: a }`. The second is rewritten as the first.
		namesInList("", list.includes("(") ? "" : list.replace(/([\w$]{1,200}): ?([\w$]{1,200})/g, "$2 as $1")).filter(
			({ name, as }) => name !== as,
		),
	),
	form(String.raw`\bexports\.(${NAME}) = (${NAME})${END}`, ([as = "", name = ""]) =>
		name === as ? [] : [named("", name, as)],
	),
	// `export default class A` and `module.exports = wrap(a)`
	form(
		String.raw`\b(?:export default\b|export =|module\.exports =) (?:(?:async |abstract )?(?:function\b \*?|class\b) (${NAME})|(?:[\w$.]{1,100}\()?(${NAME})\)?${END})`,
		([declared, name = ""]) => [named("", declared ?? name, "default")],
	),
];

/** `const { b } = a` and `const c = a.b`. Here `module` is the variable `a`, which `readImports` then resolves. */
export const FROM_NAMED_MODULE: ImportForm[] = [
	form(String.raw`\b(?:const|let|var)\b ${LIST} = (${NAME})${END}`, ([list = "", object = ""]) =>
		namesInList(object, list),
	),
	form(String.raw`\b(?:const|let|var)\b (${NAME}) = (${NAME})\.(${NAME})${END}`, ([as, object = "", name = ""]) => [
		named(object, name, as),
	]),
];
