import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	block,
	blockAround,
	childOfType,
	declarationWithBody,
	declarationWithMembers,
	declare,
	field,
	importOf,
	type Language,
	type Rule,
	variable,
	wrapperOf,
} from "./language.ts";
import { withoutConditionals } from "./preprocessor.ts";
import { TYPED_FUNCTION } from "./typed-definitions.ts";

const VERBATIM_STRING = /"(?<=@\$?")[^"]*(?:""[^"]*)*"?/;
const { lineComment, blockComment, textBlock, string, character, directive } = LITERALS;
const lexer = createLexer([lineComment, blockComment, VERBATIM_STRING, textBlock, string, character, directive]);

const fields: Rule = (node) => {
	const declarators =
		childOfType(node, "variable_declaration")?.namedChildren.filter(({ type }) => type === "variable_declarator") ?? [];
	const value = declarators.at(-1)?.children.find(({ type }) => type === "=")?.nextSibling;
	return declare(
		"variable",
		declarators.map((each) => field(each, "name")),
		{ value },
	);
};

/** `{ get; set; }` is shown, and accessors with code are not. */
function accessorsOf(node: Node) {
	const accessors = field(node, "accessors");
	const value = field(node, "value");
	const isPlain = accessors && /^\{[\w ;]*\}$/.test(accessors.text);
	return isPlain ? { value } : { body: accessors ?? value };
}

const property: Rule = (node) => declare("variable", [field(node, "name")], accessorsOf(node));

/** An operator, indexer or finalizer is named by its text up to its parameters. */
const namedByOwnText =
	(start: string): Rule =>
	(node) => {
		const first = node.children.find(({ type }) => type === start);
		const parameters = field(node, "parameters");
		if (!first || !parameters) return undefined;
		const name = node.text.slice(first.startIndex - node.startIndex, parameters.startIndex - node.startIndex).trim();
		const body = field(node, "body") ?? accessorsOf(node).body;
		return {
			role: "declaration",
			kind: "function",
			names: [name.replace(/\s+(?=\W)/g, "")],
			nameEnd: parameters.startIndex,
			body,
		};
	};

/**
 * The head of an `extension` block. The grammar takes it for a constructor, so it is rewritten as a class named `_`.
 */
const EXTENSION = /\bextension(?<=^[ \t]*extension)(?=[<(])[^{};=]{2,500}(?=\{)/gm;
const NO_NAME = "class _";
/** The `#!` and `#:` lines of a single-file program. */
const FILE_DIRECTIVE = /^#[:!].*/gm;

/** An extension's members are called through the class around it. */
const classDeclaration: Rule = (node) => {
	if (field(node, "name")?.text !== "_") return declarationWithMembers("type")(node);
	return blockAround(field(node, "body"));
};

export const csharp: Language = {
	id: "csharp",
	name: "C#",
	extensions: [".cs", ".csx"],
	grammarPackage: "tree-sitter-c-sharp",
	grammarName: "c_sharp",
	comments: ["comment"],
	decorators: ["attribute_list"],
	shownDecorators: /^\[(Obsolete|Fact|Theory|Test|Http|Route)/,
	braces: { lexer, opensBody: /^(?![\s\S]*\b(?:class|struct|interface|enum|namespace|record)\s+\w)[\s\S]*\{$/ },
	avoidGrammarBugs: (text) =>
		text.replace(EXTENSION, (head) => NO_NAME + blanked(head.slice(NO_NAME.length))).replace(FILE_DIRECTIVE, blanked),
	preprocess: (text) => withoutConditionals(text, lexer),
	rules: {
		using_directive: (node) => importOf(node.lastNamedChild?.text),
		namespace_declaration: declarationWithMembers("module"),
		file_scoped_namespace_declaration: block,
		class_declaration: classDeclaration,
		struct_declaration: declarationWithMembers("type"),
		interface_declaration: declarationWithMembers("type"),
		enum_declaration: declarationWithMembers("type"),
		record_declaration: declarationWithMembers("type"),
		delegate_declaration: declarationWithBody("type"),
		enum_member_declaration: variable,
		method_declaration: declarationWithBody("function"),
		constructor_declaration: declarationWithBody("function"),
		destructor_declaration: namedByOwnText("~"),
		operator_declaration: namedByOwnText("operator"),
		conversion_operator_declaration: namedByOwnText("operator"),
		indexer_declaration: namedByOwnText("this"),
		property_declaration: property,
		event_declaration: property,
		field_declaration: fields,
		event_field_declaration: fields,
		global_statement: (node) => wrapperOf(node.firstNamedChild),
		local_function_statement: declarationWithBody("function"),
	},
	definitionPattern: new RegExp(
		String.raw`${TYPED_FUNCTION}|=(?=\s*(?:(?:async|static) )*(?:(?:\w+|\([^()]{0,200}\))\s*=>|delegate\b))`,
		"g",
	),
	localRules: { local_declaration_statement: fields },
	references: {
		names: ["identifier"],
		memberNames: [],
		self: ["this", "base"],
		implicitSelf: true,
		localDeclarations: {
			variable_declarator: "name",
			parameter: "name",
			foreach_statement: "left",
			catch_declaration: "name",
			declaration_pattern: "name",
			declaration_expression: "name",
			lambda_expression: "parameters",
			type_parameter: "name",
		},
		labelNames: { method_declaration: "name", constructor_declaration: "name", argument: "name" },
	},
};
