import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	block,
	childOfType,
	declarationWithBody,
	declare,
	field,
	group,
	type Language,
	type Rule,
	unquote,
	variable,
} from "./language.ts";

const RAW_STRING = /`[^`]*`?/;
const { lineComment, blockComment, string, character } = LITERALS;
const lexer = createLexer([lineComment, blockComment, string, character, RAW_STRING]);

const method: Rule = (node) => {
	const receiver = field(node, "receiver")?.descendantsOfType("type_identifier")[0];
	return declare("function", [field(node, "name")], { owner: receiver && [receiver.text], body: field(node, "body") });
};

const typeSpec: Rule = (node) => {
	const type = field(node, "type");
	const list = type?.type === "interface_type" ? type : type && childOfType(type, "field_declaration_list");
	const body = list?.children.find((child) => child.type === "{");
	return declare("type", [field(node, "name")], { body, members: list?.namedChildren });
};

const structField: Rule = (node) =>
	variable(node) ?? declare("variable", [node.descendantsOfType("type_identifier")[0]]);

const varSpec: Rule = (node) => {
	const value = field(node, "value")?.firstNamedChild;
	if (value?.type !== "func_literal") return variable(node);
	return declare("function", [field(node, "name")], { body: field(value, "body") });
};

/** `handle := func() {…}` */
const localFunction: Rule = (node) => {
	const name = field(node, "left")?.firstNamedChild;
	const value = field(node, "right")?.firstNamedChild;
	if (value?.type !== "func_literal") return undefined;
	return declare("function", [name && (field(name, "field") ?? name)], { body: field(value, "body") });
};

/** `Run: func() {…}` in a struct's literal. */
const fieldFunction: Rule = (node) => {
	const name = node.firstNamedChild;
	const value = node.lastNamedChild?.firstNamedChild;
	return value?.type === "func_literal" ? declare("function", [name], { body: field(value, "body") }) : undefined;
};

/** `[T any]` in `func (r R) Name[T any](`. */
const METHOD_TYPE_PARAMETERS = /\[(?<=^func \([^()]*\) \w+\[)(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/gm;

export const go: Language = {
	id: "go",
	name: "Go",
	extensions: [".go"],
	grammarPackage: "tree-sitter-go",
	comments: ["comment"],
	decorators: [],
	// The grammar lacks `new` of a value, and a method's own type parameters.
	rewriteRejectedSyntax: (text) => text.replace(/\bnew(?=\()/g, "___").replace(METHOD_TYPE_PARAMETERS, blanked),
	braces: {
		lexer,
		opensBody: /\{$(?<!\b(?:struct|interface)\s*\{)/,
		endsAtLineEnd: true,
	},
	rules: {
		package_clause: block,
		import_declaration: (node) => ({
			role: "imports",
			modules: node.descendantsOfType("import_spec").map((spec) => unquote(field(spec, "path")?.text ?? "")),
		}),
		function_declaration: declarationWithBody("function"),
		method_declaration: method,
		type_declaration: group,
		const_declaration: group,
		var_declaration: (node) => group(childOfType(node, "var_spec_list") ?? node),
		type_spec: typeSpec,
		type_alias: typeSpec,
		const_spec: variable,
		var_spec: varSpec,
		field_declaration: structField,
		method_elem: declarationWithBody("function"),
		type_elem: block,
	},
	definitionPattern: /[=:](?= *func ?\()/g,
	localRules: {
		short_var_declaration: localFunction,
		assignment_statement: localFunction,
		keyed_element: fieldFunction,
	},
	references: {
		names: ["identifier", "type_identifier"],
		memberNames: ["field_identifier"],
		self: [],
		localDeclarations: {
			parameter_declaration: "name",
			variadic_parameter_declaration: "name",
			type_parameter_declaration: "name",
			var_spec: "name",
			const_spec: "name",
			short_var_declaration: "left/*",
			range_clause: "left/*",
		},
	},
};
