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
	 * The walk adds each range in which it lists only named functions and classes. The scan never cuts those, so a cut
	 * inside such a range lost nothing.
	 */
	unlistedRanges: [from: number, to: number][];
}

/** Where in the outline the nodes that are being walked belong. */
export interface Scope {
	owner: string[];
	ownerAlias?: string;
	listedMembers: ListedMembers;
	depth: number;
	/** The nodes are inside an ERROR node. */
	isInsideError?: boolean;
	/** Set for the parts of a statement that declares several things. */
	statement?: { piece: TextRange; sharedPrefix: string };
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
 * The node's role. A wrapper has the role of its inner node, and so has a group of one declaration, unless that group
 * is written as a list.
 */
export function roleOf({ language, text }: Walk, node: Node, type: string, scope: Scope): Role | undefined {
	const localRules = scope.bodyStart === undefined ? undefined : language.localRules;
	let role = (localRules?.[type] ?? language.rules[type])?.(node);
	for (;;) {
		const only = role?.role === "group" && role.parts.length === 1 ? role.parts[0] : undefined;
		const isInList = only && /[(;]\s*$/.test(text.slice(node.startIndex, only.startIndex));
		const inner = role?.role === "wrapper" ? role.inner : !isInList && only;
		if (!inner) return role;
		const { type: innerType } = inner;
		if (language.comments.includes(innerType)) return { role: "ignored" };
		role = (localRules?.[innerType] ?? language.rules[innerType])?.(inner);
	}
}

/**
 * Where the part of the node starts that its entry does not show. Undefined if there is no such part, or if its members
 * are listed.
 */
export function bodyStartOf(role: Role | undefined, node: Node): number | undefined {
	if (!role || role.role === "code" || role.role === "ignored") return node.startIndex;
	if ((role.role !== "declaration" && role.role !== "block") || role.members) return undefined;
	// A variable's value is cut to its first line, so it counts as a body. A type alias is shown whole.
	return (role.body ?? (role.role === "declaration" && role.kind !== "type" ? role.value : undefined))?.startIndex;
}
