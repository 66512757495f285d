import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Role, Rule } from "./language.ts";
import { childOfType, childrenOfType, field, tokenOf } from "./nodes.ts";
import { block, declare, declareAs, importOf, insideOf } from "./rules.ts";

/** The grammar ends a class at a line break before its `constructor(`, so the `(` is moved up to the class's name. */
const LATE_CONSTRUCTOR =
	/(?<=\bclass \w+(?:<.*>)?)\r?\n(?:\s*(?:@\w+(?:\(.*\))?|public|private|protected|internal))*\s*constructor\(/g;
/** At the top level the grammar may take `@A(b)` for the start of an expression, so it is rewritten as a comment. */
const TOP_ANNOTATION =
	/^@(?!file:)[\w.:]{3,}(?:\((?:[^()"]|"(?:[^"\\\n]|\\.)*"|\([^()]*\)){0,2000}(?<=[^\n])\))?(?!\()(?=\s)/gm;
/** In `class A : B by b {`, the grammar takes the class's body for a lambda. */
const DELEGATE = /\bby [\w.]+(?=\s*\{)(?<!\bva[lr] [\w.]+(?:: [^()=\n]+)?\s+by [\w.]+)/g;
/** The grammar lacks `context(…)`. It is rewritten as the annotation `@ccc…`, which stays with its declaration. */
const CONTEXT = /\bcontext\((?:[^()\n]|\([^()\n]*\)){1,500}\)(?=\s+(?:@\w|(?:[a-z]+ )*(?:fun|va[lr]|class) ))/g;
/** The grammar lacks the dollar signs in `$$"…"`. */
const STRING_PREFIX = /\$(?<![\w"$\\]\$)\${0,9}(?=")/g;
const QUOTED_NAME = /`[^`\n]*`/;
const { lineComment, nestedComment, textBlock, string, character } = LITERALS;
const lexer = createLexer([lineComment, nestedComment, textBlock, string, character, QUOTED_NAME]);

/** After an `@`, the grammar's scanner skips to the next white space, and loops if the text ends before any. */
const withFinalLineBreak = (text: string): string => (text.endsWith("\n") ? text : `${text}\n`);

const insideOfClass = (node: Node) => insideOf(node.namedChildren.find(({ type }) => type.endsWith("class_body")));

const type: Rule = (node) => declare("type", [field(node, "name")], insideOfClass(node));

function property(node: Node): Role | undefined {
	const variables = childrenOfType(childOfType(node, "multi_variable_declaration") ?? node, "variable_declaration");
	const names = variables.map((each) => childOfType(each, "identifier"));
	const value = tokenOf(node, "=")?.nextSibling ?? childOfType(node, "property_delegate");
	const body = value ? undefined : childOfType(node, "getter", "setter");
	return declare("variable", names, { value, body });
}

const secondaryConstructor: Rule = (node) => {
	const nameEnd = tokenOf(node, "constructor")?.endIndex ?? node.startIndex;
	const body = childOfType(node, "constructor_delegation_call") ?? childOfType(node, "block");
	return declareAs("function", ["constructor"], nameEnd, { body });
};

export const kotlin: Language = {
	id: "kotlin",
	name: "Kotlin",
	extensions: [".kt", ".kts"],
	interpreters: /^kotlin/,
	grammarPackage: "@tree-sitter-grammars/tree-sitter-kotlin",
	comments: ["line_comment", "block_comment"],
	decorators: ["annotation"],
	shownDecorators: /^@(Deprecated|Composable|\w*Test|\w*Mapping)\b/,
	braces: {
		lexer,
		opensBody:
			/(?:\b(?:fun|init|by)\b|\b[gs]et\(\)|\n\s*constructor|=)(?:(?!\b(?:class|interface|object \w)\b)[^\n])*\{$/,
		endsAtLineEnd: true,
	},
	avoidGrammarBugs: (text) =>
		withFinalLineBreak(text)
			.replace(TOP_ANNOTATION, (found) => `/*${blanked(found).slice(2, -2)}*/`)
			.replace(DELEGATE, blanked)
			.replace(CONTEXT, (found) => "@".padEnd(found.length, "c")),
	rewriteRejectedSyntax: (text) =>
		text
			.replace(STRING_PREFIX, blanked)
			.replace(LATE_CONSTRUCTOR, (gap) => `(${gap.replace(/[^\n]+/g, "")}`.padEnd(gap.length)),
	rules: {
		package_header: block,
		import: (node) => importOf(node.text.replace(/^import\s+|;?\s*$/g, "")),
		"class_declaration object_declaration": type,
		// A companion's members are called through the class, so the companion adds no name to their paths.
		companion_object: (node) => ({ role: "block", ...insideOfClass(node) }),
		enum_entry: (node) =>
			declare("variable", [childOfType(node, "identifier")], {
				...insideOfClass(node),
				value: childOfType(node, "value_arguments"),
			}),
		type_alias: (node) => declare("type", [field(node, "type")], { value: node.lastNamedChild }),
		function_declaration: (node) =>
			declare("function", [field(node, "name")], { body: childOfType(node, "function_body") }),
		secondary_constructor: secondaryConstructor,
		property_declaration: property,
	},
	definitionPattern: /\bfun [\w<`]|=(?<=\bva[lr] \w+(?:: [^=\n]{1,200})? =)(?=\s*(?:(?:suspend )?\{|fun\b))/g,
	references: {
		names: ["identifier"],
		self: ["this", "super"],
		implicitSelf: true,
		localDeclarations: { variable_declaration: "*", parameter: "*", type_parameter: "*", catch_block: "*" },
		labelNames: { function_declaration: "name" },
	},
};
