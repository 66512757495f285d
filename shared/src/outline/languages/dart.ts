import type { Node } from "web-tree-sitter";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	block,
	childOfType,
	type Declaration,
	declare,
	field,
	ignored,
	importOf,
	type Language,
	type Role,
	type Rule,
	unquote,
} from "./language.ts";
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
/** Matches the definition of a local function at the start of a line, with or without a type. */
const NAMED_FUNCTION = String.raw`\)${BODY_FOLLOWS}(?<=\n[ \t]+(?:[\w<>?,.() ]{1,100}[\w>?)] )?\b(?!(?:if|for|while|switch|catch)\b)\w+(?:<[\w, ]{1,80}>)?\([^;]{0,300}\))`;
/** Matches a closure that is assigned to a new variable. */
const NAMED_CLOSURE = String.raw`=(?<=\w \w+ =)(?=\s*\([^()]{0,200}\)${BODY_FOLLOWS})`;

const identifiersOf = (node: Node): Node[] => node.namedChildren.filter(({ type }) => type === "identifier");

function variables(list: Node): Role | undefined {
	const parts = list.namedChildren.filter(({ isExtra }) => !isExtra);
	const names = parts.map((part) => (part.type === "identifier" ? part : part.firstNamedChild));
	return declare("variable", names, { value: parts.at(-1)?.namedChild(1) });
}

/** `Cart.none` is a member `none` of `Cart`, and an operator is named as in C++. */
function callable(signature: Node, body?: Declaration["body"]): Role | undefined {
	const { type } = signature;
	if (type === "operator_signature") {
		const mark = signature.children.find(({ type }) => type === "operator")?.nextSibling;
		if (!mark) return undefined;
		return { role: "declaration", kind: "function", names: [`operator${mark.text}`], nameEnd: mark.endIndex, body };
	}
	if (!type.includes("constructor")) return declare("function", [field(signature, "name")], { body });
	const parametersStart = childOfType(signature, "formal_parameter_list")?.startIndex ?? signature.endIndex;
	const name = identifiersOf(signature).findLast(({ startIndex }) => startIndex < parametersStart);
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

const type: Rule = (node) => {
	const body = field(node, "body") ?? childOfType(node, "class_body");
	const [name] = identifiersOf(childOfType(node, "mixin_application_class") ?? node);
	return declare("type", [field(node, "name") ?? name], { body, members: body?.namedChildren });
};

const extension: Rule = (node) => {
	const body = field(node, "body");
	const extended = field(node, "class");
	const inside = { body, members: body?.namedChildren };
	const name = field(node, "name");
	if (name) return declare("type", [name], { ...inside, ownerAlias: extended?.text });
	return declare("impl", [extended], inside);
};

/** A typedef's name stands before the `=`, or in the old form before the parameters. */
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
	braces: {
		lexer,
		opensBody: /(?:\(\)|\bget [\w$]+|=)(?<!\bextension type [^\n]*)[^\n]*[{[]$/,
	},
	definitionPattern: new RegExp(`${NAMED_FUNCTION}|${NAMED_CLOSURE}`, "g"),
	localRules: {
		local_function_declaration(node) {
			const func = childOfType(node, "lambda_expression");
			const signature = func && field(func, "parameters");
			return signature ? callable(signature, field(func, "body")) : undefined;
		},
		initialized_variable_definition: (node) =>
			declare("variable", [field(node, "name")], { value: field(node, "value") }),
	},
	rules: {
		library_name: block,
		part_directive: block,
		part_of_directive: block,
		import_or_export: directive,
		class_definition: type,
		mixin_declaration: type,
		enum_declaration: type,
		extension_type_declaration: type,
		extension_declaration: extension,
		type_alias: typeAlias,
		enum_constant: (node) => declare("variable", [field(node, "name")], { value: childOfType(node, "argument_part") }),
		function_declaration: member,
		method_declaration: member,
		declaration: member,
		function_signature: callable,
		getter_signature: callable,
		setter_signature: callable,
		...Object.fromEntries(LISTS_OF_NAMES.map((list) => [list, variables])),
		script_tag: ignored,
	},
	references: {
		names: ["identifier", "type_identifier", "identifier_dollar_escaped"],
		memberNames: [],
		self: ["this", "super"],
		implicitSelf: true,
		localDeclarations: {
			formal_parameter: "name",
			initialized_variable_definition: "name",
			for_loop_parts: "name",
			catch_parameters: "*",
		},
		labelNames: { function_signature: "name", getter_signature: "name", setter_signature: "name", label: "*" },
	},
};
