import type { Node } from "web-tree-sitter";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Rule } from "./language.ts";
import { field } from "./nodes.ts";
import { block, blockAround, declare, group, importOf, withBody, withMembers } from "./rules.ts";
import { avoidMisreadings, rewriteRejectedSyntax } from "./scala-rewrites.ts";
import { stringWithCode } from "./string-with-code.ts";

const TEXT_BLOCK = /"""[\s\S]*?(?:"{3,}|$)/;
/** Only a string with a prefix, such as `s`, holds code. */
const INTERPOLATED = new RegExp(`(?<=\\w)${stringWithCode('"', "${").source}`);
const QUOTED_NAME = /`[^`\n]*`/;
const { lineComment, nestedComment, string, character } = LITERALS;
const lexer = createLexer([lineComment, nestedComment, TEXT_BLOCK, INTERPOLATED, string, character, QUOTED_NAME]);

/** How a test or a group of them starts: `test("a")`, `"a" should`, `it should "a" in`. */
const TEST = /^(?:"|(?:it|they) |\w+\(s?")/;
/** A group whose tests are listed: `describe("a")`, or `"a" should` directly before the body. */
const SUITE = /^(?:describe|context|suite|[Ff]eature)\(|" (?:should|must|can|when|-|>>) *$/;

const valOrVar: Rule = (node) => {
	const pattern = field(node, "pattern");
	const names = pattern
		? pattern.descendantsOfType(["identifier", "operator_identifier"])
		: node.childrenForFieldName("name");
	return declare("variable", names, { value: field(node, "value") });
};

/** A `given` without a name is named after its type. */
const given: Rule = (node) => {
	const type = field(node, "return_type");
	const body = field(node, "body");
	const name = field(node, "name") ?? type?.descendantsOfType("type_identifier")[0];
	const members = body?.type === "with_template_body" ? body.namedChildren : undefined;
	return declare(field(node, "name") ? "variable" : "impl", [name], { body, members });
};

function testBlock(node: Node, body: Node | null): ReturnType<Rule> {
	if (body?.type !== "block" && body?.type !== "colon_argument") return undefined;
	const head = node.text.slice(0, body.startIndex - node.startIndex);
	if (!TEST.test(head)) return undefined;
	return { role: "block", body, members: SUITE.test(head) ? body.namedChildren : undefined, listedMembers: "blocks" };
}

export const scala: Language = {
	id: "scala",
	name: "Scala",
	extensions: [".scala", ".sc", ".sbt"],
	interpreters: /^scala/,
	grammarPackage: "tree-sitter-scala",
	isSlowToParse: true,
	comments: ["comment", "block_comment"],
	decorators: ["annotation"],
	shownDecorators: /^@(deprecated|main|Test)\b/,
	avoidGrammarBugs: avoidMisreadings,
	rewriteRejectedSyntax,
	// `avoidMisreadings` rewrites `end A` as a string, which must extend the entry of `A`.
	continuationTypes: ["string"],
	braces: {
		lexer,
		opensBody: /\b(?:def|va[lr])\b(?:(?!\b(?:class|trait|object|enum|given|extension)\b)[^\n])*\{$/,
		endsAtLineEnd: true,
		continuesByIndent: true,
	},
	// `def f`, `class A` and the like, or the `=` of a `val` that holds a function: `val f = (a) =>`, `val f = { case`.
	definitionPattern:
		/\b(?:def|class|object|trait|type) \S|=(?<=\bval \w+(?:: [^\n]{1,200})? =)(?=\s*(?:\{\s*)?(?:case\b|(?:\([^()\n]{0,200}\)|\w+(?:: [^=\n]{1,100})?) =>))/g,
	rules: {
		package_clause: (node) => blockAround(field(node, "body")),
		import_declaration: (node) => importOf(node.text.replace(/^import\s+/, "")),
		export_declaration: block,
		"class_definition trait_definition enum_definition object_definition": withMembers("type"),
		package_object: withMembers("module"),
		enum_case_definitions: group,
		"simple_enum_case full_enum_case": (node) => declare("variable", [field(node, "name")]),
		"function_definition function_declaration": withBody("function"),
		"val_definition var_definition val_declaration var_declaration": valOrVar,
		type_definition: (node) => declare("type", [field(node, "name")], { value: field(node, "type") }),
		given_definition: given,
		extension_definition(node) {
			const inside = node.childrenForFieldName("body");
			return { role: "block", body: inside[0], members: inside.filter(({ isNamed }) => isNamed) };
		},
		call_expression: (node) => testBlock(node, field(node, "arguments")),
		infix_expression: (node) => testBlock(node, field(node, "right")),
	},
	references: {
		names: ["identifier", "type_identifier", "operator_identifier"],
		self: ["this", "super"],
		implicitSelf: true,
		localDeclarations: {
			"parameter binding type_parameters": "name",
			"val_definition var_definition typed_pattern case_class_pattern": "pattern",
			lambda_expression: "parameters",
			tuple_pattern: "*",
		},
		// The `f` of `def f` is not a use of `f`.
		labelNames: { function_definition: "name" },
	},
};
