import type { Node } from "web-tree-sitter";
import type { Language, Rule } from "./language.ts";
import { childOfType, field } from "./nodes.ts";
import { branchBlock, branchStatements, declare, ignored, importOf, withBody, wrapperOf } from "./rules.ts";

const CLAUSES = ["elif_clause", "else_clause", "except_clause", "finally_clause"];
const UNPACKING = ["pattern_list", "tuple_pattern", "list_pattern"];
/** The grammar rejects defaults among type parameters, as in `def f[T = int]`. */
const TYPE_PARAMETERS = /\[(?<=\b(?:def|class|type) \w+\[)(?:[^[\]]|\[[^[\]]*\])*\]/g;
/** Python 2 allowed `True=True`. */
const CONSTANT_AS_PARAMETER = /\b(True|False)(?==\1\b)/g;

const moduleName = (node: Node): string => (field(node, "name") ?? node).text;

const expression: Rule = (node) => {
	const inner = node.firstNamedChild;
	if (inner?.type === "string") return { role: "comment" };
	const targets: Node[] = [];
	let value = inner;
	for (; value?.type === "assignment"; value = field(value, "right"))
		targets.push(...value.childrenForFieldName("left"));
	const names = targets
		.flatMap((target) => (UNPACKING.includes(target.type) ? target.namedChildren : target))
		.filter(({ type }) => type === "identifier");
	return declare("variable", names, { value });
};

/** The grammar puts the comments above the first member outside the body node, and `branchStatements` includes them. */
const classDefinition: Rule = (node) =>
	declare("type", [field(node, "name")], { body: field(node, "body"), members: branchStatements(node, [], ["block"]) });

const branch: Rule = (node) => {
	// Variables under `with` or `if __name__ == "__main__"` are temporary values, not the module's constants.
	const isScriptCode = node.type === "with_statement" || field(node, "condition")?.text.includes("__main__");
	const members = branchStatements(node, CLAUSES, ["block"]);
	return branchBlock(node, childOfType(node, "block"), members, isScriptCode ? "definitions" : "all");
};

/** `def f` or `class A` at the start of a line. The keyword comes first in the pattern, since that is faster to find. */
const DEF_OR_CLASS = /(?:def|class)(?<=(?:^|\n)[ \t]*(?:async +)?(?:def|class)) +\S/;
/** The `=` of an indented `f = lambda`. A line that ends in a comma is taken for a keyword argument. */
const ASSIGNED_LAMBDA = /=(?= *lambda\b)(?<=\n[ \t]+\w+(?:: [^=\n]{1,200})? *=)(?![^\n]*,\r?\n)/;

export const python: Language = {
	id: "python",
	name: "Python",
	extensions: [".py", ".pyi", ".pyw"],
	interpreters: /^(python|pypy)/,
	indentation: true,
	definitionPattern: new RegExp(`${DEF_OR_CLASS.source}|${ASSIGNED_LAMBDA.source}`, "g"),
	grammarPackage: "tree-sitter-python",
	comments: ["comment"],
	decorators: ["decorator"],
	rewriteRejectedSyntax: (text) =>
		text
			// `[T = int]` becomes `[T | int]`, which parses and has the same length.
			.replace(TYPE_PARAMETERS, (list) => list.replaceAll("=", "|"))
			.replace(CONSTANT_AS_PARAMETER, (word) => word.toLowerCase()),
	rules: {
		import_statement: (node) => ({ role: "imports", modules: node.childrenForFieldName("name").map(moduleName) }),
		import_from_statement: (node) => importOf(field(node, "module_name")?.text),
		future_import_statement: () => importOf("__future__"),
		decorated_definition: (node) => wrapperOf(field(node, "definition")),
		function_definition: withBody("function"),
		class_definition: classDefinition,
		type_alias_statement: (node) => declare("type", [field(node, "left")?.descendantsOfType("identifier")[0]]),
		expression_statement: expression,
		"if_statement try_statement with_statement": branch,
		pass_statement: ignored,
	},
	references: {
		names: ["identifier"],
		self: ["self", "cls", "super()"],
		localDeclarations: {
			"function_definition default_parameter typed_default_parameter named_expression": "name",
			"parameters lambda_parameters typed_parameter list_splat_pattern dictionary_splat_pattern pattern_list": "*",
			"assignment for_statement for_in_clause": "left",
			"tuple_pattern as_pattern_target": "*",
		},
		labelNames: { keyword_argument: "name" },
		nonLocalDeclarations: { global_statement: "*" },
	},
};
