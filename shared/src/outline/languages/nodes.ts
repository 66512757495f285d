// Ways to reach a syntax node's children, for the rules in languages/ and types/.
import type { Node } from "web-tree-sitter";

/** A node, or what a look-up gives when the node is not there. */
export type MaybeNode = Node | null | undefined;

export const field = (node: MaybeNode, name: string): Node | null => node?.childForFieldName(name) ?? null;

/** The named children, without comments. Keywords and punctuation are tokens, and are not named. */
export const childrenOf = (node: MaybeNode): Node[] => node?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];

export const firstChildOf = (node: MaybeNode): Node | undefined => childrenOf(node)[0];

export const lastChildOf = (node: MaybeNode): Node | undefined => childrenOf(node).at(-1);

export const childOfType = (node: MaybeNode, ...types: string[]): Node | undefined =>
	node?.namedChildren.find(({ type }) => types.includes(type));

export const childrenOfType = (node: MaybeNode, type: string): Node[] =>
	node?.namedChildren.filter((child) => child.type === type) ?? [];

/** The first child that is one of these keywords or operators, such as `then` or `=`. */
export const tokenOf = (node: MaybeNode, ...tokens: string[]): Node | undefined =>
	node?.children.find(({ type }) => tokens.includes(type));

/** A table by the grammar's node types. One key can name several types, with spaces between them. */
export type ByNodeType<Value> = Record<string, Value>;

/** `{ "a b": x }` becomes `{ a: x, b: x }`. Of two keys for one type, the later wins. */
export const expandKeys = <Value>(table: ByNodeType<Value> = {}): Record<string, Value> =>
	Object.fromEntries(Object.entries(table).flatMap(([types, value]) => types.split(" ").map((type) => [type, value])));
