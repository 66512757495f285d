// TypeScript and JavaScript.
import type { Node } from "web-tree-sitter";
import {
	childOfType,
	childrenOf,
	field,
	firstChildOf,
	lastChildOf,
	type MaybeNode,
	tokenOf,
} from "../../languages/nodes.ts";
import type { Draft } from "../draft.ts";
import * as draft from "../draft.ts";
import type { FunctionSyntax, TypeSyntax, Variable } from "../syntax.ts";

const SIGNATURES = ["call_signature", "construct_signature"];

/** `X.prototype` has the members of `X`. */
function access(node: Node): Draft {
	const property = field(node, "property");
	return property?.text === "prototype" ? field(node, "object") : draft.member(field(node, "object"), property);
}

function calleeOf(node: Node): Draft {
	const callee = field(node, "function") ?? field(node, "constructor") ?? field(node, "name");
	const typeArguments = field(node, "type_arguments");
	return typeArguments ? draft.generic(callee, childrenOf(typeArguments)) : callee;
}

function operation(node: Node): Draft {
	const operator = field(node, "operator")?.type;
	if (operator === "&&") return field(node, "right");
	return operator === "??" || operator === "||" ? draft.anyField("left", "right")(node) : draft.primitive();
}

/** `x as T` has the type `T`. `x as const` and `x as any` keep the type of `x`. */
const cast = (node: Node): Draft =>
	/\b(?:any|const)$/.test(node.lastChild?.text ?? "") ? firstChildOf(node) : lastChildOf(node);

const indexed = (of: Draft, index: MaybeNode): Draft => {
	const key = /^(["'])[\w$]+\1$/.test(index?.text ?? "") ? index?.text.slice(1, -1) : undefined;
	if (key) return { kind: "member", name: key, parts: [of] };
	return draft.elementOf(of, /^\d+$/.test(index?.text ?? "") ? Number(index?.text) : undefined);
};

function parameter(node: Node): Variable {
	const isField = tokenOf(node, "accessibility_modifier", "readonly") !== undefined;
	return { pattern: field(node, "pattern") ?? node, type: field(node, "type"), value: field(node, "value"), isField };
}

function functionOf(node: Node): FunctionSyntax {
	const bareParameter = field(node, "parameter");
	const body = field(node, "body");
	const parameters = (bareParameter ? [bareParameter] : childrenOf(field(node, "parameters"))).map(parameter);
	const self = parameters[0]?.pattern?.type === "this" ? parameters.shift() : undefined;
	return {
		name: field(node, "name"),
		parameters,
		self,
		result: field(node, "return_type") ?? field(node, "type"),
		value: body?.type === "statement_block" ? undefined : body,
		keepsSelf: node.type === "arrow_function",
	};
}

const method = (node: Node): FunctionSyntax => ({
	...functionOf(node),
	isGetter: tokenOf(node, "get") !== undefined,
});

/** `Store.prototype.get = function () {}` and `app.use = function () {}` add a method from outside. */
function functionExpression(node: Node): FunctionSyntax {
	const target = node.parent?.type === "assignment_expression" ? field(node.parent, "left") : null;
	const owner = target?.type === "member_expression" ? field(target, "object") : null;
	const isMethod = target && owner && !/^(?:this|exports|module)\b/.test(owner.text);
	return { ...functionOf(node), name: isMethod ? field(target, "property") : null, extends: isMethod ? owner : null };
}

/** An interface that can be called has its signatures as bases. */
const signaturesIn = (body: Node | null): Node[] => childrenOf(body).filter(({ type }) => SIGNATURES.includes(type));

/** After `isCart(x)`, `x` has the type that the function's `x is Cart` names. */
function typeGuard(node: Node): Variable[] {
	const callee = field(node, "function");
	if (callee?.type !== "identifier" || !/^is[A-Z]/.test(callee.text)) return [];
	return [{ pattern: firstChildOf(field(node, "arguments")), value: draft.call(callee), update: "narrowing" }];
}

function assignment(node: Node): Variable[] {
	const target = field(node, "left");
	const isField = target?.type === "member_expression" && field(target, "object")?.type === "this";
	const pattern = isField ? field(target, "property") : target;
	return [{ pattern, value: field(node, "right"), isField, update: "assignment" }];
}

const declared = (node: Node): Variable[] => {
	const type = field(node, "type");
	const pattern = field(node, "name") ?? field(node, "property") ?? field(node, "key");
	return [{ pattern, type, value: field(node, "value") ?? draft.nothing() }];
};

const expectedMember = (object: Node, key: Node | null): Draft => ({
	kind: "member",
	name: key?.text,
	parts: [draft.expected(object)],
});

/** In `{ a }`, the one node is both the member's name and the variable's. */
const SHORTHAND = "shorthand_property_identifier_pattern";

function propertyPattern(node: Node, object: Draft): [MaybeNode, Draft] {
	if (node.type === "pair_pattern") return [field(node, "value"), draft.member(object, field(node, "key"))];
	const pattern = field(node, "left") ?? node;
	return [pattern, pattern.type === SHORTHAND ? draft.member(object, pattern) : object];
}

export const typescript: TypeSyntax = {
	terms: {
		"identifier type_identifier shorthand_property_identifier": draft.name,
		"this this_type": draft.self,
		super: draft.superOf,
		"member_expression nested_identifier": access,
		nested_type_identifier: draft.memberIn("module", "name"),
		// A class stands for its constructor where a function is needed, and for its instance everywhere else.
		"call_expression new_expression": draft.callOf(calleeOf),
		generic_type: calleeOf,
		extends_clause: (node) => draft.generic(field(node, "value"), childrenOf(field(node, "type_arguments"))),
		subscript_expression: (node) => indexed(field(node, "object"), field(node, "index")),
		lookup_type: (node) => indexed(firstChildOf(node), childrenOf(node)[1]),
		"parenthesized_expression non_null_expression await_expression satisfies_expression": firstChildOf,
		"type_annotation parenthesized_type readonly_type type_query type_assertion constraint": firstChildOf,
		"optional_type rest_type type_predicate_annotation": firstChildOf,
		type_predicate: draft.anyField("type"),
		// The grammar reads `+a!.b` as `(+a)!.b`.
		unary_expression: (node) => (node.parent?.type === "non_null_expression" ? firstChildOf(node) : draft.primitive()),
		"sequence_expression assignment_expression augmented_assignment_expression": lastChildOf,
		"union_type intersection_type implements_clause extends_type_clause type_arguments": draft.anyChild,
		"ternary_expression conditional_type": draft.anyField("consequence", "alternative"),
		"string template_string number regex true false": draft.primitive,
		"null undefined literal_type": draft.nothing,
		"required_parameter optional_parameter": draft.anyField("type"),
		predefined_type: (node) => (/^(?:any|unknown|object)$/.test(node.text) ? draft.UNKNOWN : draft.primitive()),
		as_expression: cast,
		binary_expression: operation,
		array: (node) => draft.listOf(draft.anyChild(node)),
		spread_element: (node) => draft.iterationOf(firstChildOf(node)),
		array_type: (node) => draft.listOf(firstChildOf(node)),
		tuple_type: (node) => draft.tupleOf(childrenOf(node)),
	},
	types: {
		"class class_declaration abstract_class_declaration": (node) => ({
			name: field(node, "name"),
			bases: childrenOf(childOfType(node, "class_heritage")),
		}),
		interface_declaration: (node) => ({
			name: field(node, "name"),
			bases: [...childrenOf(childOfType(node, "extends_type_clause")), ...signaturesIn(field(node, "body"))],
			isStructural: true,
		}),
		type_alias_declaration: (node) => ({
			name: field(node, "name"),
			bases: [field(node, "value")],
			isLiteral: true,
			isAlias: true,
		}),
		internal_module: (node) => ({ name: field(node, "name"), isNamespace: true }),
		object_type: (node) => {
			const values = field(childOfType(node, "index_signature"), "type");
			return { bases: values ? [draft.listOf(values)] : signaturesIn(node), isLiteral: true, isStructural: true };
		},
		object: (node) => ({ bases: [draft.expected(node)], isLiteral: true }),
		// A constructor function, as in `function Job() { this.id = 1 }`.
		function_declaration: (node) =>
			/^function [A-Z][^{]*\{[^{}]*\bthis\b/.test(node.text.slice(0, 500)) ? { name: field(node, "name") } : undefined,
	},
	functions: {
		"function_declaration generator_function_declaration function_signature": functionOf,
		"arrow_function generator_function function_type constructor_type": functionOf,
		"method_definition method_signature abstract_method_signature": method,
		[SIGNATURES.join(" ")]: functionOf,
		function_expression: functionExpression,
	},
	variables: {
		"variable_declarator public_field_definition field_definition property_signature pair": declared,
		"assignment_expression augmented_assignment_expression": assignment,
		shorthand_property_identifier: (node) => [{ pattern: node, value: node }],
		for_in_statement: (node) => [{ pattern: field(node, "left"), value: draft.iterationOf(field(node, "right")) }],
		call_expression: typeGuard,
		catch_clause: (node) => [{ pattern: field(node, "parameter") }],
		type_parameter: (node) => [{ pattern: field(node, "name"), type: draft.typeParameter(field(node, "constraint")) }],
		export_statement: (node) => {
			const value = field(node, "value");
			return value ? [{ pattern: tokenOf(node, "default"), value }] : [];
		},
		binary_expression: (node) =>
			field(node, "operator")?.type === "instanceof"
				? [{ pattern: field(node, "left"), value: field(node, "right"), update: "narrowing" }]
				: [],
	},
	patterns: {
		object_pattern: (node, value) => childrenOf(node).map((part) => propertyPattern(part, value)),
		array_pattern: draft.tuplePattern,
		assignment_pattern: (node, value) => [[field(node, "left"), draft.union(value, field(node, "right"))]],
		rest_pattern: (node, value) => [[firstChildOf(node), value]],
	},
	expectedBy: {
		arguments: draft.argumentOf(calleeOf),
		"variable_declarator public_field_definition required_parameter": (parent) =>
			field(parent, "type") ?? draft.nothing(),
		"as_expression satisfies_expression": lastChildOf,
		"return_statement arrow_function": draft.returned,
		"parenthesized_expression ternary_expression binary_expression": draft.expected,
		assignment_expression: (parent) => field(parent, "left"),
		array: (parent) => draft.elementOf(draft.expected(parent)),
		pair: (parent) => parent.parent && expectedMember(parent.parent, field(parent, "key")),
		object: (parent, child) => expectedMember(parent, field(child, "name")),
	},
	blocks: ["statement_block", "for_statement", "for_in_statement", "catch_clause"],
	// The declarations in `declare module "a" { … }` count as the file's top-level ones.
	isPartOfOuterScope: (block) => block.previousNamedSibling?.type === "string" && block.parent?.type === "module",
};
