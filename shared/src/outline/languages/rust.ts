import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Rule } from "./language.ts";
import { childOfType, field } from "./nodes.ts";
import {
	blockAround,
	declare,
	declareAs,
	ignored,
	importOf,
	insideOf,
	variable,
	withBody,
	withMembers,
	wrapperOf,
} from "./rules.ts";

const RAW_STRING = /"(?<=\b[bc]?r(?<hashes>#*)")[\s\S]*?(?:"\k<hashes>|$)/;
const { lineComment, nestedComment, longString, character } = LITERALS;
const lexer = createLexer([lineComment, nestedComment, RAW_STRING, longString, character]);

/** The bare name of a type: `Cursor` for `&'a mut io::Cursor<T>`. */
function typeName(type: Node): string {
	let node = type;
	for (let inner: Node | null = node; inner; inner = field(node, "type") ?? field(node, "name")) node = inner;
	return node.text;
}

const impl: Rule = (node) => {
	const type = field(node, "type");
	const trait = field(node, "trait");
	if (!type) return undefined;
	const ownerAlias = trait ? typeName(trait) : undefined;
	return declareAs("impl", [typeName(type)], type.endIndex, { ownerAlias, ...insideOf(field(node, "body")) });
};

const struct: Rule = (node) =>
	field(node, "body")?.type === "field_declaration_list"
		? withMembers("type")(node)
		: declare("type", [field(node, "name")]);

const ITEM_WORDS = ["struct", "enum", "union", "trait", "type", "static", "const"];

const macroCall: Rule = (node) => {
	const body = childOfType(node, "token_tree");
	if (!body) return undefined;
	// A macro's body that does not parse as Rust can still show what it declares: `bitflags! { struct Flags: u32 {…} }`.
	const tokens = body.children.filter(({ text, isExtra }) => !isExtra && text !== "ref" && text !== "mut");
	const names = tokens.flatMap((token, index) =>
		token.type === "identifier" && ITEM_WORDS.includes(tokens[index - 1]?.type ?? "") ? token.text : [],
	);
	// Each `{…}` branch of `cfg_if!` and `cfg_select!` holds code. The macro's own `{` is a token too, and is skipped.
	const hasBranches = /\bcfg_(?:if|select|match)$/.test(field(node, "macro")?.text ?? "");
	const ownOpeningBraces = body.text[0] === "{" ? 1 : 0;
	const codeBlocks = hasBranches ? tokens.filter(({ text }) => text.startsWith("{")).slice(ownOpeningBraces) : [body];
	if (names.length === 0) return { role: "macro call", body, codeBlocks };
	const fallback = declareAs("type", names, body.startIndex, { body, suffix: ` { ${names.join(", ")} }` });
	return { role: "macro call", body, codeBlocks, fallback };
};

const FUNCTION_MODIFIER = /^(?:pub|const|async|unsafe|extern|"\w+"|\((?:crate|super)\)|\{const\})$/;

/** The rule for a function's name inside a macro, where the tree has only loose tokens. */
const functionAmongTokens: Rule = (name) => {
	let first = name.previousSibling;
	if (first?.type !== "fn") return undefined;
	while (first.previousSibling && FUNCTION_MODIFIER.test(first.previousSibling.text)) first = first.previousSibling;
	let last = name.nextSibling;
	while (last && !/^(?:[{;]|fn$)/.test(last.text)) last = last.nextSibling;
	if (!last || last.type === "fn") return undefined;
	const range = { from: first.startIndex, to: last.endIndex };
	return declareAs("function", [name.text], name.endIndex, { body: last, range });
};

export const rust: Language = {
	id: "rust",
	name: "Rust",
	extensions: [".rs"],
	grammarPackage: "tree-sitter-rust",
	comments: ["line_comment", "block_comment"],
	decorators: ["attribute_item"],
	shownDecorators: /^#\[(cfg|(\w+::)?test|deprecated|get|post|put|patch|delete)\b/,
	// The grammar lacks Rust 2024's `unsafe extern "C" { safe fn … }`.
	rewriteRejectedSyntax: (text) =>
		text.replace(/\bunsafe(?= extern (?:"[\w-]+" )?\{)|\b(?:un)?safe(?= static\b)|\bsafe(?= fn\b)/g, blanked),
	avoidGrammarBugs: (text) => text.replaceAll("impl<>", "impl  "),
	braces: { lexer, opensBody: /(?:\bfn\b[\s\S]*|macro_rules!\s*\w+\s*)\{$|=\s*&?\[$/ },
	rules: {
		use_declaration: (node) => importOf(field(node, "argument")?.text),
		extern_crate_declaration: (node) => importOf(field(node, "name")?.text),
		"function_item function_signature_item": withBody("function"),
		macro_definition: (node) => declare("function", [field(node, "name")], { body: field(node, "name")?.nextSibling }),
		"struct_item union_item": struct,
		"enum_item trait_item": withMembers("type"),
		impl_item: impl,
		mod_item: withMembers("module"),
		foreign_mod_item: (node) => blockAround(field(node, "body")),
		"type_item associated_type": withBody("type"),
		"const_item static_item field_declaration enum_variant": variable,
		macro_invocation: macroCall,
		expression_statement: (node) => wrapperOf(node.firstNamedChild),
		"inner_attribute_item empty_statement shebang": ignored,
	},
	// `fn f`, `macro_rules! m`, or the `=` before a closure: `= |a|`, `= move |a|`, `= Box::new(|a|`.
	definitionPattern:
		/\bfn (?:default\(|\w)|\bmacro_rules! \w|=(?=\s+(?:(?:Box|Rc|Arc)::new\()?(?:async )?(?:move )?\|)/g,
	localRules: {
		identifier: functionAmongTokens,
		// `default` is a keyword among tokens, so `fn default()` is found by its parameters.
		token_tree: ({ previousSibling }) =>
			previousSibling?.type === "default" ? functionAmongTokens(previousSibling) : undefined,
		let_declaration: (node) => declare("variable", [field(node, "pattern")], { value: field(node, "value") }),
	},
	references: {
		names: ["identifier", "type_identifier"],
		memberNames: ["field_identifier"],
		self: ["self", "Self"],
		localDeclarations: {
			"let_declaration parameter for_expression": "pattern",
			"closure_parameters tuple_pattern mut_pattern ref_pattern reference_pattern": "*",
			type_parameter: "name",
		},
		labelNames: { function_item: "name", lifetime: "*" },
	},
};
