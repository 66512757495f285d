// Turns a syntax tree into entries. It knows roles, and no language.
import type { Node } from "web-tree-sitter";
import type { Declaration, Language, ListedMembers, Role } from "../languages/language.ts";
import { type Entry, type EntryKind, lineCount } from "../model/entry.ts";
import type { Parsing } from "../parse/with-parsing.ts";
import type { FailedStatements } from "../recovery/isolate-errors.ts";
import { MIN_LONE_STATEMENT_LINES, mergeRuns, type UnmergedEntry } from "./merge-runs.ts";
import { firstLineOf, labelOf, oneLine, signatureOf } from "./signature.ts";
import { type Placement, type Span, spanOf } from "./span.ts";

/** Members nested deeper than this are not listed. Real code stays under ten. */
const MAX_DEPTH = 24;
/** A declaration with members that is this short, on one line, is shown as it stands. */
const MAX_INLINE_CHARS = 160;
const NODES_PER_CHECK = 16;

/** What one walk over a tree needs at every node. */
export interface Walk {
	language: Language;
	text: string;
	/** What the parser was given, if that differs. */
	parserText?: string;
	parsing: Parsing;
	failedStatements?: FailedStatements;
	/**
	 * The walk adds each stretch that it had no need to look into. A body that was cut from one of these was not missed.
	 */
	unreadRanges: [from: number, to: number][];
}

/** Where in the outline the nodes at hand belong. */
interface Scope {
	owner: string[];
	ownerAlias?: string;
	listedMembers: ListedMembers;
	depth: number;
	/** The nodes are what is left of a stretch that did not parse. */
	isInsideError?: boolean;
	/** Set for the parts of a statement that declares several things. */
	statement?: { node: Node; sharedPrefix: string };
}

const TOP_LEVEL: Scope = { owner: [], listedMembers: "all", depth: 0 };

export const collectEntries = (walk: Walk, root: Node): Entry[] =>
	mergeRuns(collect(walk, root.isError ? [root] : root.namedChildren, TOP_LEVEL));

function unnamedEntry(kind: EntryKind, span: Span, signature: string, members: Entry[] = []): Entry {
	return { kind, path: [], aliases: [], signature, brief: signature, ...span, members, inline: false };
}

function collect(walk: Walk, nodes: Node[], scope: Scope): UnmergedEntry[] {
	const { language, text } = walk;
	const found: UnmergedEntry[] = [];
	let comments: Node[] = [];
	let decorators: Node[] = [];
	const addComments = (before: number) => {
		for (const node of scope.depth === 0 ? comments : []) {
			if (node.startIndex < before)
				found.push(unnamedEntry("comment", spanOf(text, { node, comments: [], decorators: [] }), ""));
		}
	};
	// Each look at a node's type is a call into WebAssembly.
	const types = nodes.map((node) => (walk.failedStatements?.has(node.startIndex) ? "" : node.type));
	// A decorator that the parser would misread is shown to it as a comment.
	const isDisguised = (index: number) => text[nodes[index]?.startIndex ?? -1] === "@";
	const isComment = (index: number) => language.comments.includes(types[index] ?? "") && !isDisguised(index);
	for (const [index, node] of nodes.entries()) {
		if (index % NODES_PER_CHECK === 0) walk.parsing.checkDeadline();
		const type = types[index] ?? "";
		const previous = found.at(-1);
		if (isComment(index)) comments.push(node);
		else if (previous && language.continuationTypes?.includes(type)) {
			const { endLine, source } = spanOf(text, { node, comments: [], decorators: [] });
			previous.endLine = endLine;
			previous.source.to = source.to;
		} else if (language.decorators.includes(type) || language.comments.includes(type)) decorators.push(node);
		else if (language.leadsIntoNext?.(node, type)) decorators.push(node);
		else {
			const trailing = isComment(index + 1) ? nodes[index + 1] : undefined;
			const placement = { node, comments, decorators, trailing, statement: scope.statement?.node };
			const entries = entriesOfNode(walk, placement, type, scope);
			addComments(entries[0]?.source.from ?? node.startIndex);
			for (const entry of entries) found.push(entry);
			comments = [];
			decorators = [];
		}
	}
	addComments(text.length);
	return found;
}

/** Looks through wrappers, and through groups of one that are not set off as a list, for the role that decides. */
function roleOf({ language, text }: Walk, node: Node, type: string): Role | undefined {
	let role = language.rules[type]?.(node);
	for (;;) {
		const only = role?.role === "group" && role.parts.length === 1 ? role.parts[0] : undefined;
		const isInList = only && /[(;]\s*$/.test(text.slice(node.startIndex, only.startIndex));
		const inner = role?.role === "wrapper" ? role.inner : !isInList && only;
		if (!inner) return role;
		const { type: innerType } = inner;
		if (language.comments.includes(innerType)) return { role: "ignored" };
		role = language.rules[innerType]?.(inner);
	}
}

/** The offset from which the node's text has no effect on any entry. Nothing if all of it may have. */
function unreadFrom(role: Role | undefined, node: Node): number | undefined {
	if (!role || role.role === "code" || role.role === "ignored") return node.startIndex;
	if ((role.role !== "declaration" && role.role !== "block") || role.members) return undefined;
	// Only its first line is shown of a value, but all of what a type stands for.
	return (role.body ?? (role.role === "declaration" && role.kind !== "type" ? role.value : undefined))?.startIndex;
}

function entriesOfNode(walk: Walk, placement: Placement, type: string, scope: Scope): UnmergedEntry[] {
	const { language, text } = walk;
	const { node } = placement;
	const spanWithoutComments = () => spanOf(text, { ...placement, comments: [] });
	const code = (kind: "unparsed" | "code" = scope.isInsideError ? "unparsed" : "code") => [
		unnamedEntry(kind, spanWithoutComments(), firstLineOf(text, node.startIndex, node.endIndex)),
	];
	if (type === "ERROR") {
		const salvaged =
			scope.depth < MAX_DEPTH ? collect(walk, node.children, { ...nestedScope(scope), isInsideError: true }) : [];
		return salvaged.some(({ path }) => path.length > 0) ? salvaged : code("unparsed");
	}
	const hasFailed = walk.failedStatements?.has(node.startIndex);
	const role = hasFailed ? walk.failedStatements?.get(node.startIndex) : roleOf(walk, node, type);
	const from = unreadFrom(role, node);
	if (from !== undefined) walk.unreadRanges.push([from, node.endIndex]);
	if (hasFailed && !role) return code("unparsed");
	switch (role?.role) {
		case "declaration":
			return [declarationEntry(walk, placement, role, scope)];
		case "imports":
			return [{ ...unnamedEntry("imports", spanWithoutComments(), ""), modules: role.modules.map(oneLine) }];
		case "group": {
			const opening = text.slice(node.startIndex, role.parts[0]?.startIndex ?? node.startIndex);
			const sharedPrefix = oneLine(opening.replace(/[(;]/g, " "));
			const statement = { node, sharedPrefix: sharedPrefix && `${sharedPrefix} ` };
			return collect(walk, [...placement.comments, ...role.parts], { ...scope, statement });
		}
		case "block": {
			const inside = {
				...scope,
				owner: role.owner ?? scope.owner,
				listedMembers: role.listedMembers ?? scope.listedMembers,
			};
			const members = membersOf(walk, role.members, inside);
			if (role.listedMembers !== "blocks" && role.members && members.length === 0) return code();
			const label = role.members && !role.body ? "{…}" : labelOf(language, text, node, role.body);
			return [unnamedEntry("block", spanWithoutComments(), label + (role.suffix ?? ""), members)];
		}
		case "embedded": {
			const members = membersOf(walk, embeddedNodes(walk, role.body), scope);
			if (members.length > 0)
				return [unnamedEntry("block", spanWithoutComments(), labelOf(language, text, node, role.body), members)];
			return role.otherwise ? [declarationEntry(walk, placement, role.otherwise, scope)] : code();
		}
		case "comment":
			return [unnamedEntry("comment", spanWithoutComments(), "")];
		case "ignored":
			return [];
		default:
			return text[node.startIndex] === ";" && node.endIndex === node.startIndex + 1 ? [] : code();
	}
}

const nestedScope = (scope: Scope): Scope => ({
	...scope,
	depth: scope.depth + 1,
	isInsideError: false,
	statement: undefined,
});

/** Parses the inside of a macro call's brackets as source of its own. It gives no nodes if that fails. */
function embeddedNodes({ text, parserText = text, parsing }: Walk, body: Node): Node[] {
	const [open, close] = [body.firstChild, body.lastChild];
	if (!open || !close || open.endPosition.row === close.startPosition.row) return [];
	const root = parsing.parse(parserText, {
		startIndex: open.endIndex,
		startPosition: open.endPosition,
		endIndex: close.startIndex,
		endPosition: close.startPosition,
	});
	return root.hasError ? [] : root.namedChildren;
}

function isListedMember(entry: Entry, { listedMembers, owner }: Scope): boolean {
	if (entry.kind === "comment") return false;
	// A long initializer block or macro call in a class earns a line; a stray statement does not.
	if (entry.kind === "code")
		return listedMembers === "all" && owner.length > 0 && lineCount(entry) >= MIN_LONE_STATEMENT_LINES;
	if (listedMembers === "blocks") return entry.kind === "block" && entry.members.every(({ path }) => path.length === 0);
	return listedMembers === "all" || entry.kind !== "variable" || entry.members.length > 0;
}

function membersOf(walk: Walk, nodes: Node[] | undefined, scope: Scope): Entry[] {
	if (!nodes || scope.depth >= MAX_DEPTH) return [];
	return mergeRuns(collect(walk, nodes, nestedScope(scope))).filter((entry) => isListedMember(entry, scope));
}

const byOffset = (a: Node, b: Node): number => a.startIndex - b.startIndex;

function declarationEntry(walk: Walk, placement: Placement, declaration: Declaration, scope: Scope): Entry {
	const { language, text } = walk;
	const { node, decorators } = placement;
	const { kind, names, ownerAlias, listedMembers = "all" } = declaration;
	const owner = declaration.owner ? scope.owner.concat(declaration.owner) : scope.owner;
	const aliases = names.map((name) => [...owner, name]);
	const path = aliases.shift() ?? [];
	if (scope.ownerAlias) aliases.push([scope.ownerAlias, ...path.slice(-1)]);
	const { start } = declaration;
	const span = spanOf(text, start ? { ...placement, decorators: [...decorators, start].sort(byOffset) } : placement);
	const members = membersOf(walk, declaration.members, { owner: path, ownerAlias, listedMembers, depth: scope.depth });
	const inline =
		members.length > 0 &&
		members.every((member) => member.kind === "variable" && member.members.length === 0) &&
		span.startLine === span.endLine &&
		node.endIndex - node.startIndex <= MAX_INLINE_CHARS;
	const sharedPrefix = start ? text.slice(start.startIndex, node.startIndex) : (scope.statement?.sharedPrefix ?? "");
	const head = { node, decorators, sharedPrefix };
	const { signature, brief } = signatureOf(
		language,
		text,
		head,
		inline ? { ...declaration, body: null, suffix: "" } : declaration,
	);
	const { startLine, endLine, source } = span;
	return { kind, path, aliases, signature, brief, startLine, endLine, source, members, inline };
}
