import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	block,
	blockAround,
	branchStatements,
	declarationWithBody,
	declarationWithMembers,
	declare,
	field,
	ignored,
	importOf,
	type Language,
	type Rule,
	variable,
} from "./language.ts";

const HTML = /(?:^(?!\uFEFF?<\?)|\?>)[\s\S]*?(?:<\?|$)/;
const COMMENT = /(?:\/\/|#(?!\[))[^\r\n?]*(?:\?(?!>)[^\r\n?]*)*/;
const HEREDOC = /<<<[ \t]*["']?(?<tag>\w+)[\s\S]*?(?:\n[ \t]*\k<tag>\b|$)/;
const SINGLE_QUOTED = /'[^'\\]*(?:\\[\s\S][^'\\]*)*'?/;
const lexer = createLexer([HTML, COMMENT, LITERALS.blockComment, HEREDOC, LITERALS.longString, SINGLE_QUOTED]);

const constants: Rule = (node) => {
	const elements = node.namedChildren.filter(({ type }) => type === "const_element");
	return declare(
		"variable",
		elements.map((each) => each.firstNamedChild),
		{ value: elements.at(-1)?.lastNamedChild },
	);
};

/** A property can be asked for with or without its `$`. */
const properties: Rule = (node) => {
	const elements = node.namedChildren.filter(({ type }) => type === "property_element");
	const names = elements.flatMap((each) => [field(each, "name")?.firstNamedChild, field(each, "name")]);
	const hooks = node.lastNamedChild?.type === "property_hook_list" ? node.lastNamedChild : undefined;
	return declare("variable", names, { body: hooks, value: field(elements.at(-1) ?? node, "default_value") });
};

/** Lists the methods in `return new class {…};`, which is the whole of a Laravel migration. */
const anonymousClass: Rule = (node) => {
	const created = node.firstNamedChild?.firstNamedChild;
	const body = created?.type === "anonymous_class" && field(created, "body");
	return body ? blockAround(body) : undefined;
};

const expression: Rule = (node) => {
	const inner = node.firstNamedChild;
	if (inner && /^(require|include)/.test(inner.type)) return importOf(inner.lastNamedChild?.text);
	if (!inner || field(inner, "function")?.text !== "define") return undefined;
	const [name, value] = field(inner, "arguments")?.namedChildren ?? [];
	return name?.firstNamedChild?.type.endsWith("string")
		? declare("variable", [name], { value: value?.text.includes("\n") ? value : null })
		: undefined;
};

const branch: Rule = (node) => ({
	role: "block",
	body: field(node, "body"),
	suffix: field(node, "alternative") ? " … else" : "",
	members: branchStatements(node, ["else_clause", "else_if_clause"], ["compound_statement", "colon_block"]),
});

export const php: Language = {
	id: "php",
	name: "PHP",
	extensions: [".php", ".phtml"],
	interpreters: /^php/,
	grammarPackage: "tree-sitter-php",
	comments: ["comment"],
	decorators: ["attribute_list"],
	braces: { lexer, opensBody: /\bfunction\b[\s\S]*\{$|=\s*\[$/ },
	snippetPrefix: "<?php ",
	rules: {
		php_tag: ignored,
		declare_statement: ignored,
		namespace_definition: (node) =>
			(field(node, "body") && declarationWithMembers("module")(node)) ?? blockAround(field(node, "body")),
		namespace_use_declaration: (node) => importOf(node.text.replace(/^use\s+|;$/g, "")),
		class_declaration: declarationWithMembers("type"),
		interface_declaration: declarationWithMembers("type"),
		trait_declaration: declarationWithMembers("type"),
		enum_declaration: declarationWithMembers("type"),
		enum_case: variable,
		use_declaration: block,
		function_definition: declarationWithBody("function"),
		method_declaration: declarationWithBody("function"),
		const_declaration: constants,
		property_declaration: properties,
		expression_statement: expression,
		return_statement: anonymousClass,
		if_statement: branch,
	},
	definitionPattern: /\bfunction &?\w|=(?=\s*(?:static )?(?:function|fn)\b)(?<=\$(?:this->)?\w+ *=)/g,
	localRules: {
		assignment_expression(node) {
			const name = field(node, "left");
			return declare(
				"variable",
				name?.type === "member_access_expression" ? [field(name, "name")] : [name?.firstNamedChild, name],
				{ value: field(node, "right") },
			);
		},
	},
	references: {
		names: ["name"],
		memberNames: [],
		self: ["$this", "self", "static", "parent"],
		hasArrows: true,
		hasNoDots: true,
		localDeclarations: {},
		labelNames: { variable_name: "*", function_definition: "name", method_declaration: "name", argument: "name" },
	},
};
