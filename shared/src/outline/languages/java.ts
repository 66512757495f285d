import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Rule } from "./language.ts";
import { field } from "./nodes.ts";
import { block, declare, group, importOf, insideOf, variable, withBody, withMembers } from "./rules.ts";
import { TYPE_WITH_NAME, TYPED_FUNCTION } from "./typed-definitions.ts";

const TEXT_BLOCK = /"""(?:\\[\s\S]|[\s\S])*?(?:"""|$)/;
const { lineComment, blockComment, string, character } = LITERALS;
const lexer = createLexer([lineComment, blockComment, TEXT_BLOCK, string, character]);

const fields: Rule = (node) => {
	const declarators = node.childrenForFieldName("declarator");
	const last = declarators.at(-1);
	// Names that share a line share an entry.
	if (last?.startPosition.row !== declarators[0]?.startPosition.row) return { role: "group", parts: declarators };
	const names = declarators.map((declarator) => field(declarator, "name"));
	return declare("variable", names, { value: field(last, "value") });
};

const enumConstant: Rule = (node) => {
	const body = field(node, "body");
	const details = body ? insideOf(body) : { value: field(node, "arguments") };
	return declare("variable", [field(node, "name")], details);
};

export const java: Language = {
	id: "java",
	name: "Java",
	extensions: [".java"],
	grammarPackage: "tree-sitter-java",
	comments: ["line_comment", "block_comment"],
	decorators: ["annotation", "marker_annotation"],
	shownDecorators: /^@(Deprecated|\w*Test|\w*Mapping|Path)\b/,
	braces: { lexer, opensBody: /(?:\(\)(?:\s*throws [^(]*)?|\bstatic|=|\])\s*\{$/ },
	// The grammar lacks `import module`.
	rewriteRejectedSyntax: (text) => text.replaceAll("import module ", "import static "),
	rules: {
		package_declaration: block,
		import_declaration: (node) => importOf(node.text.replace(/^import\s+(static\s+)?|;$/g, "")),
		"class_declaration interface_declaration enum_declaration record_declaration": withMembers("type"),
		annotation_type_declaration: withMembers("type"),
		module_declaration: withBody("module"),
		enum_body_declarations: group,
		enum_constant: enumConstant,
		"method_declaration constructor_declaration compact_constructor_declaration": withBody("function"),
		annotation_type_element_declaration: withBody("function"),
		"field_declaration constant_declaration": fields,
		variable_declarator: variable,
	},
	definitionPattern: new RegExp(
		String.raw`${TYPED_FUNCTION}|${TYPE_WITH_NAME}|=(?=\s*(?:\w+|\([^()]{0,200}\))\s*->)`,
		"g",
	),
	localRules: { local_variable_declaration: fields },
	references: {
		names: ["identifier", "type_identifier"],
		self: ["this", "super"],
		implicitSelf: true,
		localDeclarations: {
			"variable_declarator formal_parameter catch_formal_parameter enhanced_for_statement resource": "name",
			lambda_expression: "parameters",
			inferred_parameters: "*",
		},
		labelNames: { method_declaration: "name", constructor_declaration: "name", element_value_pair: "key" },
	},
};
