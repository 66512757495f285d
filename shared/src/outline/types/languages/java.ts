import type { Node } from "web-tree-sitter";
import { childOfType, field } from "../../languages/nodes.ts";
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
	superOf,
	type TypeDeclaration,
	type TypeSyntax,
	typeParameter,
	type Variable,
} from "../syntax.ts";

function calleeOf(node: Node): Draft {
	const object = field(node, "object");
	return object ? member(object, field(node, "name")) : (field(node, "name") ?? field(node, "type"));
}

/** Nothing for `var`. */
const typeOf = (node: Node | null): Draft => {
	const type = node && (field(node, "type") ?? childOfType(node, "catch_type"));
	return type?.text === "var" ? undefined : type;
};

function parameter(node: Node): Variable {
	const rest = node.type === "spread_parameter" ? childOfType(node, "variable_declarator") : undefined;
	if (rest) return { pattern: field(rest, "name"), type: listOf(rest.previousNamedSibling) };
	return { pattern: field(node, "name") ?? node, type: typeOf(node), value: field(node, "value") };
}

function functionOf(node: Node): FunctionSyntax {
	const list = field(node, "parameters");
	return {
		name: node.type === "method_declaration" ? field(node, "name") : undefined,
		parameters: (list?.type === "identifier" ? [list] : partsOf(list)).map(parameter),
		result: field(node, "type"),
		value: node.type === "lambda_expression" ? field(node, "body") : undefined,
	};
}

const CLAUSES = ["superclass", "super_interfaces", "extends_interfaces"];

const classOf = (node: Node): TypeDeclaration => ({
	name: field(node, "name"),
	bases: partsOf(node).filter(({ type }) => CLAUSES.includes(type)),
});

export const java: TypeSyntax = {
	terms: {
		...forEach("identifier type_identifier", name),
		this: self,
		super: superOf,
		field_access: (node) =>
			node.lastChild?.type === "this" ? firstPart(node) : member(field(node, "object"), field(node, "field")),
		...forEach("scoped_type_identifier method_reference", (node: Node) =>
			member(firstPart(node), partsOf(node).at(-1)),
		),
		method_invocation: (node) => call(calleeOf(node), partsOf(field(node, "arguments"))),
		generic_type: (node) => generic(firstPart(node), partsOf(partsOf(node)[1])),
		...forEach("object_creation_expression cast_expression", fields("type")),
		...forEach("parenthesized_expression assignment_expression", firstPart),
		...forEach("wildcard annotated_type", lastPart),
		...forEach(`${CLAUSES.join(" ")} type_list type_bound catch_type`, anyPart),
		ternary_expression: fields("consequence", "alternative"),
		array_access: (node) => elementOf(field(node, "array")),
		array_type: (node) => listOf(field(node, "element")),
		...forEach("string_literal integral_type boolean_type floating_point_type", primitive),
		null_literal: nothing,
	},
	types: {
		...forEach("class_declaration interface_declaration enum_declaration record_declaration", classOf),
		// An anonymous class.
		object_creation_expression: (node) =>
			childOfType(node, "class_body") ? { bases: [field(node, "type")] } : undefined,
	},
	functions: forEach("method_declaration constructor_declaration lambda_expression", functionOf),
	variables: {
		...forEach("field_declaration constant_declaration local_variable_declaration", (node: Node) =>
			node.childrenForFieldName("declarator").map((each) => ({ ...parameter(each), type: typeOf(node) })),
		),
		...forEach("resource catch_formal_parameter", (node: Node) => [parameter(node)]),
		record_declaration: (node) => partsOf(field(node, "parameters")).map(parameter),
		enum_constant: (node) => [{ pattern: field(node, "name"), type: self(node) }],
		enhanced_for_statement: (node) => [{ ...parameter(node), value: iterationOf(field(node, "value")) }],
		instanceof_expression: (node) => [{ pattern: field(node, "name"), type: field(node, "right") }],
		type_parameter: (node) => [
			{ pattern: childOfType(node, "type_identifier"), type: typeParameter(childOfType(node, "type_bound")) },
		],
	},
	expectedBy: { argument_list: argumentOf(calleeOf) },
	blocks: ["block", "for_statement", "enhanced_for_statement", "catch_clause", "try_with_resources_statement"],
};
