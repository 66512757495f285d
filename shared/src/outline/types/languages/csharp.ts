import type { Node } from "web-tree-sitter";
import { childOfType, field } from "../../languages/nodes.ts";
import {
	anyPart,
	argumentOf,
	call,
	type Draft,
	elementOf,
	expected,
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
	type TypeSyntax,
	typeParameter,
	union,
	type Variable,
} from "../syntax.ts";

/** Nothing for `var`. */
const typeOf = (node: Node): Draft => (field(node, "type")?.type === "implicit_type" ? undefined : field(node, "type"));

const typeArguments = (node: Node): Node[] => partsOf(childOfType(node, "type_argument_list"));

/** The grammar gives `this` and `base` no named node. */
function access(of: Node | null, name: Node | null): Draft {
	const receiver = of?.type === "this" ? self(of) : of?.type === "base" ? superOf(of) : of;
	return name?.type === "generic_name"
		? generic(member(receiver, partsOf(name)[0]), typeArguments(name))
		: member(receiver, name);
}

function conditionalAccess(node: Node): Draft {
	const binding = childOfType(node, "member_binding_expression");
	return binding ? access(node.firstChild, field(binding, "name")) : elementOf(node.firstChild);
}

const declared = (node: Node): Variable => ({ pattern: field(node, "name") ?? node, type: typeOf(node) });

function functionOf(node: Node): FunctionSyntax {
	const list = field(node, "parameters");
	const parameters = list?.type === "implicit_parameter" ? [list] : partsOf(list);
	const [first] = parameters;
	// An extension method.
	const extended = first && /^this\s/.test(first.text) ? field(first, "type") : undefined;
	return {
		name: node.type === "constructor_declaration" ? undefined : field(node, "name"),
		parameters: parameters.map(declared),
		result: field(node, "returns") ?? field(node, "type"),
		value: node.type === "lambda_expression" ? field(node, "body") : undefined,
		extends: extended,
	};
}

const CLASSES = "class_declaration struct_declaration interface_declaration record_declaration";

export const csharp: TypeSyntax = {
	terms: {
		identifier: name,
		this: self,
		generic_name: (node) => generic(firstPart(node), typeArguments(node)),
		...forEach("member_access_expression qualified_name", (node: Node) => access(node.firstChild, field(node, "name"))),
		conditional_access_expression: conditionalAccess,
		invocation_expression: (node) => call(field(node, "function"), partsOf(field(node, "arguments"))),
		...forEach("object_creation_expression cast_expression nullable_type array_creation_expression", fields("type")),
		...forEach(
			"parenthesized_expression await_expression postfix_unary_expression primary_constructor_base_type",
			firstPart,
		),
		...forEach("as_expression argument", lastPart),
		// The names in `new Cart { Total = 1 }` are members of the new object.
		assignment_expression: (node) =>
			node.parent?.type === "initializer_expression" ? member(node.parent.parent, field(node, "left")) : lastPart(node),
		conditional_expression: fields("consequence", "alternative"),
		binary_expression: (node) => (field(node, "operator")?.type === "??" ? anyPart(node) : primitive()),
		element_access_expression: (node) => elementOf(field(node, "expression")),
		array_type: (node) => listOf(field(node, "type")),
		...forEach("predefined_type string_literal", primitive),
		...forEach("null_literal throw_expression", nothing),
	},
	types: forEach(`${CLASSES} enum_declaration`, (node: Node) => ({
		name: field(node, "name"),
		bases: partsOf(childOfType(node, "base_list")),
	})),
	functions: forEach(
		"method_declaration constructor_declaration local_function_statement lambda_expression",
		functionOf,
	),
	variables: {
		variable_declaration: (node) =>
			partsOf(node)
				.slice(1)
				.map((each) => ({ pattern: field(each, "name"), type: typeOf(node), value: partsOf(each)[1] })),
		...forEach("property_declaration declaration_pattern declaration_expression catch_declaration", (node: Node) => [
			declared(node),
		]),
		enum_member_declaration: (node) => [{ pattern: field(node, "name"), type: self(node) }],
		// The parameters of a primary constructor.
		...forEach(CLASSES, (node: Node) => partsOf(childOfType(node, "parameter_list")).map(declared)),
		foreach_statement: (node) => [
			{ pattern: field(node, "left"), type: typeOf(node), value: iterationOf(field(node, "right")) },
		],
		type_parameter: (node) => [{ pattern: field(node, "name"), type: typeParameter() }],
		type_parameter_constraints_clause: (node) => {
			const [pattern, ...constraints] = partsOf(node);
			return [{ pattern, value: union(...constraints.map(fields("type"))), update: "narrowing" }];
		},
	},
	expectedBy: { argument: expected, argument_list: argumentOf(fields("function")) },
	blocks: ["block", "for_statement", "foreach_statement", "catch_clause", "using_statement", "arrow_expression_clause"],
};
