import type { Node } from "web-tree-sitter";
import type { Language, ListedMembers, Role } from "../languages/language.ts";
import type { Source, TextRange } from "../model/source.ts";
import type { ParseSession } from "../parse/parse-session.ts";
import type { ShortenedSource } from "../prescan/cuts.ts";

/**
 * What one walk over a tree needs at every node. A node's offsets index `text`, which may be shortened. An entry's
 * offsets index the source.
 */
export interface Walk extends Pick<ShortenedSource, "text" | "originalOffset"> {
	language: Language;
	source: Source;
	session: ParseSession;
	/** The statements that did not parse, by their start offsets, each with the role that is guessed for it. */
	failedStatements?: Map<number, Role | undefined>;
	/**
	 * Filled in by the walk: the ranges, such as function bodies, where only named functions and classes get entries. The
	 * prescan never cuts those definitions, so a cut inside such a range lost nothing.
	 */
	unlistedRanges: TextRange[];
}

/** Where in the outline the nodes that are being walked belong. */
export interface Scope {
	/** The path of the enclosing declaration: `["Cart"]` among that class's members, and empty at the top level. */
	owner: string[];
	ownerAlias?: string;
	listedMembers: ListedMembers;
	depth: number;
	/** The nodes are inside an ERROR node. */
	isInsideError?: boolean;
	/** Set for each declaration of a statement that has several. They share its first words, such as `export const`. */
	statement?: { range: TextRange; sharedPrefix: string };
	/** Set inside a body, where only named functions and classes get entries. It is the offset at which the body starts. */
	bodyStart?: number;
	/** The nodes are the members of a class. Its constructors and operators count as named functions too. */
	isInClass?: boolean;
}

export const sourceRangeOf = ({ originalOffset }: Walk, node: Node): TextRange => ({
	from: originalOffset(node.startIndex),
	to: originalOffset(node.endIndex),
});

/**
 * The node's role. A wrapper such as `export …` has the role of its inner node. So has a group of one declaration, as
 * in `const a = 1`, unless it is written as a list, as in Go's `const ( a = 1 )`.
 */
export function roleOf({ language, text }: Walk, node: Node, type: string, scope: Scope): Role | undefined {
	const localRules = scope.bodyStart === undefined ? undefined : language.localRules;
	const ruleFor = (nodeType: string) => localRules?.[nodeType] ?? language.rules[nodeType];
	let role = ruleFor(type)?.(node);
	for (;;) {
		const onlyPart = role?.role === "group" && role.parts.length === 1 ? role.parts[0] : undefined;
		const isInList = onlyPart && /[(;]\s*$/.test(text.slice(node.startIndex, onlyPart.startIndex));
		const inner = role?.role === "wrapper" ? role.inner : !isInList && onlyPart;
		if (!inner) return role;
		if (language.comments.includes(inner.type)) return { role: "ignored" };
		role = ruleFor(inner.type)?.(inner);
	}
}

/** The offset from which the node's entry hides its code. Undefined if nothing is hidden, or its members are listed. */
export function bodyStartOf(role: Role | undefined, node: Node): number | undefined {
	if (!role || role.role === "code" || role.role === "ignored") return node.startIndex;
	if ((role.role !== "declaration" && role.role !== "block") || role.members) return undefined;
	// A variable's value is cut to its first line, so it counts as a body. A type alias is shown whole.
	return (role.body ?? (role.role === "declaration" && role.kind !== "type" ? role.value : undefined))?.startIndex;
}
