// A term (terms.ts) refers to its parts by number, so a language's table of rules (syntax.ts) cannot write one. A rule
// gives a draft: a term whose parts are other drafts, or syntax nodes that are still to be looked up in the table.
// For `cart.total`, the draft is `member(<the node of cart>, <the node of total>)`. read-types.ts numbers the drafts.
import type { Node } from "web-tree-sitter";
import { childrenOf, field, type MaybeNode } from "../languages/nodes.ts";
import type { TermKind } from "./terms.ts";

/** A node that is missing, or that has no rule in the table, becomes an unknown term. */
export type Draft = MaybeNode | DraftTerm;

export interface DraftTerm {
	/** The last three kinds are explained at their helpers below. */
	kind: TermKind | "super" | "expected" | "returned";
	parts: Draft[];
	name?: string;
	index?: number;
	/** The node of the name, or the node that `expected` and `returned` are about. */
	node?: Node;
}

/** The value could be of any type. */
export const UNKNOWN: DraftTerm = { kind: "unknown", parts: [] };
/** The value has no members, as `null` has none. So `cart ?? null` is a cart, while `cart ?? UNKNOWN` may not be. */
export const nothing = (): Draft => union();
export const primitive = (): Draft => builtIn("primitive");

// `TermKind` says what each of these kinds means.
export const name = (node: Node): DraftTerm => ({ kind: "name", name: node.text, node, parts: [] });
export const self = (node: Node): DraftTerm => ({ kind: "self", node, parts: [] });
export const union = (...parts: Draft[]): DraftTerm => ({ kind: "union", parts });
export const builtIn = (name: string, ...parts: Draft[]): DraftTerm => ({ kind: "builtIn", name, parts });
export const listOf = (element: Draft): DraftTerm => builtIn("list", element);
export const tupleOf = (parts: Draft[]): DraftTerm => builtIn("tuple", ...parts);
export const elementOf = (of: Draft, index?: number): DraftTerm => ({ kind: "element", index, parts: [of] });
export const iterationOf = (of: Draft): DraftTerm => ({ kind: "iteration", parts: [of] });
export const parameterOf = (of: Draft, index: number): DraftTerm => ({ kind: "parameter", index, parts: [of] });
export const call = (callee: Draft, args: Draft[] = []): DraftTerm => ({ kind: "call", parts: [callee, ...args] });
export const generic = (of: Draft, args: Draft[]): DraftTerm => ({ kind: "generic", parts: [of, ...args] });
export const typeParameter = (...bounds: Draft[]): DraftTerm => ({ kind: "typeParameter", parts: [union(...bounds)] });
export const member = (of: Draft, node: MaybeNode): DraftTerm =>
	node ? { kind: "member", name: node.text, node, parts: [of] } : UNKNOWN;

/** `super`: the supertypes of the type that encloses the node. */
export const superOf = (node: Node): DraftTerm => ({ kind: "super", node, parts: [] });
/** The node's contextual type, such as the parameter's type for an argument. */
export const expected = (node: Node): DraftTerm => ({ kind: "expected", node, parts: [] });
/** The type that the function around a node has to return. */
export const returned = (node: Node): DraftTerm => ({ kind: "returned", node, parts: [] });

// The helpers below are ready-made rules for a language's table, or functions that make such rules.

export const anyChild = (node: Node): Draft => union(...childrenOf(node));

export const anyField =
	(...names: string[]) =>
	(node: Node): Draft =>
		union(...names.map((each) => field(node, each)));

/** For a member access, by the fields that hold the receiver and the member's name. */
export const memberIn = (receiver: string, name: string) => (node: Node) =>
	member(field(node, receiver), field(node, name));

/** For a call with the field `arguments`. */
export const callOf = (calleeOf: (call: Node) => Draft) => (node: Node) =>
	call(calleeOf(node), childrenOf(field(node, "arguments")));

/** For a list of arguments, whose parent is the call: each argument is expected to fit its parameter. */
export const argumentOf = (calleeOf: (call: Node) => Draft) => (list: Node, argument: Node) => {
	const position = childrenOf(list).findIndex(({ id }) => id === argument.id);
	return list.parent && parameterOf(calleeOf(list.parent), position);
};

/** For tuple destructuring. The commas are counted, since `[, b]` skips an element. */
export function tuplePattern(node: Node, value: Draft): [Node, Draft][] {
	let index = 0;
	return node.children.flatMap((child): [Node, Draft][] => {
		if (child.type === ",") index++;
		return child.isNamed && !child.isExtra ? [[child, elementOf(value, index)]] : [];
	});
}
