// TypeScript and JavaScript.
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
	returned,
	self,
	superOf,
	type TypeDeclaration,
	type TypeSyntax,
	tupleOf,
	tuplePattern,
	typeParameter,
	UNKNOWN,
	union,
	type Variable,
} from "../syntax.ts";

const SIGNATURES = ["call_signature", "construct_signature"];

/** `X.prototype` has the members of `X`. */
function access(node: Node): Draft {
	const property = field(node, "property");
	return property?.text === "prototype" ? field(node, "object") : member(field(node, "object"), property);
}

function calleeOf(node: Node): Draft {
	const callee = field(node, "function") ?? field(node, "constructor") ?? field(node, "name");
	const typeArguments = field(node, "type_arguments");
	return typeArguments ? generic(callee, partsOf(typeArguments)) : callee;
}

/** A class stands for its constructor where a function is needed, and for its instance everywhere else. */
const called = (node: Node): Draft => call(calleeOf(node), partsOf(field(node, "arguments")));

function operation(node: Node): Draft {
	const operator = field(node, "operator")?.type;
	if (operator === "&&") return field(node, "right");
	return operator === "??" || operator === "||" ? fields("left", "right")(node) : primitive();
}

/** `x as const` has no type among its parts, and `x as any` keeps the type of `x` as the better guess. */
const cast = (node: Node): Draft =>
	/\b(?:any|const)$/.test(node.lastChild?.text ?? "") ? firstPart(node) : lastPart(node);

const indexed = (of: Draft, index: Node | null | undefined): Draft => {
	const key = /^(["'])[\w$]+\1$/.test(index?.text ?? "") ? index?.text.slice(1, -1) : undefined;
	if (key) return { kind: "member", name: key, parts: [of] };
	return elementOf(of, /^\d+$/.test(index?.text ?? "") ? Number(index?.text) : undefined);
};

function parameter(node: Node): Variable {
	const isField = node.children.some(({ type }) => type === "accessibility_modifier" || type === "readonly");
	return { pattern: field(node, "pattern") ?? node, type: field(node, "type"), value: field(node, "value"), isField };
}

function functionOf(node: Node): FunctionSyntax {
	const single = field(node, "parameter");
	const body = field(node, "body");
	const parameters = (single ? [single] : partsOf(field(node, "parameters"))).map(parameter);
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
	isGetter: node.children.some(({ type }) => type === "get"),
});

/** `Store.prototype.get = function () {}` and `app.use = function () {}` add a method from outside. */
function functionExpression(node: Node): FunctionSyntax {
	const target = node.parent?.type === "assignment_expression" ? field(node.parent, "left") : null;
	const owner = target?.type === "member_expression" ? field(target, "object") : null;
	const isMethod = target && owner && !/^(?:this|exports|module)\b/.test(owner.text);
	return { ...functionOf(node), name: isMethod ? field(target, "property") : null, extends: isMethod ? owner : null };
}

/** An interface that can be called has its signatures as bases. */
const signaturesIn = (body: Node | null): Node[] => partsOf(body).filter(({ type }) => SIGNATURES.includes(type));

/** After `isCart(x)`, `x` has the type that the function's `x is Cart` names. */
function typeGuard(node: Node): Variable[] {
	const callee = field(node, "function");
	if (callee?.type !== "identifier" || !/^is[A-Z]/.test(callee.text)) return [];
	return [{ pattern: partsOf(field(node, "arguments"))[0], value: call(callee), update: "narrowing" }];
}

function classOf(node: Node): TypeDeclaration {
	return { name: field(node, "name"), bases: partsOf(childOfType(node, "class_heritage")) };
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
	return [{ pattern, type, value: field(node, "value") ?? nothing() }];
};

const expectedMember = (object: Node, key: Node | null): Draft => ({
	kind: "member",
	name: key?.text,
	parts: [expected(object)],
});

/** In `{ a }`, the one node is both the member's name and the variable's. */
const SHORTHAND = "shorthand_property_identifier_pattern";

function propertyPattern(node: Node, object: Draft): [Node | null | undefined, Draft] {
	if (node.type === "pair_pattern") return [field(node, "value"), member(object, field(node, "key"))];
	const pattern = field(node, "left") ?? node;
	return [pattern, pattern.type === SHORTHAND ? member(object, pattern) : object];
}

export const typescript: TypeSyntax = {
	terms: {
		...forEach("identifier type_identifier shorthand_property_identifier", name),
		...forEach("this this_type", self),
		super: superOf,
		...forEach("member_expression nested_identifier", access),
		nested_type_identifier: (node) => member(field(node, "module"), field(node, "name")),
		...forEach("call_expression new_expression", called),
		generic_type: calleeOf,
		extends_clause: (node) => generic(field(node, "value"), partsOf(field(node, "type_arguments"))),
		subscript_expression: (node) => indexed(field(node, "object"), field(node, "index")),
		lookup_type: (node) => indexed(firstPart(node), partsOf(node)[1]),
		...forEach("parenthesized_expression non_null_expression await_expression satisfies_expression", firstPart),
		...forEach("type_annotation parenthesized_type readonly_type type_query type_assertion constraint", firstPart),
		...forEach("optional_type rest_type type_predicate_annotation", firstPart),
		type_predicate: fields("type"),
		// The grammar reads `+a!.b` as `(+a)!.b`.
		unary_expression: (node) => (node.parent?.type === "non_null_expression" ? firstPart(node) : primitive()),
		...forEach("sequence_expression assignment_expression augmented_assignment_expression", lastPart),
		...forEach("union_type intersection_type implements_clause extends_type_clause type_arguments", anyPart),
		...forEach("ternary_expression conditional_type", fields("consequence", "alternative")),
		...forEach("string template_string number regex true false", primitive),
		...forEach("null undefined literal_type", nothing),
		...forEach("required_parameter optional_parameter", fields("type")),
		predefined_type: (node) => (/^(?:any|unknown|object)$/.test(node.text) ? UNKNOWN : primitive()),
		as_expression: cast,
		binary_expression: operation,
		array: (node) => listOf(anyPart(node)),
		spread_element: (node) => iterationOf(firstPart(node)),
		array_type: (node) => listOf(firstPart(node)),
		tuple_type: (node) => tupleOf(partsOf(node)),
	},
	types: {
		...forEach("class class_declaration abstract_class_declaration", classOf),
		interface_declaration: (node) => ({
			name: field(node, "name"),
			bases: [...partsOf(childOfType(node, "extends_type_clause")), ...signaturesIn(field(node, "body"))],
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
			const values = field(childOfType(node, "index_signature") ?? node, "type");
			return { bases: values ? [listOf(values)] : signaturesIn(node), isLiteral: true, isStructural: true };
		},
		object: (node) => ({ bases: [expected(node)], isLiteral: true }),
		// A constructor function, from before JavaScript had classes.
		function_declaration: (node) =>
			/^function [A-Z][^{]*\{[^{}]*\bthis\b/.test(node.text.slice(0, 500)) ? { name: field(node, "name") } : undefined,
	},
	functions: {
		...forEach("function_declaration generator_function_declaration function_signature", functionOf),
		...forEach("arrow_function generator_function function_type constructor_type", functionOf),
		...forEach("method_definition method_signature abstract_method_signature", method),
		...forEach(SIGNATURES.join(" "), functionOf),
		function_expression: functionExpression,
	},
	variables: {
		...forEach("variable_declarator public_field_definition field_definition property_signature pair", declared),
		...forEach("assignment_expression augmented_assignment_expression", assignment),
		shorthand_property_identifier: (node) => [{ pattern: node, value: node }],
		for_in_statement: (node) => [{ pattern: field(node, "left"), value: iterationOf(field(node, "right")) }],
		call_expression: typeGuard,
		catch_clause: (node) => [{ pattern: field(node, "parameter") }],
		type_parameter: (node) => [{ pattern: field(node, "name"), type: typeParameter(field(node, "constraint")) }],
		export_statement: (node) => {
			const value = field(node, "value");
			return value ? [{ pattern: node.children.find(({ type }) => type === "default"), value }] : [];
		},
		binary_expression: (node) =>
			field(node, "operator")?.type === "instanceof"
				? [{ pattern: field(node, "left"), value: field(node, "right"), update: "narrowing" }]
				: [],
	},
	patterns: {
		object_pattern: (node, value) => partsOf(node).map((part) => propertyPattern(part, value)),
		array_pattern: tuplePattern,
		assignment_pattern: (node, value) => [[field(node, "left"), union(value, field(node, "right"))]],
		rest_pattern: (node, value) => [[partsOf(node)[0], value]],
	},
	expectedBy: {
		arguments: argumentOf(calleeOf),
		...forEach(
			"variable_declarator public_field_definition required_parameter",
			(parent: Node) => field(parent, "type") ?? nothing(),
		),
		...forEach("as_expression satisfies_expression", lastPart),
		...forEach("return_statement arrow_function", returned),
		...forEach("parenthesized_expression ternary_expression binary_expression", expected),
		assignment_expression: (parent) => field(parent, "left"),
		array: (parent) => elementOf(expected(parent)),
		pair: (parent) => parent.parent && expectedMember(parent.parent, field(parent, "key")),
		object: (parent, child) => expectedMember(parent, field(child, "name")),
	},
	blocks: ["statement_block", "for_statement", "for_in_statement", "catch_clause"],
	// What `declare module "a" { … }` holds is what the file offers.
	isPartOfOuterScope: (block) => block.previousNamedSibling?.type === "string" && block.parent?.type === "module",
};
