import type { Node } from "web-tree-sitter";
import { field } from "../../languages/nodes.ts";
import {
	call,
	type Draft,
	elementOf,
	type FunctionSyntax,
	fields,
	firstPart,
	forEach,
	generic,
	lastPart,
	listOf,
	member,
	name,
	nothing,
	partsOf,
	type TypeSyntax,
	tupleOf,
	typeParameter,
	UNKNOWN,
	union,
	type Variable,
} from "../syntax.ts";

/** One for each name, as in `a, b int`, and one for a parameter with no name. */
function variablesOf(node: Node): Variable[] {
	const written = field(node, "type");
	const type = node.type === "variadic_parameter_declaration" ? listOf(written) : written;
	const names = node.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
	if (!type) return assigned(names, field(node, "value"));
	return (names.length > 0 ? names : [undefined]).map((pattern) => ({ pattern, type }));
}

/** `a, b := x, y` or `a, err := f()`. After anything but a call, a second name only says whether it worked. */
function assigned(names: Node[], right: Node | null): Variable[] {
	const values = partsOf(right);
	const isSpread = names.length > values.length && values[0]?.type === "call_expression";
	return names.map((pattern, index) => ({ pattern, value: isSpread ? elementOf(values[0], index) : values[index] }));
}

function resultOf(node: Node | null): Draft {
	if (node?.type !== "parameter_list") return node;
	const types = partsOf(node)
		.flatMap(variablesOf)
		.map(({ type }) => type);
	return types.length === 1 ? types[0] : tupleOf(types);
}

function functionOf(node: Node): FunctionSyntax {
	const [receiver] = partsOf(field(node, "receiver"));
	const result = field(node, "result");
	const namedResults = result?.type === "parameter_list" ? partsOf(result) : [];
	return {
		name: field(node, "name"),
		parameters: [...partsOf(field(node, "parameters")), ...namedResults, ...(receiver ? [receiver] : [])].flatMap(
			variablesOf,
		),
		result: resultOf(result) ?? nothing(),
		extends: receiver && field(receiver, "type"),
	};
}

/** The embedded types of a struct or an interface, or else the type that it is defined as. */
function basesOf(type: Node | null): Draft[] {
	if (type?.type === "interface_type") return partsOf(type).filter((part) => part.type === "type_elem");
	if (type?.type !== "struct_type") return [type];
	return partsOf(partsOf(type)[0]).flatMap((each) => (field(each, "name") ? [] : field(each, "type")));
}

/** An embedded field goes by the name of its type. */
function fieldsOf(node: Node): Variable[] {
	const type = field(node, "type");
	return field(node, "name") ? variablesOf(node) : [{ pattern: (type && field(type, "name")) ?? type, type }];
}

function called(node: Node): Draft {
	const callee = field(node, "function");
	const args = partsOf(field(node, "arguments"));
	return /^(?:new|make|append)$/.test(callee?.text ?? "") ? args[0] : call(callee, args);
}

export const go: TypeSyntax = {
	terms: {
		...forEach("identifier type_identifier package_identifier", name),
		selector_expression: (node) => member(field(node, "operand"), field(node, "field")),
		qualified_type: (node) => member(field(node, "package"), field(node, "name")),
		call_expression: called,
		generic_type: (node) => generic(field(node, "type"), partsOf(field(node, "type_arguments"))),
		...forEach("composite_literal type_assertion_expression type_conversion_expression", fields("type")),
		...forEach("parenthesized_expression parenthesized_type pointer_type slice_expression type_elem", firstPart),
		unary_expression: (node) => (node.text.startsWith("<-") ? elementOf(firstPart(node)) : firstPart(node)),
		index_expression: (node) => elementOf(field(node, "operand")),
		...forEach("slice_type array_type map_type channel_type", (node: Node) => listOf(lastPart(node))),
		// The keys of a struct's literal are its fields.
		keyed_element: (node) => member(node.parent?.parent, partsOf(field(node, "key"))[0]),
		nil: nothing,
	},
	types: forEach("type_spec type_alias", (node: Node) => ({
		name: field(node, "name"),
		bases: basesOf(field(node, "type")),
		isStructural: field(node, "type")?.type === "interface_type",
	})),
	functions: forEach("function_declaration method_declaration method_elem func_literal function_type", functionOf),
	variables: {
		...forEach("var_spec const_spec", variablesOf),
		field_declaration: fieldsOf,
		short_var_declaration: (node) => assigned(partsOf(field(node, "left")), field(node, "right")),
		range_clause: (node) =>
			partsOf(field(node, "left")).map((pattern, index) => ({
				pattern,
				value: index === 1 ? elementOf(field(node, "right")) : UNKNOWN,
			})),
		type_case: (node) => [
			{
				pattern: node.parent && partsOf(field(node.parent, "alias"))[0],
				type: union(...node.childrenForFieldName("type").filter(({ isNamed }) => isNamed)),
				visibleFrom: node.startIndex,
			},
		],
		type_parameter_declaration: (node) => [
			{ pattern: field(node, "name"), type: typeParameter(firstPart(field(node, "type") ?? node)) },
		],
	},
	blocks: ["block", "if_statement", "for_statement", "expression_switch_statement", "expression_case", "type_case"],
	hasShadowing: true,
};
