import type { Node } from "web-tree-sitter";
import type { Declaration } from "../languages/language.ts";
import type { Entry } from "../model/entry.ts";
import { signatureOf } from "./signature.ts";
import { type Placement, spanOf } from "./span.ts";
import type { Scope, Walk } from "./walk.ts";

/** A one-line declaration of up to this length is shown whole, and its members are not listed below it. */
const MAX_INLINE_CHARS = 160;

/** A node with its place in the source, and the decorators that stand before it. */
export interface PlacedNode {
	node: Node;
	type: string;
	decorators: Node[];
	placement: Placement;
}

type Paths = Pick<Entry, "path" | "aliases">;

export function pathsOf({ language }: Walk, { names, owner = [] }: Declaration, scope: Scope): Paths {
	// Inside a body, `this.close = …` is listed under the enclosing function, so `this` is dropped from the path.
	const isInsideBody = scope.bodyStart !== undefined;
	const dropped = isInsideBody ? language.references.self : [];
	const owners = [...scope.owner, ...owner.filter((name) => !dropped.includes(name))];
	const [path = [], ...aliases] = names.map((name) => [...owners, name]);
	if (scope.ownerAlias) aliases.push([scope.ownerAlias, ...path.slice(-1)]);
	return { path, aliases };
}

export function declarationEntry(
	walk: Walk,
	{ node, decorators, placement }: PlacedNode,
	declaration: Declaration,
	{ path, aliases, members }: Paths & Pick<Entry, "members">,
	scope: Scope,
): Entry {
	const { startLine, endLine, source } = spanOf(walk.source, placement);
	const inline =
		startLine === endLine &&
		members.length > 0 &&
		members.every((member) => member.kind === "variable" && member.members.length === 0) &&
		placement.to - placement.from <= MAX_INLINE_CHARS;
	const head = { node, decorators, sharedPrefix: scope.statement?.sharedPrefix ?? "" };
	const shown = inline ? { ...declaration, body: null, suffix: "" } : declaration;
	const { signature, brief } = signatureOf(walk, head, shown);
	return { kind: declaration.kind, path, aliases, signature, brief, startLine, endLine, source, members, inline };
}
