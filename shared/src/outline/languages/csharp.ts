import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Rule } from "./language.ts";
import { childOfType, childrenOfType, field, tokenOf } from "./nodes.ts";
import { withoutConditionals } from "./preprocessor.ts";
import {
	block,
	blockAround,
	declare,
	declareAs,
	importOf,
	variable,
	withBody,
	withMembers,
	wrapperOf,
} from "./rules.ts";
import { TYPED_FUNCTION } from "./typed-definitions.ts";

const VERBATIM_STRING = /"(?<=@\$?")[^"]*(?:""[^"]*)*"?/;
const { lineComment, blockComment, textBlock, string, character, directive } = LITERALS;
const lexer = createLexer([lineComment, blockComment, VERBATIM_STRING, textBlock, string, character, directive]);

const fields: Rule = (node) => {
	const declarators = childrenOfType(childOfType(node, "variable_declaration"), "variable_declarator");
	const names = declarators.map((each) => field(each, "name"));
	return declare("variable", names, { value: tokenOf(declarators.at(-1), "=")?.nextSibling });
};

/** `{ get; set; }` is shown, and accessors with code are not. */
function accessorsOf(node: Node) {
	const accessors = field(node, "accessors");
	const value = field(node, "value");
	const isPlain = accessors && /^\{[\w ;]*\}$/.test(accessors.text);
	return isPlain ? { value } : { body: accessors ?? value };
}

const property: Rule = (node) => declare("variable", [field(node, "name")], accessorsOf(node));

/** An operator, indexer or finalizer is named by its text from the token `start` on: `operator+`, `this`, `~Cart`. */
const namedByOwnText =
	(start: string): Rule =>
	(node) => {
		const first = tokenOf(node, start);
		const parameters = field(node, "parameters");
		if (!first || !parameters) return undefined;
		const name = node.text.slice(first.startIndex - node.startIndex, parameters.startIndex - node.startIndex).trim();
		const body = field(node, "body") ?? accessorsOf(node).body;
		return declareAs("function", [name.replace(/\s+(?=\W)/g, "")], parameters.startIndex, { body });
	};

/** The grammar takes the head of an `extension` block for a constructor, so the head is rewritten as `class _`. */
const EXTENSION = /\bextension(?<=^[ \t]*extension)(?=[<(])[^{};=]{2,500}(?=\{)/gm;
const DUMMY_CLASS = "class _";
/** The `#!` and `#:` lines of a single-file program. */
const FILE_DIRECTIVE = /^#[:!].*/gm;

/** The class `_` is a rewritten `EXTENSION`. Its members are called through the class around it, so it adds no name. */
const classDeclaration: Rule = (node) =>
	field(node, "name")?.text === "_" ? blockAround(field(node, "body")) : withMembers("type")(node);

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
		text
			.replace(EXTENSION, (head) => DUMMY_CLASS + blanked(head.slice(DUMMY_CLASS.length)))
			.replace(FILE_DIRECTIVE, blanked),
	preprocess: (text) => withoutConditionals(text, lexer),
	rules: {
		using_directive: (node) => importOf(node.lastNamedChild?.text),
		namespace_declaration: withMembers("module"),
		file_scoped_namespace_declaration: block,
		class_declaration: classDeclaration,
		"struct_declaration interface_declaration enum_declaration record_declaration": withMembers("type"),
		delegate_declaration: withBody("type"),
		enum_member_declaration: variable,
		"method_declaration constructor_declaration local_function_statement": withBody("function"),
		destructor_declaration: namedByOwnText("~"),
		"operator_declaration conversion_operator_declaration": namedByOwnText("operator"),
		indexer_declaration: namedByOwnText("this"),
		"property_declaration event_declaration": property,
		"field_declaration event_field_declaration": fields,
		global_statement: (node) => wrapperOf(node.firstNamedChild),
	},
	definitionPattern: new RegExp(
		String.raw`${TYPED_FUNCTION}|=(?=\s*(?:(?:async|static) )*(?:(?:\w+|\([^()]{0,200}\))\s*=>|delegate\b))`,
		"g",
	),
	localRules: { local_declaration_statement: fields },
	references: {
		names: ["identifier"],
		self: ["this", "base"],
		implicitSelf: true,
		localDeclarations: {
			"variable_declarator parameter catch_declaration declaration_pattern declaration_expression": "name",
			foreach_statement: "left",
			lambda_expression: "parameters",
			type_parameter: "name",
		},
		labelNames: { method_declaration: "name", constructor_declaration: "name", argument: "name" },
	},
};
