import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	block,
	declarationWithBody,
	declarationWithMembers,
	declare,
	field,
	group,
	importOf,
	type Language,
	type Rule,
	variable,
} from "./language.ts";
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
	return declare("variable", names, { value: last && field(last, "value") });
};

const enumConstant: Rule = (node) => {
	const body = field(node, "body");
	const details = body ? { body, members: body.namedChildren } : { value: field(node, "arguments") };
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
	braces: {
		lexer,
		opensBody: /(?:\(\)(?:\s*throws [^(]*)?|\bstatic|=|\])\s*\{$/,
	},
	// The grammar lacks `import module`.
	rewriteRejectedSyntax: (text) => text.replaceAll("import module ", "import static "),
	rules: {
		package_declaration: block,
		import_declaration: (node) => importOf(node.text.replace(/^import\s+(static\s+)?|;$/g, "")),
		class_declaration: declarationWithMembers("type"),
		interface_declaration: declarationWithMembers("type"),
		enum_declaration: declarationWithMembers("type"),
		record_declaration: declarationWithMembers("type"),
		annotation_type_declaration: declarationWithMembers("type"),
		module_declaration: declarationWithBody("module"),
		enum_body_declarations: group,
		enum_constant: enumConstant,
		method_declaration: declarationWithBody("function"),
		constructor_declaration: declarationWithBody("function"),
		compact_constructor_declaration: declarationWithBody("function"),
		annotation_type_element_declaration: declarationWithBody("function"),
		field_declaration: fields,
		constant_declaration: fields,
		variable_declarator: variable,
	},
	definitionPattern: new RegExp(
		String.raw`${TYPED_FUNCTION}|${TYPE_WITH_NAME}|=(?=\s*(?:\w+|\([^()]{0,200}\))\s*->)`,
		"g",
	),
	localRules: { local_variable_declaration: fields },
	references: {
		names: ["identifier", "type_identifier"],
		memberNames: [],
		self: ["this", "super"],
		implicitSelf: true,
		localDeclarations: {
			variable_declarator: "name",
			formal_parameter: "name",
			catch_formal_parameter: "name",
			enhanced_for_statement: "name",
			resource: "name",
			lambda_expression: "parameters",
			inferred_parameters: "*",
		},
		labelNames: { method_declaration: "name", constructor_declaration: "name", element_value_pair: "key" },
	},
};
