// The form of the table that says how one language writes types. draft.ts has the helpers for its rules.
import type { Node } from "web-tree-sitter";
import type { ByNodeType, MaybeNode } from "../languages/nodes.ts";
import type { Draft } from "./draft.ts";

export interface Variable {
	/** A name, or a pattern that has a rule in `patterns`. */
	pattern: MaybeNode;
	/** The annotation, which wins over any value. */
	type?: Draft;
	value?: Draft;
	/** The variable belongs to the enclosing type, as after `this.x = …`. */
	isField?: boolean;
	/** Adds a type to a variable, by `x = …` or `x instanceof A`. With an annotation, only `narrowing` counts. */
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
	/** For a method that is declared outside its type, that type. */
	extends?: Draft;
	isGetter?: boolean;
	/** As in an arrow function, `this` means what it does outside. */
	keepsSelf?: boolean;
}

export interface TypeDeclaration {
	name?: Node | null;
	bases?: Draft[];
	/** Not a base, but the type that this block adds members to, as Rust's `impl` does. */
	extends?: Draft;
	/** Any value with the same members fits the type. */
	isStructural?: boolean;
	isAlias?: boolean;
	/** An object literal, a type literal or an alias. It is the type of `this` only inside its own methods. */
	isLiteral?: boolean;
	/** Inside a namespace, members can be used by their bare names. */
	isNamespace?: boolean;
}

type Rules<Result> = ByNodeType<(node: Node) => Result>;

export interface TypeSyntax {
	/** What each expression or annotation stands for. terms.ts explains terms. */
	terms: Rules<Draft>;
	/** The nodes that declare types, functions and variables. One node can be in several of these tables. */
	types: Rules<TypeDeclaration | undefined>;
	functions: Rules<FunctionSyntax>;
	variables: Rules<Variable[]>;
	/** Splits a destructuring pattern: `{ a: b } = c` gives the pattern `b` with the value `c.a`. */
	patterns?: ByNodeType<(node: Node, value: Draft) => [pattern: MaybeNode, value: Draft][]>;
	/** By the type of a node's parent: the type that the parent expects of it. */
	expectedBy?: ByNodeType<(parent: Node, child: Node) => Draft>;
	/** The nodes that are a scope for variables, besides functions and types. */
	blocks: string[];
	isPartOfOuterScope?: (block: Node) => boolean;
	/** A variable hides an earlier one of its name. Otherwise, a name has the values of all its declarations in a scope. */
	hasShadowing?: boolean;
	/** Rewrites what the grammar cannot parse, such as Rust's macros, without moving any offset. */
	rewrite?: (text: string) => string;
}
