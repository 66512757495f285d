import type { Node } from "web-tree-sitter";
import { childrenOf, field, firstChildOf, lastChildOf } from "../../languages/nodes.ts";
import type { Draft } from "../draft.ts";
import * as draft from "../draft.ts";
import type { FunctionSyntax, TypeSyntax, Variable } from "../syntax.ts";

const SELF = /^(?:self|cls|Self)$/;
/** An annotation in quotes, such as `"Job | None"` or `"list[Job]"`. Only its names are read, without their nesting. */
const QUOTED_TYPE = /^["'][\w.|, [\]]+["']$/;

function typeOfString(node: Node): Draft {
	if (node.parent?.type !== "type" || !QUOTED_TYPE.test(node.text)) return draft.primitive();
	const nameOf = (path: string): Draft => {
		const [first, ...rest] = path.split(".");
		const start: Draft = { kind: "name", name: first, node, parts: [] };
		return rest.reduce((of: Draft, name) => ({ kind: "member", name, parts: [of] }), start);
	};
	const [outer = "", ...inner] = node.text.match(/[\w.]+/g) ?? [];
	return node.text.includes("[")
		? draft.generic(nameOf(outer), inner.map(nameOf))
		: draft.union(...[outer, ...inner].map(nameOf));
}

function typeOfCall(node: Node): Draft {
	const callee = field(node, "function");
	const args = childrenOf(field(node, "arguments"));
	if (callee?.text === "cast") return args[0];
	return callee?.text === "super" ? draft.superOf(node) : draft.call(callee, args);
}

/** Brackets hold type arguments after a name that starts like a class's, and an index after anything else. */
function subscript(node: Node): Draft {
	const of = field(node, "value");
	const inside = node.childrenForFieldName("subscript");
	if (/(?:^|\.)[A-Z][a-z]\w*$/.test(of?.text ?? "")) return draft.generic(of, inside);
	return inside[0]?.type === "slice" ? of : draft.elementOf(of);
}

function parameter(node: Node): Variable {
	const pattern = field(node, "name") ?? firstChildOf(node) ?? node;
	return { pattern, type: field(node, "type"), value: field(node, "value") };
}

const functionOf = (node: Node): FunctionSyntax => ({
	name: field(node, "name"),
	parameters: childrenOf(field(node, "parameters"))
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
	const isOnSelf = target?.type === "attribute" && field(target, "object")?.text === "self";
	if (!isOnSelf) return [{ pattern: target, type, value }];
	return [{ pattern: field(target, "attribute"), type, value, isField: true, update: type ? undefined : "assignment" }];
}

function narrowing(node: Node): Variable[] {
	if (field(node, "function")?.text !== "isinstance") return [];
	const [pattern, type] = childrenOf(field(node, "arguments"));
	return [{ pattern, value: type?.type === "tuple" ? draft.anyChild(type) : type, update: "narrowing" }];
}

const COMPREHENSIONS = "list_comprehension set_comprehension generator_expression";

export const python: TypeSyntax = {
	terms: {
		identifier: (node) => (SELF.test(node.text) ? draft.self(node) : draft.name(node)),
		attribute: draft.memberIn("object", "attribute"),
		member_type: (node) => draft.member(firstChildOf(node), childrenOf(node)[1]),
		call: typeOfCall,
		subscript,
		generic_type: (node) => draft.generic(firstChildOf(node), childrenOf(childrenOf(node)[1])),
		"type parenthesized_expression await": firstChildOf,
		"assignment named_expression": lastChildOf,
		"union_type boolean_operator": draft.anyChild,
		binary_operator: (node) => (field(node, "operator")?.type === "|" ? draft.anyChild(node) : draft.UNKNOWN),
		conditional_expression: (node) => draft.union(firstChildOf(node), lastChildOf(node)),
		"tuple expression_list": (node) => draft.tupleOf(childrenOf(node)),
		"list set": (node) => draft.listOf(draft.anyChild(node)),
		[COMPREHENSIONS]: (node) => draft.listOf(field(node, "body")),
		"dictionary dictionary_comprehension": () => draft.builtIn("dict", draft.UNKNOWN, draft.UNKNOWN),
		"integer float true false concatenated_string": draft.primitive,
		string: typeOfString,
		none: draft.nothing,
	},
	types: {
		class_definition: (node) => {
			const bases = childrenOf(field(node, "superclasses")).filter(({ type }) => type !== "keyword_argument");
			return { name: field(node, "name"), bases, isStructural: bases.some(({ text }) => /\bProtocol\b/.test(text)) };
		},
	},
	functions: { "function_definition lambda": functionOf },
	variables: {
		"assignment named_expression": assignment,
		"for_statement for_in_clause": (node) => [
			{ pattern: field(node, "left"), value: draft.iterationOf(field(node, "right")) },
		],
		as_pattern: (node) => [{ pattern: firstChildOf(field(node, "alias")), value: firstChildOf(node) }],
		call: narrowing,
	},
	patterns: { "pattern_list tuple_pattern list_pattern": draft.tuplePattern },
	blocks: [...COMPREHENSIONS.split(" "), "dictionary_comprehension"],
};
