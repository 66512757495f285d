import type { Node } from "web-tree-sitter";
import { blanked } from "../../../text/index.ts";
import { childOfType, field } from "../../languages/nodes.ts";
import { rust as language } from "../../languages/rust.ts";
import { replaceRanges } from "../../model/source.ts";
import {
	anyPart,
	argumentOf,
	call,
	type Draft,
	elementOf,
	type FunctionSyntax,
	fields,
	firstPart,
	forEach,
	generic,
	iterationOf,
	lastPart,
	listOf,
	member,
	name,
	nothing,
	partsOf,
	primitive,
	self,
	type TypeSyntax,
	tupleOf,
	tuplePattern,
	typeParameter,
	UNKNOWN,
	type Variable,
} from "../syntax.ts";

/** A macro whose braces hold items, as conditional compilation is often written. */
const MACRO_OF_ITEMS = /\b\w{1,80}! ?\{(?=\s*(?:\/\/|#\[|(?:pub|impl|fn|async fn|struct|enum|trait|use|mod)\b))/g;
const MACRO_OF_EXPRESSIONS = /\bvec!(?=\[)|(?<=\w)!(?=\()/g;

/** The grammar leaves the inside of a macro as loose tokens, so macros are made to look like plain code. */
function withoutMacros(text: string): string {
	const marks = [...text.matchAll(MACRO_OF_ITEMS)].flatMap(({ 0: opening, index }) => {
		const close = language.braces?.lexer.closeOf(text, index + opening.length - 1) ?? -1;
		if (close === -1) return [];
		return [
			{ from: index, to: index + opening.length, text: blanked(opening) },
			{ from: close, to: close + 1, text: " " },
		];
	});
	return replaceRanges(
		text,
		marks.sort((a, b) => a.from - b.from),
	).replace(MACRO_OF_EXPRESSIONS, blanked);
}

const typeArguments = (node: Node): Node[] =>
	partsOf(field(node, "type_arguments")).filter(({ type }) => type !== "lifetime");

const isSelf = ({ type, text }: Node): boolean => type === "self_parameter" || text.startsWith("self:");

function functionOf(node: Node): FunctionSyntax {
	const parameters = partsOf(field(node, "parameters")).filter((each) => !isSelf(each));
	const isClosure = node.type === "closure_expression";
	return {
		name: field(node, "name"),
		parameters: parameters.map((each) => ({ pattern: field(each, "pattern") ?? each, type: field(each, "type") })),
		result: field(node, "return_type"),
		value: isClosure ? field(node, "body") : undefined,
	};
}

/** `Some(x)` and `Ok(x)` hold the value itself, since wrappers are looked through. Another variant's content is unknown. */
function variantPattern(node: Node, value: Draft): [Node, Draft][] {
	const [variant, ...inner] = partsOf(node);
	return inner.map((part) => [part, /^(?:Some|Ok|(?:Poll::)?Ready)$/.test(variant?.text ?? "") ? value : UNKNOWN]);
}

const bound = (node: Node): Variable[] => [
	{ pattern: field(node, "pattern"), type: field(node, "type"), value: field(node, "value") },
];

export const rust: TypeSyntax = {
	terms: {
		...forEach("identifier type_identifier crate super", (node: Node) =>
			node.text === "Self" ? self(node) : name(node),
		),
		self,
		field_expression: (node) => member(field(node, "value"), field(node, "field")),
		...forEach("scoped_identifier scoped_type_identifier", (node: Node) =>
			member(field(node, "path"), field(node, "name")),
		),
		...forEach("generic_type generic_type_with_turbofish generic_function", (node: Node) =>
			generic(firstPart(node), typeArguments(node)),
		),
		call_expression: (node) => call(field(node, "function"), partsOf(field(node, "arguments"))),
		struct_expression: fields("name"),
		field_initializer: (node) => member(node.parent?.parent, field(node, "field")),
		shorthand_field_initializer: (node) => member(node.parent?.parent, partsOf(node)[0]),
		...forEach(
			"parenthesized_expression try_expression await_expression unary_expression expression_statement",
			firstPart,
		),
		...forEach("reference_expression reference_type pointer_type dynamic_type abstract_type type_binding", lastPart),
		...forEach("type_cast_expression block unsafe_block else_clause match_arm", lastPart),
		...forEach("bounded_type trait_bounds match_block", anyPart),
		if_expression: fields("consequence", "alternative"),
		match_expression: fields("body"),
		index_expression: (node) => elementOf(firstPart(node)),
		...forEach("array_type array_expression", (node: Node) => listOf(firstPart(node))),
		...forEach("tuple_type tuple_expression", (node: Node) => tupleOf(partsOf(node))),
		...forEach("primitive_type string_literal integer_literal", primitive),
		...forEach("return_expression lifetime", nothing),
	},
	types: {
		...forEach("struct_item enum_item union_item", (node: Node) => {
			const unnamed = childOfType(node, "ordered_field_declaration_list")?.childrenForFieldName("type");
			return { name: field(node, "name"), bases: unnamed ? [tupleOf(unnamed)] : [] };
		}),
		trait_item: (node) => ({ name: field(node, "name"), bases: partsOf(field(node, "bounds")) }),
		type_item: (node) => ({ name: field(node, "name"), bases: [field(node, "type")], isLiteral: true, isAlias: true }),
		impl_item: (node) => ({ extends: field(node, "type"), bases: node.childrenForFieldName("trait") }),
	},
	functions: forEach("function_item function_signature_item closure_expression", functionOf),
	variables: {
		...forEach("let_declaration let_condition", bound),
		...forEach("field_declaration const_item static_item", (node: Node) => [
			{ pattern: field(node, "name"), type: field(node, "type") },
		]),
		enum_variant: (node) => [{ pattern: field(node, "name"), type: self(node) }],
		for_expression: (node) => [
			{
				pattern: field(node, "pattern"),
				value: iterationOf(field(node, "value")),
				visibleFrom: field(node, "body")?.startIndex,
			},
		],
		match_pattern: (node) => {
			const match = node.parent?.parent?.parent;
			return [{ pattern: partsOf(node)[0], value: match && field(match, "value") }];
		},
		type_parameter: (node) => [{ pattern: field(node, "name"), type: typeParameter(field(node, "bounds")) }],
		where_predicate: (node) => [{ pattern: field(node, "left"), type: typeParameter(field(node, "bounds")) }],
	},
	patterns: {
		tuple_pattern: tuplePattern,
		tuple_struct_pattern: variantPattern,
		struct_pattern: (node) =>
			partsOf(node)
				.slice(1)
				.map((each) => [
					field(each, "pattern") ?? field(each, "name"),
					member(field(node, "type"), field(each, "name")),
				]),
		...forEach("ref_pattern mut_pattern reference_pattern", (node: Node, value: Draft): [Node | undefined, Draft][] => [
			[partsOf(node).at(-1), value],
		]),
	},
	expectedBy: { arguments: argumentOf(fields("function")) },
	blocks: ["block", "if_expression", "while_expression", "for_expression", "match_arm"],
	hasShadowing: true,
	rewrite: withoutMacros,
};
