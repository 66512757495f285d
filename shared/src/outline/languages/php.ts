import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Rule } from "./language.ts";
import { childrenOfType, field } from "./nodes.ts";
import {
	block,
	blockAround,
	branchBlock,
	branchStatements,
	declare,
	ignored,
	importOf,
	variable,
	withBody,
	withMembers,
} from "./rules.ts";

const HTML = /(?:^(?!\uFEFF?<\?)|\?>)[\s\S]*?(?:<\?|$)/;
const COMMENT = /(?:\/\/|#(?!\[))[^\r\n?]*(?:\?(?!>)[^\r\n?]*)*/;
const HEREDOC = /<<<[ \t]*["']?(?<tag>\w+)[\s\S]*?(?:\n[ \t]*\k<tag>\b|$)/;
const SINGLE_QUOTED = /'[^'\\]*(?:\\[\s\S][^'\\]*)*'?/;
const lexer = createLexer([HTML, COMMENT, LITERALS.blockComment, HEREDOC, LITERALS.longString, SINGLE_QUOTED]);

const constants: Rule = (node) => {
	const elements = childrenOfType(node, "const_element");
	const names = elements.map((each) => each.firstNamedChild);
	return declare("variable", names, { value: elements.at(-1)?.lastNamedChild });
};

/** A property can be asked for with or without its `$`. */
const properties: Rule = (node) => {
	const elements = childrenOfType(node, "property_element");
	const names = elements.flatMap((each) => [field(each, "name")?.firstNamedChild, field(each, "name")]);
	const hooks = node.lastNamedChild?.type === "property_hook_list" ? node.lastNamedChild : undefined;
	return declare("variable", names, { body: hooks, value: field(elements.at(-1), "default_value") });
};

/** Lists the methods in `return new class {…};`, which is the whole of a Laravel migration. */
const anonymousClass: Rule = (node) => {
	const created = node.firstNamedChild?.firstNamedChild;
	const body = created?.type === "anonymous_class" && field(created, "body");
	return body ? blockAround(body) : undefined;
};

const includeOrDefine: Rule = (node) => {
	const inner = node.firstNamedChild;
	if (inner && /^(require|include)/.test(inner.type)) return importOf(inner.lastNamedChild?.text);
	if (!inner || field(inner, "function")?.text !== "define") return undefined;
	const [name, value] = field(inner, "arguments")?.namedChildren ?? [];
	return name?.firstNamedChild?.type.endsWith("string")
		? declare("variable", [name], { value: value?.text.includes("\n") ? value : null })
		: undefined;
};

const branch: Rule = (node) => {
	const members = branchStatements(node, ["else_clause", "else_if_clause"], ["compound_statement", "colon_block"]);
	return branchBlock(node, field(node, "body"), members);
};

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
		"php_tag declare_statement": ignored,
		namespace_definition: (node) =>
			(field(node, "body") && withMembers("module")(node)) ?? blockAround(field(node, "body")),
		namespace_use_declaration: (node) => importOf(node.text.replace(/^use\s+|;$/g, "")),
		"class_declaration interface_declaration trait_declaration enum_declaration": withMembers("type"),
		enum_case: variable,
		use_declaration: block,
		"function_definition method_declaration": withBody("function"),
		const_declaration: constants,
		property_declaration: properties,
		expression_statement: includeOrDefine,
		return_statement: anonymousClass,
		if_statement: branch,
	},
	definitionPattern: /\bfunction &?\w|=(?=\s*(?:static )?(?:function|fn)\b)(?<=\$(?:this->)?\w+ *=)/g,
	localRules: {
		assignment_expression(node) {
			const name = field(node, "left");
			const names = name?.type === "member_access_expression" ? [field(name, "name")] : [name?.firstNamedChild, name];
			return declare("variable", names, { value: field(node, "right") });
		},
	},
	references: {
		names: ["name"],
		self: ["$this", "self", "static", "parent"],
		hasArrows: true,
		hasNoDots: true,
		labelNames: { variable_name: "*", function_definition: "name", method_declaration: "name", argument: "name" },
	},
};
