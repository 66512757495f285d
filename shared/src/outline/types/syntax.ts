// The table that says how one language writes types, and the helpers that such tables are written with.
import type { Node } from "web-tree-sitter";
import type { TermKind } from "./terms.ts";

/** A term whose parts may still be syntax nodes. A missing node is unknown. */
export type Draft = Node | DraftTerm | null | undefined;

export interface DraftTerm {
	/** `super` is the enclosing type's bases, `expected` and `returned` are explained at their helpers below. */
	kind: TermKind | "super" | "expected" | "returned";
	parts: Draft[];
	name?: string;
	index?: number;
	/** The node of the name, or the one that `expected` and `returned` are about. */
	node?: Node;
}

export interface Variable {
	/** A name, or a pattern that has a rule in `patterns`. */
	pattern: Node | null | undefined;
	/** The annotation, which wins over any value. */
	type?: Draft;
	value?: Draft;
	/** It belongs to the enclosing type, as after `this.x = …`. */
	isField?: boolean;
	/** It gives a further value to a variable that is declared elsewhere. A `narrowing` counts beside an annotation too. */
	update?: "assignment" | "narrowing";
	/** The variable hides an outer one only after this offset. The default is the end of the declaring node. */
	visibleFrom?: number;
}

export interface FunctionSyntax {
	name?: Node | null;
	parameters: Variable[];
	/** The parameter that declares the type of `this`, and takes no argument. */
	self?: Variable;
	result?: Draft;
	/** A value that is returned without `return`, such as the body of an arrow function. */
	value?: Draft;
	/** The type that it is a method of, if it is declared outside that type. */
	extends?: Draft;
	isGetter?: boolean;
	/** As in an arrow function, `this` means what it does outside. */
	keepsSelf?: boolean;
}

export interface TypeDeclaration {
	name?: Node | null;
	bases?: Draft[];
	extends?: Draft;
	isStructural?: boolean;
	isAlias?: boolean;
	/** An object literal is `this` only for its own methods. */
	isLiteral?: boolean;
	/** Its members can be used inside it by their bare names. */
	isNamespace?: boolean;
}

type Rules<Result> = Record<string, (node: Node) => Result>;

/** Each table is keyed by the grammar's node types. */
export interface TypeSyntax {
	/** Expressions and annotations. */
	terms: Rules<Draft>;
	types: Rules<TypeDeclaration | undefined>;
	functions: Rules<FunctionSyntax>;
	variables: Rules<Variable[]>;
	/** The inner patterns of a destructuring pattern, each with its share of the value. */
	patterns?: Record<string, (node: Node, value: Draft) => [pattern: Node | null | undefined, value: Draft][]>;
	/** By the type of a node's parent: the type that the parent expects of it. */
	expectedBy?: Record<string, (parent: Node, child: Node) => Draft>;
	/** The nodes that are a scope for variables, besides functions and types. */
	blocks: string[];
	isPartOfOuterScope?: (block: Node) => boolean;
	/** A variable hides an earlier one of its name. Otherwise, a name has the values of all its declarations in a scope. */
	hasShadowing?: boolean;
	/** Makes more of the text parse, and keeps every offset. */
	rewrite?: (text: string) => string;
}

export const UNKNOWN: DraftTerm = { kind: "unknown", parts: [] };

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
export const member = (of: Draft, node: Node | null | undefined): DraftTerm =>
	node ? { kind: "member", name: node.text, node, parts: [of] } : UNKNOWN;

/** The type that the place of a node calls for, such as a parameter's type for an argument. */
export const expected = (node: Node): DraftTerm => ({ kind: "expected", node, parts: [] });
/** The type that the function around a node has to return. */
export const returned = (node: Node): DraftTerm => ({ kind: "returned", node, parts: [] });

export const partsOf = (node: Node | null | undefined): Node[] =>
	node?.namedChildren.filter((child) => !child.isExtra) ?? [];

export const name = (node: Node): DraftTerm => ({ kind: "name", name: node.text, node, parts: [] });
export const self = (node: Node): DraftTerm => ({ kind: "self", node, parts: [] });
export const superOf = (node: Node): DraftTerm => ({ kind: "super", node, parts: [] });
export const firstPart = (node: Node): Draft => partsOf(node)[0];
export const lastPart = (node: Node): Draft => partsOf(node).at(-1);
export const anyPart = (node: Node): Draft => union(...partsOf(node));
export const primitive = (): Draft => builtIn("primitive");
export const nothing = (): Draft => union();

/** The rule for a node that has the type of any of these fields. */
export const fields =
	(...names: string[]) =>
	(node: Node): Draft =>
		union(...names.map((each) => node.childForFieldName(each)));

/** The same rule for each of the node types, which are separated by spaces. */
export const forEach = <Rule>(nodeTypes: string, rule: Rule): Record<string, Rule> =>
	Object.fromEntries(nodeTypes.split(" ").map((type) => [type, rule]));

/** The rule for a pattern that takes a tuple apart. It counts the commas, since `[, b]` leaves a place empty. */
export function tuplePattern(node: Node, value: Draft): [Node, Draft][] {
	let index = 0;
	return node.children.flatMap((part): [Node, Draft][] => {
		if (part.type === ",") index++;
		return part.isNamed && !part.isExtra ? [[part, elementOf(value, index)]] : [];
	});
}

const positionIn = (parent: Node, child: Node): number => partsOf(parent).findIndex(({ id }) => id === child.id);

/** The rule for a list of arguments, whose parent is the call. */
export const argumentOf =
	(calleeOf: (call: Node) => Draft) =>
	(list: Node, argument: Node): Draft =>
		list.parent && parameterOf(calleeOf(list.parent), positionIn(list, argument));
