// C, and C++, whose grammar extends it.

import type { Node } from "web-tree-sitter";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	avoidMacroMisreadings,
	guessRole,
	isMacro,
	moduleRole,
	namesInMacroCall,
	splitName,
	withoutMacrosInEnums,
	withoutMisleadingMacros,
} from "./c-macros.ts";
import type { Declaration, Language, Role, Rule } from "./language.ts";
import { field } from "./nodes.ts";
import { withoutConditionals } from "./preprocessor.ts";
import { blockAround, declare, declareAs, ignored, importOf, insideOf, variable, wrapperOf } from "./rules.ts";
import { TYPED_FUNCTION } from "./typed-definitions.ts";

const RAW_STRING = /"(?<=\b[uUL8]{0,2}R")(?<mark>[^\s()\\]{0,16})\([\s\S]*?(?:\)\k<mark>"|$)/;
const { lineComment, blockComment, string, character, directive } = LITERALS;
const lexer = createLexer([lineComment, blockComment, RAW_STRING, string, character, directive]);

/**
 * Descends through a declarator to its name. It declares a function if the declarator nearest to the name has
 * parameters: `*name(int)` does, and the pointer `(*name)(int)` does not.
 */
function nameIn(declarator: Node): { name: string; end: number; isFunction: boolean } {
	let node = declarator;
	let isFunction = false;
	while (node.type.endsWith("_declarator")) {
		const inner =
			field(node, "declarator") ?? (node.type === "attributed_declarator" ? node.firstNamedChild : node.lastNamedChild);
		if (!inner) break;
		if (node.type !== "parenthesized_declarator") isFunction = node.type === "function_declarator";
		node = inner;
	}
	const { text, startIndex } = node;
	// The node of a conversion operator, `operator bool() const`, includes its parameter list.
	const name = /\boperator\s+\w/.test(text) ? text.replace(/\s*\(.*/s, "") : text;
	const hadParameterList = name !== text;
	return { name, end: startIndex + name.length, isFunction: isFunction || hadParameterList };
}

const functionDefinition: Rule = (node) => {
	const declarator = field(node, "declarator");
	if (!declarator) return undefined;
	const code = field(node, "body") ?? node.lastNamedChild;
	// A constructor's initializers count as its body. `= default` and `= delete` are no body.
	const next = declarator.nextNamedSibling;
	const start = next?.type === "field_initializer_list" ? next : code;
	const body = code?.type.endsWith("_statement") ? start : null;
	// The grammar reads `TEST(A, b) {` as a function without a type, and `FUNCTION(a) {` as one of the type FUNCTION.
	const mayBeMacro = !field(node, "type") || declarator.type === "parenthesized_declarator";
	const inMacro = mayBeMacro && isMacro(/^\w*/.exec(node.text)?.[0] ?? "") && namesInMacroCall(node.text);
	const { name, end } = nameIn(declarator);
	const { names, owner } = inMacro || splitName(name);
	return declareAs("function", names, inMacro ? declarator.endIndex : end, { owner, body });
};

/** `aliases` are the names after the body, as in `typedef struct a {…} B;`. */
function typeWithBody(node: Node, aliases: string[] = []): Declaration | undefined {
	const name = field(node, "name");
	const body = field(node, "body");
	const { names, owner } = splitName((name?.type === "template_type" ? field(name, "name") : name)?.text ?? "");
	if (!body || names.length + aliases.length === 0) return undefined;
	const others = aliases.filter((alias) => !names.includes(alias));
	const suffix = others.length > 0 ? ` {…} ${others.join(", ")}` : "";
	const allNames = [...aliases, ...names.filter((each) => !aliases.includes(each))];
	return declareAs("type", allNames, name?.endIndex ?? body.startIndex, { owner, suffix, ...insideOf(body) });
}

/** The members of an anonymous enum or union belong to the scope around it. */
const typeSpecifier: Rule = (node) => {
	const body = field(node, "body");
	return body ? (typeWithBody(node) ?? blockAround(body)) : { role: "block" };
};

function classAround(member: Node): string | undefined {
	const list = member.parent?.type === "template_declaration" ? member.parent.parent : member.parent;
	return field(list?.parent ?? member, "name")?.text;
}

/** The grammar can take `Type *name(Other *a);` for a multiplication. */
const misreadPrototype: Rule = (node) => {
	const product = node.firstNamedChild;
	const call = field(product, "operator")?.type === "*" ? field(product, "right") : null;
	return declare("function", [field(call, "function")]);
};

function declaration(node: Node): Role | undefined {
	const declarators = node.childrenForFieldName("declarator").filter(({ type }) => type !== "gnu_asm_expression");
	const found = declarators.map(nameIn);
	const [first] = found;
	const declaredNames = found.map(({ name }) => name);
	const specifier = field(node, "type");
	if (specifier && field(specifier, "body")) return typeWithBody(specifier, declaredNames) ?? typeSpecifier(specifier);
	if (!first?.name) return undefined;
	// `DECLARE(x);` has no type, and is a macro call unless it is the constructor of a class named in capitals.
	if (!specifier && isMacro(first.name) && classAround(node) !== first.name) return { role: "code" };
	const { names, owner } = splitName(first.name);
	const kind = node.type === "type_definition" ? "type" : first.isFunction ? "function" : "variable";
	const value = field(declarators.at(-1) ?? node, "value") ?? field(node, "default_value");
	// Once its body is cut, `int f() {};` parses as a declaration with a value.
	const bodyOrValue = first.isFunction && value?.type === "initializer_list" ? { body: value } : { value };
	return declareAs(kind, [...names, ...declaredNames.slice(1)], first.end, { owner, ...bodyOrValue });
}

const wrapsLastChild: Rule = (node) => wrapperOf(node.lastNamedChild);

/** `f() const {` or `= {`, but not `MACRO() class A {`, where a type or a namespace starts after the parentheses. */
const OPENS_BODY = /\(\)(?:(?!\b(?:class|struct|union|enum|namespace|extern)\b)[^(])*\{$|=\s*\{$/;

export const c: Language = {
	id: "c",
	name: "C",
	extensions: [".c", ".h"],
	grammarPackage: "tree-sitter-c",
	comments: ["comment"],
	decorators: [],
	dialects: {
		cpp: /^[ \t]*(?:(?:inline )?namespace\b[ \w:]{0,200}\s{0,200}\{|template ?<|class \w|using \w.*;|(?:public|private):|# ?include <\w+>|virtual |enum class |struct \w+ ?: ?\w|(?:const )?std::)/m,
	},
	// Objective-C
	unsupportedDialect: /^@(?:interface|protocol) /m,
	braces: { lexer, opensBody: OPENS_BODY },
	preprocess: (text) => withoutMisleadingMacros(withoutConditionals(text, lexer)),
	avoidGrammarBugs: avoidMacroMisreadings,
	rewriteRejectedSyntax: withoutMacrosInEnums,
	guessRole,
	definitionPattern: new RegExp(
		String.raw`${TYPED_FUNCTION}|\boperator\(|=(?=\s*\[[^\]\n]{0,200}\]\s*(?:[({<]|mutable\b))`,
		"g",
	),
	rules: {
		preproc_include: (node) => importOf(field(node, "path")?.text.replace(/^["<]|[">]$/g, "")),
		"preproc_def enumerator": variable,
		preproc_function_def: (node) => declare("function", [field(node, "name")], { body: field(node, "value") }),
		preproc_call: ignored,
		function_definition: functionDefinition,
		declaration,
		"field_declaration type_definition": declaration,
		"struct_specifier union_specifier enum_specifier": typeSpecifier,
		expression_statement: misreadPrototype,
		linkage_specification(node) {
			const body = field(node, "body");
			return body?.type === "declaration_list" ? blockAround(body) : wrapsLastChild(node);
		},
	},
	references: {
		names: ["identifier", "type_identifier"],
		memberNames: ["field_identifier"],
		self: [],
		hasArrows: true,
		localDeclarations: {
			"declaration parameter_declaration init_declarator pointer_declarator array_declarator": "declarator",
		},
	},
};

const namespace: Rule = (node) => {
	const name = field(node, "name");
	const body = field(node, "body");
	if (!name) return blockAround(body);
	const { names, owner } = splitName(name.text);
	return declareAs("module", names, name.endIndex, { owner, ...insideOf(body) });
};

/** `export` at the start of a line. Group 1 is set for a block: `export {`. */
const EXPORT = /\bexport(?<=^[ \t]*export)\b(?=(\s*\{)|\s+\w)/gm;

export const cpp: Language = {
	...c,
	id: "cpp",
	name: "C++",
	extensions: [
		...[".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp"],
		// Modules
		...[".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp", ".mxx"],
	],
	grammarPackage: "tree-sitter-cpp",
	isSlowToParse: true,
	dialects: {},
	// The grammar has no modules. An `export` block is shown to it as an `if`, and any other `export` as a comment.
	avoidGrammarBugs: (text) =>
		avoidMacroMisreadings(text).replace(EXPORT, (_word, block?: string) => (block ? "if(0) " : "/*  */")),
	rules: {
		...c.rules,
		declaration: (node) => moduleRole(node.text, node.startIndex) ?? declaration(node),
		namespace_definition: namespace,
		if_statement: (node) => blockAround(field(node, "consequence")),
		namespace_alias_definition: (node) => declare("module", [field(node, "name")]),
		class_specifier: typeSpecifier,
		alias_declaration: (node) => declare("type", [field(node, "name")], { value: field(node, "type") }),
		concept_definition: (node) => declare("type", [field(node, "name")], { value: node.lastNamedChild }),
		using_declaration: (node) => importOf(node.lastNamedChild?.text),
		"template_declaration friend_declaration": wrapsLastChild,
		access_specifier: () => ({ role: "block", suffix: ":" }),
	},
	references: {
		...c.references,
		names: ["identifier", "type_identifier", "namespace_identifier"],
		self: ["this"],
		implicitSelf: true,
		localDeclarations: {
			...c.references.localDeclarations,
			"optional_parameter_declaration for_range_loop": "declarator",
			"reference_declarator type_parameter_declaration": "*",
		},
	},
};
