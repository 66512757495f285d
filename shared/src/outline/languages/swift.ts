import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Role, Rule } from "./language.ts";
import { childOfType, childrenOfType, field, type MaybeNode, tokenOf } from "./nodes.ts";
import { block, declare, declareAs, ignored, importOf, insideOf, withMembers, withNames } from "./rules.ts";
import { stringWithCode } from "./string-with-code.ts";
import { originalName, rewriteNewSyntax } from "./swift-rewrites.ts";

const RAW_STRING = /(?<!#)(?<hashes>#{1,9})(?:"""[\s\S]*?(?:"""\k<hashes>|$)|["/][^\n]*?(?:["/]\k<hashes>|(?=\n)|$))/;
const TEXT_BLOCK = /"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*(?:""")?/;
const { lineComment, nestedComment } = LITERALS;
const lexer = createLexer([lineComment, nestedComment, RAW_STRING, TEXT_BLOCK, stringWithCode('"', "\\(")]);

/** The grammar accepts `#if` and similar lines only between statements, and not between members. */
const CONDITION = /#(?<=(?:^|\n)\uFEFF?[ \t]{0,80}#)(?:if|elseif|else|endif|warning|error)\b[^\r\n]*/g;

const type: Rule = (node) => {
	if (field(node, "declaration_kind")?.type !== "extension") return withMembers("type")(node);
	const name = field(node, "name");
	const path = name?.type === "user_type" ? childrenOfType(name, "type_identifier") : [name];
	const owner = path.slice(0, -1).map((each) => each?.text ?? "");
	return declare("impl", path.slice(-1), { owner, ...insideOf(field(node, "body")) });
};

/** An operator's name is a token of the grammar, and `init`, `deinit` and `subscript` are named by their keywords. */
function callable(node: Node, name: MaybeNode): Role | undefined {
	const body = field(node, "body") ?? childOfType(node, "computed_property");
	return name ? declareAs("function", [name.text], name.endIndex, { body }) : undefined;
}

const property: Rule = (node) => {
	const names = node.childrenForFieldName("name").flatMap((pattern) => pattern.descendantsOfType("simple_identifier"));
	const value = node.childrenForFieldName("value").at(-1);
	const body = value ? undefined : (field(node, "computed_value") ?? childOfType(node, "willset_didset_block"));
	return declare("variable", names, { value, body });
};

export const swift: Language = {
	id: "swift",
	name: "Swift",
	extensions: [".swift"],
	interpreters: /^swift$/,
	grammarPackage: "#grammars/tree-sitter-swift",
	comments: ["comment", "multiline_comment"],
	decorators: ["attribute"],
	shownDecorators: /^@(?!discardableResult|inlin|usableFromInline|_|objc|available\((?!\*))/,
	preprocess: (text) => text.replace(CONDITION, blanked),
	rewriteRejectedSyntax: rewriteNewSyntax,
	braces: {
		lexer,
		opensBody:
			/\b(?:func|init|deinit|subscript|var|let)\b(?:(?!\b(?:class|struct|enum|actor|protocol|extension) )[\s\S])*[{[]$/,
		endsAtLineEnd: true,
	},
	definitionPattern:
		/\b(?:func|class|struct|enum|actor) [\w`]|\binit(?<!\.init)[?(<]|=(?<=\b(?:let|var) \w+(?:: [^=\n]{1,200})? =)(?=\s*\{)/g,
	rules: withNames(originalName, {
		import_declaration: (node) => importOf(childOfType(node, "identifier")?.text),
		class_declaration: type,
		protocol_declaration: withMembers("type"),
		"function_declaration protocol_function_declaration": (node) => callable(node, field(node, "name")),
		"init_declaration deinit_declaration subscript_declaration": (node) =>
			callable(node, tokenOf(node, "init", "deinit", "subscript")),
		"property_declaration protocol_property_declaration": property,
		enum_entry: (node) => declare("variable", node.childrenForFieldName("name")),
		typealias_declaration: (node) => declare("type", [field(node, "name")], { value: node.lastNamedChild }),
		associatedtype_declaration: (node) => declare("type", [field(node, "name")]),
		macro_declaration: (node) =>
			declare("function", [childOfType(node, "simple_identifier")], { body: field(node, "definition") }),
		operator_declaration: block,
		precedence_group_declaration: (node) =>
			declare("type", [childOfType(node, "simple_identifier")], { body: tokenOf(node, "{") }),
		shebang_line: ignored,
	}),
	references: {
		names: ["simple_identifier", "type_identifier"],
		self: ["self", "Self", "super"],
		implicitSelf: true,
		localDeclarations: {
			"parameter lambda_parameter": "name",
			"type_parameter pattern": "*",
			"if_statement guard_statement": "bound_identifier",
		},
		labelNames: { function_declaration: "name", parameter: "external_name", value_argument_label: "*" },
	},
};
