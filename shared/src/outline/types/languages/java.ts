import type { Node } from "web-tree-sitter";
import { childOfType, childrenOf, field, firstChildOf, lastChildOf } from "../../languages/nodes.ts";
import type { Draft } from "../draft.ts";
import * as draft from "../draft.ts";
import type { FunctionSyntax, TypeDeclaration, TypeSyntax, Variable } from "../syntax.ts";

function calleeOf(node: Node): Draft {
	const object = field(node, "object");
	return object ? draft.member(object, field(node, "name")) : (field(node, "name") ?? field(node, "type"));
}

/** The declared type. With `var` there is none, so the value decides. */
function typeOf(node: Node): Draft {
	const type = field(node, "type") ?? childOfType(node, "catch_type");
	return type?.text === "var" ? undefined : type;
}

function variableOf(node: Node): Variable {
	const rest = node.type === "spread_parameter" ? childOfType(node, "variable_declarator") : undefined;
	if (rest) return { pattern: field(rest, "name"), type: draft.listOf(rest.previousNamedSibling) };
	return { pattern: field(node, "name") ?? node, type: typeOf(node), value: field(node, "value") };
}

function functionOf(node: Node): FunctionSyntax {
	const list = field(node, "parameters");
	return {
		name: node.type === "method_declaration" ? field(node, "name") : undefined,
		parameters: (list?.type === "identifier" ? [list] : childrenOf(list)).map(variableOf),
		result: field(node, "type"),
		value: node.type === "lambda_expression" ? field(node, "body") : undefined,
	};
}

const BASE_CLAUSES = ["superclass", "super_interfaces", "extends_interfaces"];

const classOf = (node: Node): TypeDeclaration => ({
	name: field(node, "name"),
	bases: childrenOf(node).filter(({ type }) => BASE_CLAUSES.includes(type)),
});

export const java: TypeSyntax = {
	terms: {
		"identifier type_identifier": draft.name,
		this: draft.self,
		super: draft.superOf,
		field_access: (node) =>
			node.lastChild?.type === "this" ? firstChildOf(node) : draft.member(field(node, "object"), field(node, "field")),
		"scoped_type_identifier method_reference": (node) => draft.member(firstChildOf(node), lastChildOf(node)),
		method_invocation: draft.callOf(calleeOf),
		generic_type: (node) => draft.generic(firstChildOf(node), childrenOf(childrenOf(node)[1])),
		"object_creation_expression cast_expression": draft.anyField("type"),
		"parenthesized_expression assignment_expression": firstChildOf,
		"wildcard annotated_type": lastChildOf,
		[`${BASE_CLAUSES.join(" ")} type_list type_bound catch_type`]: draft.anyChild,
		ternary_expression: draft.anyField("consequence", "alternative"),
		array_access: (node) => draft.elementOf(field(node, "array")),
		array_type: (node) => draft.listOf(field(node, "element")),
		"string_literal integral_type boolean_type floating_point_type": draft.primitive,
		null_literal: draft.nothing,
	},
	types: {
		"class_declaration interface_declaration enum_declaration record_declaration": classOf,
		// An anonymous class.
		object_creation_expression: (node) =>
			childOfType(node, "class_body") ? { bases: [field(node, "type")] } : undefined,
	},
	functions: { "method_declaration constructor_declaration lambda_expression": functionOf },
	variables: {
		"field_declaration constant_declaration local_variable_declaration": (node) =>
			node.childrenForFieldName("declarator").map((each) => ({ ...variableOf(each), type: typeOf(node) })),
		"resource catch_formal_parameter": (node) => [variableOf(node)],
		record_declaration: (node) => childrenOf(field(node, "parameters")).map(variableOf),
		enum_constant: (node) => [{ pattern: field(node, "name"), type: draft.self(node) }],
		enhanced_for_statement: (node) => [{ ...variableOf(node), value: draft.iterationOf(field(node, "value")) }],
		instanceof_expression: (node) => [{ pattern: field(node, "name"), type: field(node, "right") }],
		type_parameter: (node) => [
			{ pattern: childOfType(node, "type_identifier"), type: draft.typeParameter(childOfType(node, "type_bound")) },
		],
	},
	expectedBy: { argument_list: draft.argumentOf(calleeOf) },
	blocks: ["block", "for_statement", "enhanced_for_statement", "catch_clause", "try_with_resources_statement"],
};
