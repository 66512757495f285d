import type { Node } from "web-tree-sitter";
import { childOfType, childrenOf, field, firstChildOf, lastChildOf } from "../../languages/nodes.ts";
import type { Draft } from "../draft.ts";
import * as draft from "../draft.ts";
import type { FunctionSyntax, TypeSyntax, Variable } from "../syntax.ts";

/** The declared type. With `var` there is none, so the value decides. */
const typeOf = (node: Node): Draft => (field(node, "type")?.type === "implicit_type" ? undefined : field(node, "type"));

const typeArguments = (node: Node): Node[] => childrenOf(childOfType(node, "type_argument_list"));

/** The member access `of.name`. The grammar gives `this` and `base` no named node, so they are handled here. */
function memberAccess(of: Node | null, name: Node | null): Draft {
	const receiver = of?.type === "this" ? draft.self(of) : of?.type === "base" ? draft.superOf(of) : of;
	return name?.type === "generic_name"
		? draft.generic(draft.member(receiver, firstChildOf(name)), typeArguments(name))
		: draft.member(receiver, name);
}

function conditionalAccess(node: Node): Draft {
	const binding = childOfType(node, "member_binding_expression");
	return binding ? memberAccess(node.firstChild, field(binding, "name")) : draft.elementOf(node.firstChild);
}

const declared = (node: Node): Variable => ({ pattern: field(node, "name") ?? node, type: typeOf(node) });

function functionOf(node: Node): FunctionSyntax {
	const list = field(node, "parameters");
	const parameters = list?.type === "implicit_parameter" ? [list] : childrenOf(list);
	const [first] = parameters;
	// An extension method, as in `static void Run(this Job job)`.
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
		identifier: draft.name,
		this: draft.self,
		generic_name: (node) => draft.generic(firstChildOf(node), typeArguments(node)),
		"member_access_expression qualified_name": (node) => memberAccess(node.firstChild, field(node, "name")),
		conditional_access_expression: conditionalAccess,
		invocation_expression: draft.callOf((node) => field(node, "function")),
		"object_creation_expression cast_expression nullable_type array_creation_expression": draft.anyField("type"),
		"parenthesized_expression await_expression postfix_unary_expression primary_constructor_base_type": firstChildOf,
		"as_expression argument": lastChildOf,
		// The names in `new Cart { Total = 1 }` are members of the new object.
		assignment_expression: (node) =>
			node.parent?.type === "initializer_expression"
				? draft.member(node.parent.parent, field(node, "left"))
				: lastChildOf(node),
		conditional_expression: draft.anyField("consequence", "alternative"),
		binary_expression: (node) => (field(node, "operator")?.type === "??" ? draft.anyChild(node) : draft.primitive()),
		element_access_expression: (node) => draft.elementOf(field(node, "expression")),
		array_type: (node) => draft.listOf(field(node, "type")),
		"predefined_type string_literal": draft.primitive,
		"null_literal throw_expression": draft.nothing,
	},
	types: {
		[`${CLASSES} enum_declaration`]: (node) => ({
			name: field(node, "name"),
			bases: childrenOf(childOfType(node, "base_list")),
		}),
	},
	functions: { "method_declaration constructor_declaration local_function_statement lambda_expression": functionOf },
	variables: {
		variable_declaration: (node) =>
			childrenOf(node)
				.slice(1)
				.map((each) => ({ pattern: field(each, "name"), type: typeOf(node), value: childrenOf(each)[1] })),
		"property_declaration declaration_pattern declaration_expression catch_declaration": (node) => [declared(node)],
		enum_member_declaration: (node) => [{ pattern: field(node, "name"), type: draft.self(node) }],
		// The parameters of a primary constructor.
		[CLASSES]: (node) => childrenOf(childOfType(node, "parameter_list")).map(declared),
		foreach_statement: (node) => [
			{ pattern: field(node, "left"), type: typeOf(node), value: draft.iterationOf(field(node, "right")) },
		],
		type_parameter: (node) => [{ pattern: field(node, "name"), type: draft.typeParameter() }],
		type_parameter_constraints_clause: (node) => {
			const [pattern, ...constraints] = childrenOf(node);
			return [{ pattern, value: draft.union(...constraints.map(draft.anyField("type"))), update: "narrowing" }];
		},
	},
	expectedBy: { argument: draft.expected, argument_list: draft.argumentOf(draft.anyField("function")) },
	blocks: ["block", "for_statement", "foreach_statement", "catch_clause", "using_statement", "arrow_expression_clause"],
};
