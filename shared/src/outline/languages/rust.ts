import type { Node } from "web-tree-sitter";
import { bracketed, type PlainForm, plainPattern } from "../prescan/plain-declarations.ts";
import { createLexer, LITERALS } from "../prescan/tokens.ts";
import {
	childOfType,
	declarationWithBody,
	declarationWithMembers,
	declare,
	field,
	ignored,
	type Language,
	type Rule,
	variable,
} from "./language.ts";

const RAW_STRING = /"(?<=\b[bc]?r(?<hashes>#*)")[\s\S]*?(?:"\k<hashes>|$)/;
const { lineComment, nestedComment, longString, character } = LITERALS;
const lexer = createLexer([lineComment, nestedComment, RAW_STRING, longString, character]);

/** `&'a mut io::Cursor<T>` is known as `Cursor`. */
function typeName(type: Node): string {
	let node = type;
	for (let inner: Node | null = node; inner; inner = field(node, "type") ?? field(node, "name")) node = inner;
	return node.text;
}

const impl: Rule = (node) => {
	const [type, trait, body] = [field(node, "type"), field(node, "trait"), field(node, "body")];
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

const ITEM_WORDS = ["struct", "enum", "union", "trait", "type", "static", "const", "fn"];

const macroCall: Rule = (node) => {
	const body = childOfType(node, "token_tree");
	if (!body) return undefined;
	// A body with syntax of its own still shows what it declares: `bitflags! { struct Flags: u32 {…} }`.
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

/** An apostrophe here starts a lifetime. */
const enclosed = (brackets: string) => bracketed(brackets, '"/', '"\\w+"');
const TYPE = String.raw`(?:[\w:&'*+! ]|->|${enclosed("()")}|${enclosed("[]")}|${bracketed("<>", '"/-', "->")})+(?<! )`;
const VISIBILITY = String.raw`(?:pub(?:\([\w: ]+\))? )?`;
/** Also the inside of a macro call, and its branches. */
const ITEMS = /^$|\b(?:impl|trait|mod|extern)\b[^{}]*\{$|(?:!|#\[\]|\belse|=>) ?\{$/;
const NAME = String.raw`\w+`;
const GENERICS = `(?:${bracketed("<>", '"/-', "->")})?`;
const WHERE = String.raw`(?:\s+where\s[^{};"/]*[^{};"/\s])?`;
const PATH = String.raw`(?:\w+::)*\w+${GENERICS}`;
const IMPL = `(?:unsafe )?impl${GENERICS} `;
const TRAIT_OF_IMPL = new RegExp(String.raw`^${IMPL}(?:\w+::)*(\w+)`);
const BODY = String.raw`\s*\{`;

const PLAIN_FORMS: PlainForm[] = [
	{
		kind: "function",
		within: ITEMS,
		isAlsoLocal: true,
		pattern: plainPattern({
			before: String.raw`${VISIBILITY}(?:(?:const|async|unsafe|extern "\w+") )*fn `,
			name: NAME,
			after: String.raw`(?:<[^{};"/()]*>)?${enclosed("()")}(?:\s+-> ${TYPE})?${WHERE}`,
			followedBy: `${BODY}|;`,
		}),
	},
	{
		kind: "impl",
		within: ITEMS,
		hasMembers: true,
		pattern: plainPattern({
			before: String.raw`${IMPL}(?:${PATH}\s+for )?(?:&(?:'\w+ )?(?:mut )?)?(?:\w+::)*`,
			name: NAME + GENERICS,
			after: WHERE,
			followedBy: BODY,
		}),
		split: (type, before) => ({
			names: [type.replace(/<.*/s, "")],
			ownerAlias: /\sfor [^<>]*$/.test(before) ? TRAIT_OF_IMPL.exec(before)?.[1] : undefined,
		}),
	},
	{
		kind: "type",
		within: ITEMS,
		hasMembers: true,
		pattern: plainPattern({
			before: `${VISIBILITY}(?:struct|enum|(?:unsafe )?trait) `,
			name: NAME,
			after: `${GENERICS}(?:: ${TYPE})?${WHERE}`,
			followedBy: BODY,
		}),
	},
	{
		kind: "type",
		within: ITEMS,
		pattern: plainPattern({
			before: `${VISIBILITY}struct `,
			name: NAME,
			after: `${GENERICS}(?:${enclosed("()")})?`,
			followedBy: ";",
		}),
	},
	{
		kind: "module",
		within: ITEMS,
		pattern: plainPattern({ before: `${VISIBILITY}mod `, name: NAME, followedBy: ";" }),
	},
	{
		kind: "variable",
		within: /\benum \w[^{}]*\{$/,
		pattern: plainPattern({ before: "", name: NAME, after: `(?:${enclosed("()")})?`, followedBy: "," }),
	},
	{
		kind: "imports",
		within: ITEMS,
		pattern: plainPattern({ before: `${VISIBILITY}use `, name: String.raw`[\w:{}*,\s]+`, followedBy: ";" }),
	},
	{
		kind: "variable",
		within: ITEMS,
		pattern: plainPattern({ before: `${VISIBILITY}(?:const|static) `, name: NAME, followedBy: ":" }),
		rest: "type and value",
	},
	{
		kind: "type",
		within: ITEMS,
		pattern: plainPattern({ before: `${VISIBILITY}type `, name: NAME, after: ` = ${TYPE}`, followedBy: ";" }),
	},
	{
		kind: "variable",
		within: /\b(?:struct|union) \w[^{}]*\{$/,
		pattern: plainPattern({ before: VISIBILITY, name: NAME, after: `: ${TYPE}`, followedBy: String.raw`,|\s*\}` }),
	},
];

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
		text.replace(/\bunsafe(?= extern (?:"[\w-]+" )?\{)|\b(?:un)?safe(?= static\b)|\bsafe(?= fn\b)/g, (word) =>
			" ".repeat(word.length),
		),
	braces: {
		lexer,
		opensBody: /(?:\bfn\b[\s\S]*|macro_rules!\s*\w+\s*)\{$|=\s*&?\[$/,
		plainForms: PLAIN_FORMS,
		plainDecorator: new RegExp(`#${bracketed("[]", "\"'/")}`, "y"),
	},
	rules: {
		use_declaration: (node) => ({ role: "imports", modules: [field(node, "argument")?.text ?? ""] }),
		extern_crate_declaration: (node) => ({ role: "imports", modules: [field(node, "name")?.text ?? ""] }),
		function_item: declarationWithBody("function"),
		function_signature_item: declarationWithBody("function"),
		macro_definition: (node) => declare("function", [field(node, "name")], { body: field(node, "name")?.nextSibling }),
		struct_item: struct,
		union_item: struct,
		enum_item: declarationWithMembers("type"),
		trait_item: declarationWithMembers("type"),
		impl_item: impl,
		mod_item: declarationWithMembers("module"),
		foreign_mod_item: (node) => ({
			role: "block",
			body: field(node, "body"),
			members: field(node, "body")?.namedChildren,
		}),
		type_item: declarationWithBody("type"),
		associated_type: declarationWithBody("type"),
		const_item: variable,
		static_item: variable,
		field_declaration: variable,
		enum_variant: variable,
		macro_invocation: macroCall,
		expression_statement: (node) =>
			node.firstNamedChild ? { role: "wrapper", inner: node.firstNamedChild } : undefined,
		inner_attribute_item: ignored,
		empty_statement: ignored,
		shebang: ignored,
	},
	naming: /\bfn \w|\bmacro_rules! \w|=(?=\s+(?:(?:Box|Rc|Arc)::new\()?(?:async )?(?:move )?\|)/g,
	localRules: {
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
