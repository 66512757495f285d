import type { Node } from "web-tree-sitter";
import { childrenOf, childrenOfType, field, firstChildOf, lastChildOf } from "../../languages/nodes.ts";
import type { Draft } from "../draft.ts";
import * as draft from "../draft.ts";
import type { FunctionSyntax, TypeSyntax, Variable } from "../syntax.ts";

/** One for each name, as in `a, b int`, and one for a parameter with no name. */
function variablesOf(node: Node): Variable[] {
	const written = field(node, "type");
	const type = node.type === "variadic_parameter_declaration" ? draft.listOf(written) : written;
	const names = node.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
	if (!type) return assigned(names, field(node, "value"));
	return (names.length > 0 ? names : [undefined]).map((pattern) => ({ pattern, type }));
}

/** `a, b := x, y` or `a, err := f()`. In `a, ok := m[k]`, `ok` gets no value. */
function assigned(names: Node[], right: Node | null): Variable[] {
	const values = childrenOf(right);
	const unpacksCall = names.length > values.length && values[0]?.type === "call_expression";
	return names.map((pattern, index) => ({
		pattern,
		value: unpacksCall ? draft.elementOf(values[0], index) : values[index],
	}));
}

function resultOf(node: Node | null): Draft {
	if (node?.type !== "parameter_list") return node;
	const types = childrenOf(node)
		.flatMap(variablesOf)
		.map(({ type }) => type);
	return types.length === 1 ? types[0] : draft.tupleOf(types);
}

function functionOf(node: Node): FunctionSyntax {
	const [receiver] = childrenOf(field(node, "receiver"));
	const result = field(node, "result");
	const namedResults = result?.type === "parameter_list" ? childrenOf(result) : [];
	const variables = [...childrenOf(field(node, "parameters")), ...namedResults, ...(receiver ? [receiver] : [])];
	return {
		name: field(node, "name"),
		parameters: variables.flatMap(variablesOf),
		result: resultOf(result) ?? draft.nothing(),
		extends: field(receiver, "type"),
	};
}

/** The embedded types of a struct or an interface, or else the type that it is defined as. */
function basesOf(type: Node | null): Draft[] {
	if (type?.type === "interface_type") return childrenOfType(type, "type_elem");
	if (type?.type !== "struct_type") return [type];
	return childrenOf(firstChildOf(type)).flatMap((each) => (field(each, "name") ? [] : field(each, "type")));
}

/** An embedded field goes by the name of its type. */
function fieldsOf(node: Node): Variable[] {
	const type = field(node, "type");
	return field(node, "name") ? variablesOf(node) : [{ pattern: field(type, "name") ?? type, type }];
}

/** `new`, `make` and `append` give the type of their first argument. */
function callResultOf(node: Node): Draft {
	const callee = field(node, "function");
	const args = childrenOf(field(node, "arguments"));
	return /^(?:new|make|append)$/.test(callee?.text ?? "") ? args[0] : draft.call(callee, args);
}

export const go: TypeSyntax = {
	terms: {
		"identifier type_identifier package_identifier": draft.name,
		selector_expression: draft.memberIn("operand", "field"),
		qualified_type: draft.memberIn("package", "name"),
		call_expression: callResultOf,
		generic_type: (node) => draft.generic(field(node, "type"), childrenOf(field(node, "type_arguments"))),
		"composite_literal type_assertion_expression type_conversion_expression": draft.anyField("type"),
		"parenthesized_expression parenthesized_type pointer_type slice_expression type_elem": firstChildOf,
		unary_expression: (node) => (node.text.startsWith("<-") ? draft.elementOf(firstChildOf(node)) : firstChildOf(node)),
		index_expression: (node) => draft.elementOf(field(node, "operand")),
		"slice_type array_type map_type channel_type": (node) => draft.listOf(lastChildOf(node)),
		// The keys of a struct's literal are its fields.
		keyed_element: (node) => draft.member(node.parent?.parent, firstChildOf(field(node, "key"))),
		nil: draft.nothing,
	},
	types: {
		"type_spec type_alias": (node) => ({
			name: field(node, "name"),
			bases: basesOf(field(node, "type")),
			isStructural: field(node, "type")?.type === "interface_type",
		}),
	},
	functions: { "function_declaration method_declaration method_elem func_literal function_type": functionOf },
	variables: {
		"var_spec const_spec": variablesOf,
		field_declaration: fieldsOf,
		short_var_declaration: (node) => assigned(childrenOf(field(node, "left")), field(node, "right")),
		range_clause: (node) =>
			childrenOf(field(node, "left")).map((pattern, index) => ({
				pattern,
				value: index === 1 ? draft.elementOf(field(node, "right")) : draft.UNKNOWN,
			})),
		// In each case of `switch v := x.(type)`, `v` has the case's type.
		type_case: (node) => [
			{
				pattern: firstChildOf(field(node.parent, "alias")),
				type: draft.union(...node.childrenForFieldName("type").filter(({ isNamed }) => isNamed)),
				visibleFrom: node.startIndex,
			},
		],
		type_parameter_declaration: (node) => [
			{ pattern: field(node, "name"), type: draft.typeParameter(firstChildOf(field(node, "type") ?? node)) },
		],
	},
	blocks: ["block", "if_statement", "for_statement", "expression_switch_statement", "expression_case", "type_case"],
	hasShadowing: true,
};
