import type { Node } from "web-tree-sitter";
import { blanked } from "../../../text/index.ts";
import { childOfType, childrenOf, field, firstChildOf, lastChildOf } from "../../languages/nodes.ts";
import { rust as language } from "../../languages/rust.ts";
import { replaceRanges } from "../../model/source.ts";
import type { Draft } from "../draft.ts";
import * as draft from "../draft.ts";
import type { FunctionSyntax, TypeSyntax, Variable } from "../syntax.ts";

/** The opening of a macro whose braces hold items, such as `cfg_rt! {` before `pub fn`. */
const MACRO_OF_ITEMS = /\b\w{1,80}! ?\{(?=\s*(?:\/\/|#\[|(?:pub|impl|fn|async fn|struct|enum|trait|use|mod)\b))/g;
/** Blanking these turns `vec![a]` into `[a]`, and `assert!(a)` into `assert (a)`. */
const MACRO_OF_EXPRESSIONS = /\bvec!(?=\[)|(?<=\w)!(?=\()/g;

/** The grammar leaves the inside of a macro as loose tokens, so macros are made to look like plain code. */
function withoutMacros(text: string): string {
	const replacements = [...text.matchAll(MACRO_OF_ITEMS)].flatMap(({ 0: opening, index }) => {
		const close = language.braces?.lexer.closeOf(text, index + opening.length - 1) ?? -1;
		if (close === -1) return [];
		return [
			{ from: index, to: index + opening.length, text: blanked(opening) },
			{ from: close, to: close + 1, text: " " },
		];
	});
	replacements.sort((a, b) => a.from - b.from);
	return replaceRanges(text, replacements).replace(MACRO_OF_EXPRESSIONS, blanked);
}

const typeArguments = (node: Node): Node[] =>
	childrenOf(field(node, "type_arguments")).filter(({ type }) => type !== "lifetime");

const isSelf = ({ type, text }: Node): boolean => type === "self_parameter" || text.startsWith("self:");

function functionOf(node: Node): FunctionSyntax {
	const parameters = childrenOf(field(node, "parameters")).filter((each) => !isSelf(each));
	const isClosure = node.type === "closure_expression";
	return {
		name: field(node, "name"),
		parameters: parameters.map((each) => ({ pattern: field(each, "pattern") ?? each, type: field(each, "type") })),
		result: field(node, "return_type"),
		value: isClosure ? field(node, "body") : undefined,
	};
}

/** `Some(x)` and `Ok(x)` give `x` the value's type, since wrappers are looked through. Other variants are unknown. */
function variantPattern(node: Node, value: Draft): [Node, Draft][] {
	const [variant, ...inner] = childrenOf(node);
	return inner.map((part) => [
		part,
		/^(?:Some|Ok|(?:Poll::)?Ready)$/.test(variant?.text ?? "") ? value : draft.UNKNOWN,
	]);
}

const letBinding = (node: Node): Variable[] => [
	{ pattern: field(node, "pattern"), type: field(node, "type"), value: field(node, "value") },
];

export const rust: TypeSyntax = {
	terms: {
		"identifier type_identifier crate super": (node) => (node.text === "Self" ? draft.self(node) : draft.name(node)),
		self: draft.self,
		field_expression: draft.memberIn("value", "field"),
		"scoped_identifier scoped_type_identifier": draft.memberIn("path", "name"),
		"generic_type generic_type_with_turbofish generic_function": (node) =>
			draft.generic(firstChildOf(node), typeArguments(node)),
		call_expression: draft.callOf((node) => field(node, "function")),
		struct_expression: draft.anyField("name"),
		field_initializer: (node) => draft.member(node.parent?.parent, field(node, "field")),
		shorthand_field_initializer: (node) => draft.member(node.parent?.parent, firstChildOf(node)),
		"parenthesized_expression try_expression await_expression unary_expression expression_statement": firstChildOf,
		"reference_expression reference_type pointer_type dynamic_type abstract_type type_binding": lastChildOf,
		"type_cast_expression block unsafe_block else_clause match_arm": lastChildOf,
		"bounded_type trait_bounds match_block": draft.anyChild,
		if_expression: draft.anyField("consequence", "alternative"),
		match_expression: draft.anyField("body"),
		index_expression: (node) => draft.elementOf(firstChildOf(node)),
		"array_type array_expression": (node) => draft.listOf(firstChildOf(node)),
		"tuple_type tuple_expression": (node) => draft.tupleOf(childrenOf(node)),
		"primitive_type string_literal integer_literal": draft.primitive,
		"return_expression lifetime": draft.nothing,
	},
	types: {
		"struct_item enum_item union_item": (node) => {
			const unnamed = childOfType(node, "ordered_field_declaration_list")?.childrenForFieldName("type");
			return { name: field(node, "name"), bases: unnamed ? [draft.tupleOf(unnamed)] : [] };
		},
		trait_item: (node) => ({ name: field(node, "name"), bases: childrenOf(field(node, "bounds")) }),
		type_item: (node) => ({ name: field(node, "name"), bases: [field(node, "type")], isLiteral: true, isAlias: true }),
		impl_item: (node) => ({ extends: field(node, "type"), bases: node.childrenForFieldName("trait") }),
	},
	functions: { "function_item function_signature_item closure_expression": functionOf },
	variables: {
		"let_declaration let_condition": letBinding,
		"field_declaration const_item static_item": (node) => [{ pattern: field(node, "name"), type: field(node, "type") }],
		enum_variant: (node) => [{ pattern: field(node, "name"), type: draft.self(node) }],
		for_expression(node) {
			const value = draft.iterationOf(field(node, "value"));
			return [{ pattern: field(node, "pattern"), value, visibleFrom: field(node, "body")?.startIndex }];
		},
		match_pattern: (node) => {
			const match = node.parent?.parent?.parent;
			return [{ pattern: firstChildOf(node), value: field(match, "value") }];
		},
		type_parameter: (node) => [{ pattern: field(node, "name"), type: draft.typeParameter(field(node, "bounds")) }],
		where_predicate: (node) => [{ pattern: field(node, "left"), type: draft.typeParameter(field(node, "bounds")) }],
	},
	patterns: {
		tuple_pattern: draft.tuplePattern,
		tuple_struct_pattern: variantPattern,
		struct_pattern(node) {
			const [type, ...fields] = childrenOf(node);
			return fields.map((each) => [
				field(each, "pattern") ?? field(each, "name"),
				draft.member(type, field(each, "name")),
			]);
		},
		"ref_pattern mut_pattern reference_pattern": (node, value) => [[lastChildOf(node), value]],
	},
	expectedBy: { arguments: draft.argumentOf(draft.anyField("function")) },
	blocks: ["block", "if_expression", "while_expression", "for_expression", "match_arm"],
	hasShadowing: true,
	rewrite: withoutMacros,
};
