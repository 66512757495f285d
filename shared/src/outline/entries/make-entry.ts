// Builds one entry from a node's role.
import type { Node } from "web-tree-sitter";
import type { Declaration } from "../languages/language.ts";
import { createEntry, type Entry, type Span } from "../model/entry.ts";
import type { UnmergedEntry } from "./merge-runs.ts";
import { oneLine, signatureOf } from "./signature.ts";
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

export const importsEntry = (span: Span, modules: string[]): UnmergedEntry =>
	Object.assign(createEntry("imports", span, ""), { modules: modules.map(oneLine) });

export const spanWithoutComments = ({ source }: Walk, placement: Placement): Span =>
	spanOf(source, { ...placement, comments: [] });

type Paths = Pick<Entry, "path" | "aliases">;

export function pathsOf(
	{ language }: Walk,
	{ names, owner: own }: Pick<Declaration, "names" | "owner">,
	scope: Scope,
): Paths {
	// Inside a body, `this.close = …` is listed under the enclosing function, so `this` is dropped from the path.
	const named = scope.bodyStart === undefined ? own : own?.filter((name) => !language.references.self.includes(name));
	const owner = named ? scope.owner.concat(named) : scope.owner;
	const aliases = names.map((name) => [...owner, name]);
	const path = aliases.shift() ?? [];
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
	const { signature, brief } = signatureOf(walk.language, walk.text, head, shown);
	return { kind: declaration.kind, path, aliases, signature, brief, startLine, endLine, source, members, inline };
}
