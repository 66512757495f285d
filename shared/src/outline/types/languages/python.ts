import type { Node } from "web-tree-sitter";
import { field } from "../../languages/nodes.ts";
import {
	anyPart,
	builtIn,
	call,
	type Draft,
	elementOf,
	type FunctionSyntax,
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
	tupleOf,
	tuplePattern,
	UNKNOWN,
	union,
	type Variable,
} from "../syntax.ts";

const SELF = /^(?:self|cls|Self)$/;
/** An annotation in quotes. Only its names are read, and taken as alternatives. */
const QUOTED_TYPE = /^["'][\w.|, [\]]+["']$/;

function quoted(node: Node): Draft {
	if (node.parent?.type !== "type" || !QUOTED_TYPE.test(node.text)) return primitive();
	const nameOf = (path: string): Draft => {
		const [first, ...rest] = path.split(".");
		const start: Draft = { kind: "name", name: first, node, parts: [] };
		return rest.reduce((of: Draft, name) => ({ kind: "member", name, parts: [of] }), start);
	};
	const [outer = "", ...inner] = node.text.match(/[\w.]+/g) ?? [];
	return node.text.includes("[") ? generic(nameOf(outer), inner.map(nameOf)) : union(...[outer, ...inner].map(nameOf));
}

function called(node: Node): Draft {
	const callee = field(node, "function");
	const args = partsOf(field(node, "arguments"));
	if (callee?.text === "cast") return args[0];
	return callee?.text === "super" ? superOf(node) : call(callee, args);
}

/** Brackets hold type arguments after a name that starts like a class's, and an index after anything else. */
function subscript(node: Node): Draft {
	const of = field(node, "value");
	const inside = node.childrenForFieldName("subscript");
	if (/(?:^|\.)[A-Z][a-z]\w*$/.test(of?.text ?? "")) return generic(of, inside);
	return inside[0]?.type === "slice" ? of : elementOf(of);
}

function parameter(node: Node): Variable {
	const pattern = field(node, "name") ?? partsOf(node)[0] ?? node;
	return { pattern, type: field(node, "type"), value: field(node, "value") };
}

const functionOf = (node: Node): FunctionSyntax => ({
	name: field(node, "name"),
	parameters: partsOf(field(node, "parameters"))
		.map(parameter)
		.filter(({ pattern }) => !SELF.test(pattern?.text ?? "")),
	result: field(node, "return_type"),
	value: node.type === "lambda" ? field(node, "body") : undefined,
	isGetter: node.previousNamedSibling?.type === "decorator" && /property$/.test(node.previousNamedSibling.text),
});

function assignment(node: Node): Variable[] {
	const target = field(node, "left") ?? field(node, "name");
	const type = field(node, "type");
	const value = field(node, "right") ?? field(node, "value");
	if (target?.type !== "attribute" || field(target, "object")?.text !== "self")
		return [{ pattern: target, type, value }];
	return [{ pattern: field(target, "attribute"), type, value, isField: true, update: type ? undefined : "assignment" }];
}

function narrowing(node: Node): Variable[] {
	if (field(node, "function")?.text !== "isinstance") return [];
	const [pattern, type] = partsOf(field(node, "arguments"));
	return [{ pattern, value: type?.type === "tuple" ? anyPart(type) : type, update: "narrowing" }];
}

const COMPREHENSIONS = "list_comprehension set_comprehension generator_expression";

export const python: TypeSyntax = {
	terms: {
		identifier: (node) => (SELF.test(node.text) ? self(node) : name(node)),
		attribute: (node) => member(field(node, "object"), field(node, "attribute")),
		member_type: (node) => member(firstPart(node), partsOf(node)[1]),
		call: called,
		subscript,
		generic_type: (node) => generic(firstPart(node), partsOf(partsOf(node)[1])),
		...forEach("type parenthesized_expression await", firstPart),
		...forEach("assignment named_expression", lastPart),
		...forEach("union_type boolean_operator", anyPart),
		binary_operator: (node) => (field(node, "operator")?.type === "|" ? anyPart(node) : UNKNOWN),
		conditional_expression: (node) => union(firstPart(node), lastPart(node)),
		...forEach("tuple expression_list", (node: Node) => tupleOf(partsOf(node))),
		...forEach("list set", (node: Node) => listOf(anyPart(node))),
		...forEach(COMPREHENSIONS, (node: Node) => listOf(field(node, "body"))),
		...forEach("dictionary dictionary_comprehension", () => builtIn("dict", UNKNOWN, UNKNOWN)),
		...forEach("integer float true false concatenated_string", primitive),
		string: quoted,
		none: nothing,
	},
	types: {
		class_definition: (node) => {
			const bases = partsOf(field(node, "superclasses")).filter(({ type }) => type !== "keyword_argument");
			return { name: field(node, "name"), bases, isStructural: bases.some(({ text }) => /\bProtocol\b/.test(text)) };
		},
	},
	functions: forEach("function_definition lambda", functionOf),
	variables: {
		...forEach("assignment named_expression", assignment),
		...forEach("for_statement for_in_clause", (node: Node) => [
			{ pattern: field(node, "left"), value: iterationOf(field(node, "right")) },
		]),
		as_pattern: (node) => [{ pattern: partsOf(field(node, "alias"))[0], value: firstPart(node) }],
		call: narrowing,
	},
	patterns: forEach("pattern_list tuple_pattern list_pattern", tuplePattern),
	blocks: [...COMPREHENSIONS.split(" "), "dictionary_comprehension"],
};
