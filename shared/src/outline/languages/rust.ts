import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import {
	blockAround,
	childOfType,
	declarationWithBody,
	declarationWithMembers,
	declare,
	field,
	ignored,
	importOf,
	type Language,
	type Rule,
	variable,
	wrapperOf,
} from "./language.ts";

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
	const body = field(node, "body");
	if (!type) return undefined;
	return {
		role: "declaration",
		kind: "impl",
		names: [typeName(type)],
		nameEnd: type.endIndex,
		ownerAlias: trait ? typeName(trait) : undefined,
		body,
		members: body?.namedChildren,
	};
};

const struct: Rule = (node) =>
	field(node, "body")?.type === "field_declaration_list"
		? declarationWithMembers("type")(node)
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
	// Each branch of `cfg_if!` and `cfg_select!` holds items.
	const hasBranches = /\bcfg_(?:if|select|match)$/.test(field(node, "macro")?.text ?? "");
	const bodies = hasBranches
		? tokens.filter(({ text }) => text.startsWith("{")).slice(body.text[0] === "{" ? 1 : 0)
		: [body];
	if (names.length === 0) return { role: "embedded", body, bodies };
	const details = { names, nameEnd: body.startIndex, body, suffix: ` { ${names.join(", ")} }` };
	return { role: "embedded", body, bodies, otherwise: { role: "declaration", kind: "type", ...details } };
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
	return { role: "declaration", kind: "function", names: [name.text], nameEnd: name.endIndex, body: last, range };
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
	braces: {
		lexer,
		opensBody: /(?:\bfn\b[\s\S]*|macro_rules!\s*\w+\s*)\{$|=\s*&?\[$/,
	},
	rules: {
		use_declaration: (node) => importOf(field(node, "argument")?.text),
		extern_crate_declaration: (node) => importOf(field(node, "name")?.text),
		function_item: declarationWithBody("function"),
		function_signature_item: declarationWithBody("function"),
		macro_definition: (node) => declare("function", [field(node, "name")], { body: field(node, "name")?.nextSibling }),
		struct_item: struct,
		union_item: struct,
		enum_item: declarationWithMembers("type"),
		trait_item: declarationWithMembers("type"),
		impl_item: impl,
		mod_item: declarationWithMembers("module"),
		foreign_mod_item: (node) => blockAround(field(node, "body")),
		type_item: declarationWithBody("type"),
		associated_type: declarationWithBody("type"),
		const_item: variable,
		static_item: variable,
		field_declaration: variable,
		enum_variant: variable,
		macro_invocation: macroCall,
		expression_statement: (node) => wrapperOf(node.firstNamedChild),
		inner_attribute_item: ignored,
		empty_statement: ignored,
		shebang: ignored,
	},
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
			let_declaration: "pattern",
			parameter: "pattern",
			for_expression: "pattern",
			closure_parameters: "*",
			tuple_pattern: "*",
			mut_pattern: "*",
			ref_pattern: "*",
			reference_pattern: "*",
			type_parameter: "name",
		},
		labelNames: { function_item: "name", lifetime: "*" },
	},
};
