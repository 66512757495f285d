import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Role, Rule } from "./language.ts";
import { childOfType, field, type MaybeNode, tokenOf } from "./nodes.ts";
import { block, declare, group, unquote, variable, withBody } from "./rules.ts";

const RAW_STRING = /`[^`]*`?/;
const { lineComment, blockComment, string, character } = LITERALS;
const lexer = createLexer([lineComment, blockComment, string, character, RAW_STRING]);

const method: Rule = (node) => {
	const receiver = field(node, "receiver")?.descendantsOfType("type_identifier")[0];
	return declare("function", [field(node, "name")], { owner: receiver && [receiver.text], body: field(node, "body") });
};

const typeSpec: Rule = (node) => {
	const type = field(node, "type");
	const list = type?.type === "interface_type" ? type : childOfType(type, "field_declaration_list");
	return declare("type", [field(node, "name")], { body: tokenOf(list, "{"), members: list?.namedChildren });
};

/** An embedded field, such as `io.Reader`, is named after its type. */
const structField: Rule = (node) =>
	variable(node) ?? declare("variable", [node.descendantsOfType("type_identifier")[0]]);

/** Declares a function under `name`, if the first of the `values` is a function literal. */
function namedLiteral(name: MaybeNode, values: MaybeNode): Role | undefined {
	const value = values?.firstNamedChild;
	return value?.type === "func_literal" ? declare("function", [name], { body: field(value, "body") }) : undefined;
}

/** `handle := func() {…}` */
const localFunction: Rule = (node) => {
	const name = field(node, "left")?.firstNamedChild;
	return namedLiteral(field(name, "field") ?? name, field(node, "right"));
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
	// The grammar rejects `new(1)`, which takes a value, and a method's own type parameters.
	rewriteRejectedSyntax: (text) => text.replace(/\bnew(?=\()/g, "___").replace(METHOD_TYPE_PARAMETERS, blanked),
	braces: { lexer, opensBody: /\{$(?<!\b(?:struct|interface)\s*\{)/, endsAtLineEnd: true },
	rules: {
		"package_clause type_elem": block,
		import_declaration: (node) => ({
			role: "imports",
			modules: node.descendantsOfType("import_spec").map((spec) => unquote(field(spec, "path")?.text ?? "")),
		}),
		"function_declaration method_elem": withBody("function"),
		method_declaration: method,
		"type_declaration const_declaration": group,
		var_declaration: (node) => group(childOfType(node, "var_spec_list") ?? node),
		"type_spec type_alias": typeSpec,
		const_spec: variable,
		var_spec: (node) => namedLiteral(field(node, "name"), field(node, "value")) ?? variable(node),
		field_declaration: structField,
	},
	definitionPattern: /[=:](?= *func ?\()/g,
	localRules: {
		"short_var_declaration assignment_statement": localFunction,
		// `Run: func() {…}` in a struct's literal.
		keyed_element: (node) => namedLiteral(node.firstNamedChild, node.lastNamedChild),
	},
	references: {
		names: ["identifier", "type_identifier"],
		memberNames: ["field_identifier"],
		self: [],
		localDeclarations: {
			"parameter_declaration variadic_parameter_declaration type_parameter_declaration var_spec const_spec": "name",
			"short_var_declaration range_clause": "left/*",
		},
	},
};
