// The rules and roles that many languages share.
import type { Node } from "web-tree-sitter";
import type { SymbolKind } from "../model/entry.ts";
import type { Declaration, ListedMembers, Role, Rule } from "./language.ts";
import { field, type MaybeNode } from "./nodes.ts";

export const unquote = (text: string): string =>
	text.length > 1 && `"'\``.includes(text.charAt(0)) && text.at(-1) === text[0] ? text.slice(1, -1) : text;

type Details = Omit<Declaration, "role" | "kind" | "names" | "nameEnd">;

/** A declaration whose names are not simply the text of its nodes. */
export function declareAs(kind: SymbolKind, names: string[], nameEnd: number, details?: Details): Declaration {
	return { role: "declaration", kind, names, nameEnd, ...details };
}

/** A declaration that is named by the nodes in `names`. Undefined if there is no name, as in a half-typed statement. */
export function declare(kind: SymbolKind, names: MaybeNode[], details?: Details): Role | undefined {
	const named = names.filter((name): name is Node => name?.isNamed === true);
	const texts = named.map(({ text }) => unquote(text));
	return named[0] && declareAs(kind, texts, named[0].endIndex, details);
}

/** Ends a signature or a label at `body`, and lists the statements in `body` under it. */
export const insideOf = (body: MaybeNode) => ({ body, members: body?.namedChildren });

/** The rule for a declaration whose `body` has no members to list, such as a function. */
export const withBody =
	(kind: SymbolKind): Rule =>
	(node) =>
		declare(kind, [field(node, "name")], { body: field(node, "body") });

/** The rule for a declaration whose `body` holds members to list, such as a class. */
export const withMembers =
	(kind: SymbolKind): Rule =>
	(node) =>
		declare(kind, [field(node, "name")], insideOf(field(node, "body")));

export const variable: Rule = (node) =>
	declare("variable", node.childrenForFieldName("name"), { value: field(node, "value") });

export const group: Rule = (node) => ({ role: "group", parts: node.namedChildren });

/** The rule for a statement that declares nothing, and is listed by its own text. */
export const block: Rule = () => ({ role: "block" });

export const blockAround = (body: MaybeNode): Role => ({ role: "block", ...insideOf(body) });

/** An `if` or a `try`, labelled up to `body`. */
export function branchBlock(node: Node, body: MaybeNode, members: Node[], listedMembers?: ListedMembers): Role {
	return { role: "block", body, suffix: field(node, "alternative") ? " … else" : "", members, listedMembers };
}

export const wrapperOf = (inner: MaybeNode): Role | undefined => (inner ? { role: "wrapper", inner } : undefined);

export const importOf = (module = ""): Role => ({ role: "imports", modules: [module] });

export const ignored: Rule = () => ({ role: "ignored" });

/**
 * The statements in every branch of an `if` or `try`. `clauses` are the node types to descend through, and `blocks`
 * those that hold the statements. Without `blocks`, the statements stand directly in the clauses.
 */
export function branchStatements(node: Node, clauses: readonly string[], blocks?: readonly string[]): Node[] {
	const statements: Node[] = [];
	const pending = node.namedChildren.toReversed();
	for (let next = pending.pop(); next; next = pending.pop()) {
		if (clauses.includes(next.type)) for (const child of next.namedChildren.toReversed()) pending.push(child);
		else if (!blocks || next.isExtra) statements.push(next);
		else if (blocks.includes(next.type)) for (const statement of next.namedChildren) statements.push(statement);
	}
	return statements;
}

/** The same rules, with each declared name passed through `unquoteName`, for a language that can quote names. */
export function withNames(unquoteName: (name: string) => string, rules: Record<string, Rule>): Record<string, Rule> {
	const renaming =
		(rule: Rule): Rule =>
		(node) => {
			const role = rule(node);
			return role?.role === "declaration" ? { ...role, names: role.names.map(unquoteName) } : role;
		};
	return Object.fromEntries(Object.entries(rules).map(([type, rule]) => [type, renaming(rule)]));
}
