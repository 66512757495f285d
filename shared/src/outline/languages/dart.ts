import type { Node } from "web-tree-sitter";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Declaration, Language, Role, Rule } from "./language.ts";
import { childOfType, childrenOf, childrenOfType, field, tokenOf } from "./nodes.ts";
import { block, declare, declareAs, ignored, importOf, insideOf, unquote, variable } from "./rules.ts";
import { stringWithCode } from "./string-with-code.ts";

const RAW_STRING = /\br(?:'''[\s\S]*?(?:'''|$)|"""[\s\S]*?(?:"""|$)|'[^'\n]*'?|"[^"\n]*"?)/;
const textBlock = (quote: string) =>
	new RegExp(String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[\s\S]|${quote}(?!${quote}{2}))[^${quote}\\]*)*${quote}{0,3}`);
const lexer = createLexer([
	...[LITERALS.lineComment, LITERALS.nestedComment, RAW_STRING],
	...[textBlock("'"), textBlock('"'), stringWithCode("'", "${"), stringWithCode('"', "${")],
]);

/** A top-level variable has no node of its own. Nodes of these types stand directly before the list of its names. */
const BEFORE_NAMES = new Set([
	...["const_builtin", "final_builtin", "inferred_type", "late", "external", ".", "?"],
	...["type_identifier", "type_arguments", "function_type", "record_type", "void_type", "nullable_type"],
]);
const LISTS_OF_NAMES = ["static_final_declaration_list", "initialized_identifier_list", "identifier_list"];

const BODY_FOLLOWS = String.raw`(?= (?:a?sync\*? )?(?:\{|=>))`;
/** The `)` of a local function that starts a line, with or without a type: `int add(a, b) {`, `add(a, b) =>`. */
const NAMED_FUNCTION = String.raw`\)${BODY_FOLLOWS}(?<=\n[ \t]+(?:[\w<>?,.() ]{1,100}[\w>?)] )?\b(?!(?:if|for|while|switch|catch)\b)\w+(?:<[\w, ]{1,80}>)?\([^;]{0,300}\))`;
/** The `=` of a closure that is assigned to a new variable: `final add = (a, b) =>`. */
const NAMED_CLOSURE = String.raw`=(?<=\w \w+ =)(?=\s*\([^()]{0,200}\)${BODY_FOLLOWS})`;

function variables(list: Node): Role | undefined {
	const parts = childrenOf(list);
	const names = parts.map((part) => (part.type === "identifier" ? part : part.firstNamedChild));
	return declare("variable", names, { value: parts.at(-1)?.namedChild(1) });
}

/** The constructor `Cart.none()` is named `none`, and `operator +` is named `operator+`. */
function callable(signature: Node, body?: Declaration["body"]): Role | undefined {
	const { type } = signature;
	if (type === "operator_signature") {
		const operator = tokenOf(signature, "operator")?.nextSibling;
		return operator ? declareAs("function", [`operator${operator.text}`], operator.endIndex, { body }) : undefined;
	}
	if (!type.includes("constructor")) return declare("function", [field(signature, "name")], { body });
	const parametersStart = childOfType(signature, "formal_parameter_list")?.startIndex ?? signature.endIndex;
	const name = childrenOfType(signature, "identifier").findLast(({ startIndex }) => startIndex < parametersStart);
	return declare("function", [name], { body });
}

/** A member or a function, with or without a body. A constructor's initializers count as its body. */
const member: Rule = (node) => {
	const head = field(node, "signature") ?? node;
	const parts = head === node || head.type === "method_signature" ? head.namedChildren : [head];
	const list = parts.find(({ type }) => LISTS_OF_NAMES.includes(type));
	if (list) return variables(list);
	const signature = parts.find(({ type }) => type.endsWith("_signature"));
	const initializers = parts.find(({ type }) => type === "initializers" || type === "redirection");
	return signature && callable(signature, initializers ?? field(node, "body"));
};

const typeDeclaration: Rule = (node) => {
	const body = field(node, "body") ?? childOfType(node, "class_body");
	const name = childOfType(childOfType(node, "mixin_application_class") ?? node, "identifier");
	return declare("type", [field(node, "name") ?? name], insideOf(body));
};

const extension: Rule = (node) => {
	const extended = field(node, "class");
	const inside = insideOf(field(node, "body"));
	const name = field(node, "name");
	if (name) return declare("type", [name], { ...inside, ownerAlias: extended?.text });
	return declare("impl", [extended], inside);
};

/** `typedef Name = …`, or the old form `typedef void Name(int a)`. */
const typeAlias: Rule = (node) => {
	const { children } = node;
	const end = children.findIndex(({ type }) => type === "=" || type === "formal_parameter_list");
	const name = children.slice(0, end).findLast(({ type }) => type === "type_identifier");
	return declare("type", [name], { value: children[end]?.type === "=" ? node.lastNamedChild : undefined });
};

const directive: Rule = (node) =>
	node.firstNamedChild?.type === "library_import"
		? importOf(unquote(node.descendantsOfType("uri")[0]?.text ?? ""))
		: { role: "block" };

export const dart: Language = {
	id: "dart",
	name: "Dart",
	extensions: [".dart"],
	interpreters: /^dart$/,
	grammarPackage: "tree-sitter-dart-orchard",
	grammarName: "dart_orchard",
	comments: ["comment", "documentation_comment"],
	decorators: ["annotation"],
	belongsToNext: (_node, type) => BEFORE_NAMES.has(type),
	shownDecorators: /^@([Dd]eprecated|visibleForTesting|protected|freezed|riverpod)\b/,
	braces: { lexer, opensBody: /(?:\(\)|\bget [\w$]+|=)(?<!\bextension type [^\n]*)[^\n]*[{[]$/ },
	definitionPattern: new RegExp(`${NAMED_FUNCTION}|${NAMED_CLOSURE}`, "g"),
	localRules: {
		local_function_declaration(node) {
			const func = childOfType(node, "lambda_expression");
			const signature = field(func, "parameters");
			return signature ? callable(signature, field(func, "body")) : undefined;
		},
		initialized_variable_definition: variable,
	},
	rules: {
		"library_name part_directive part_of_directive": block,
		import_or_export: directive,
		"class_definition mixin_declaration enum_declaration extension_type_declaration": typeDeclaration,
		extension_declaration: extension,
		type_alias: typeAlias,
		enum_constant: (node) => declare("variable", [field(node, "name")], { value: childOfType(node, "argument_part") }),
		"function_declaration method_declaration declaration": member,
		"function_signature getter_signature setter_signature": callable,
		[LISTS_OF_NAMES.join(" ")]: variables,
		script_tag: ignored,
	},
	references: {
		names: ["identifier", "type_identifier", "identifier_dollar_escaped"],
		self: ["this", "super"],
		implicitSelf: true,
		localDeclarations: {
			"formal_parameter initialized_variable_definition for_loop_parts": "name",
			catch_parameters: "*",
		},
		labelNames: { function_signature: "name", getter_signature: "name", setter_signature: "name", label: "*" },
	},
};
