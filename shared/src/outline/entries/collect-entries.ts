// Turns a syntax tree into entries. A language's rules give each node a `Role` (see languages/language.ts), so nothing
// here knows any language. A "local" is a named function or class inside a body.
import type { Node } from "web-tree-sitter";
import type { Declaration, Role } from "../languages/language.ts";
import { createEntry, type Entry, type EntryKind, lineCount, nonLocalMembers } from "../model/entry.ts";
import type { TextRange } from "../model/source.ts";
import { declarationEntry, type PlacedNode, pathsOf } from "./make-entry.ts";
import { MIN_LISTED_COMMENT_LINES, MIN_LONE_STATEMENT_LINES, mergeRuns, type UnmergedEntry } from "./merge-runs.ts";
import { firstLineOf, labelOf, oneLine } from "./signature.ts";
import { endOfCode, spanOf } from "./span.ts";
import { bodyStartOf, roleOf, type Scope, sourceRangeOf, type Walk } from "./walk.ts";

/** Members nested deeper than this are not listed. Real code stays under ten. */
const MAX_DEPTH = 24;
/** Inside a body every level of the tree counts, and a chain of calls or of `else if` has many. */
const MAX_DEPTH_IN_BODY = 300;
const NODES_PER_DEADLINE_CHECK = 16;

const TOP_LEVEL: Scope = { owner: [], listedMembers: "all", depth: 0 };

export function collectEntries(walk: Walk, root: Node): Entry[] {
	// A node that belongs to the next declaration can be a bare keyword, which is not a named node.
	const statements = walk.language.belongsToNext ? root.children : root.namedChildren;
	return mergeRuns(collect(walk, root.isError ? [root] : statements, TOP_LEVEL));
}

/** Collects the entries of sibling nodes. `docComments` precede the nodes' parent, and may be the first node's. */
function collect(walk: Walk, nodes: Node[], scope: Scope, docComments: TextRange[] = []): UnmergedEntry[] {
	const { language, text, source, originalOffset } = walk;
	const found: UnmergedEntry[] = [];
	let comments = [...docComments];
	let decorators: Node[] = [];
	/** Adds a statement's entries. At the top level, long comments above its doc comment get entries too. */
	function endStatement(entries: UnmergedEntry[], statementStart: number): void {
		const start = entries[0]?.source.from ?? statementStart;
		const linesAbove = scope.depth === 0 && comments[0] ? source.lineAt(start) - source.lineAt(comments[0].from) : 0;
		if (linesAbove >= MIN_LISTED_COMMENT_LINES - 1)
			for (const comment of comments.filter(({ from }) => from < start))
				found.push(createEntry("comment", spanOf(source, comment), ""));
		for (const entry of entries) found.push(entry);
		comments = [];
		decorators = [];
	}
	// Each type is read once, because that is a call into WebAssembly. The node of a statement that did not parse is only
	// a placeholder (see recovery/isolate-errors.ts), and gets the type "".
	const types = nodes.map((node) => (walk.failedStatements?.has(node.startIndex) ? "" : node.type));
	// `avoidGrammarBugs` turns some decorators and modifiers into comments. The real text tells those from true comments.
	const isDisguisedAsComment = (index: number) => /[@a-z]/.test(text.charAt(nodes[index]?.startIndex ?? -1));
	const isComment = (index: number) => language.comments.includes(types[index] ?? "") && !isDisguisedAsComment(index);
	// Inside a body most statements get no entry, so the last entry may belong to a statement further up.
	const followsDirectly = ({ source: { to } }: Entry, index: number) =>
		scope.bodyStart === undefined || source.text.slice(to, originalOffset(nodes[index]?.startIndex ?? 0)).trim() === "";
	for (const [index, node] of nodes.entries()) {
		if (index % NODES_PER_DEADLINE_CHECK === 0) walk.session.checkDeadline();
		const type = types[index] ?? "";
		const previous = found.at(-1);
		if (isComment(index)) comments.push(sourceRangeOf(walk, node));
		else if (previous && language.continuationTypes?.includes(type) && followsDirectly(previous, index)) {
			const span = spanOf(source, sourceRangeOf(walk, node));
			previous.endLine = span.endLine;
			previous.source.to = span.source.to;
		} else if (language.decorators.includes(type) || language.comments.includes(type)) decorators.push(node);
		else if (language.belongsToNext?.(node, type)) decorators.push(node);
		else if (scope.bodyStart !== undefined && !scope.isInClass && !containsDefinition(walk, scope.bodyStart, node)) {
			// Plain code in a body gets no entry. This call only discards the comments and decorators before it.
			endStatement([], 0);
		} else {
			const next = nodes[index + 1];
			const placement = {
				from: originalOffset(node.startIndex),
				to: originalOffset(endOfCode(text, node)),
				comments,
				decorators: decorators.map((decorator) => sourceRangeOf(walk, decorator)),
				trailing: next && isComment(index + 1) ? sourceRangeOf(walk, next) : undefined,
				statement: scope.statement?.range,
			};
			const entriesOf = scope.bodyStart === undefined ? entriesOfNode : entriesInsideBody;
			endStatement(entriesOf(walk, { node, type, decorators, placement }, scope), placement.from);
			if (language.braces?.continuesByIndent) comments = commentsAfterCode(walk, node, placement.to);
		}
	}
	endStatement([], source.text.length);
	return found;
}

/** A body that ends by dedent also holds the comments after its code, such as the next statement's doc comment. */
function commentsAfterCode(walk: Walk, node: Node, codeEnd: number): TextRange[] {
	if (walk.originalOffset(node.endIndex) <= codeEnd) return [];
	const comments = node.descendantsOfType(walk.language.comments).map((comment) => sourceRangeOf(walk, comment));
	return comments.filter(({ from }) => from >= codeEnd);
}

/** Whether the node seems to define a function or a class, at or after the offset `from`. */
const containsDefinition = ({ source, originalOffset }: Walk, from: number, node: Node): boolean =>
	source.containsDefinition(originalOffset(Math.max(from, node.startIndex)), originalOffset(node.endIndex));

function entriesOfNode(walk: Walk, placed: PlacedNode, scope: Scope): UnmergedEntry[] {
	const { text, source } = walk;
	const { node, type, placement } = placed;
	// Only a declaration takes the comments above it as its own.
	const nameless = (kind: EntryKind, label: string, members: Entry[] = []) =>
		createEntry(kind, spanOf(source, { ...placement, comments: [] }), label, { members });
	const codeEntry = (members: Entry[] = [], kind: EntryKind = scope.isInsideError ? "unparsed" : "code") => [
		nameless(kind, firstLineOf(text, node.startIndex, node.endIndex), members),
	];
	const blockEntry = (label: string, members: Entry[]) => [nameless("block", label, members)];
	if (type === "ERROR") {
		const entriesInError =
			scope.depth < MAX_DEPTH ? collect(walk, node.children, { ...nestedScope(scope), isInsideError: true }) : [];
		return entriesInError.some(({ path }) => path.length > 0) ? entriesInError : codeEntry([], "unparsed");
	}
	const hasFailed = walk.failedStatements?.has(node.startIndex);
	const role = hasFailed ? walk.failedStatements?.get(node.startIndex) : roleOf(walk, node, type, scope);
	const bodyStart = bodyStartOf(role, node);
	if (bodyStart !== undefined) walk.unlistedRanges.push({ from: bodyStart, to: node.endIndex });
	if (hasFailed && !role) return codeEntry([], "unparsed");
	switch (role?.role) {
		case "declaration":
			return [entryWithMembers(walk, placed, role, scope)];
		case "imports":
			return [{ ...nameless("imports", ""), modules: role.modules.map(oneLine) }];
		case "group":
			return entriesOfParts(walk, placed, role.parts, scope);
		case "block": {
			const { owner = scope.owner, listedMembers = scope.listedMembers } = role;
			const members = role.members
				? membersOf(walk, role.members, { ...scope, owner, listedMembers })
				: localsOf(walk, node, bodyStart, scope);
			// A block with nothing to list, such as an `if` of plain statements, is plain code. A test suite keeps its label.
			const isTestSuite = role.listedMembers === "blocks";
			if (!isTestSuite && role.members && members.every(({ isLocal }) => isLocal)) return codeEntry(members);
			const label = role.members && !role.body ? "{…}" : labelOf(walk, node, role.body);
			return blockEntry(label + (role.suffix ?? ""), members);
		}
		case "macro call": {
			const members = role.codeBlocks.flatMap((each) => membersOf(walk, nodesInMacro(walk, each), scope));
			if (members.length > 0) return blockEntry(labelOf(walk, node, role.body), members);
			walk.unlistedRanges.push({ from: role.body.startIndex, to: node.endIndex });
			if (role.fallback) return [entryWithMembers(walk, placed, role.fallback, scope)];
			const locals = localsOf(walk, node, role.body.startIndex, scope);
			const functions = locals.map((entry) => ({ ...entry, isLocal: false }));
			return functions.length > 0 ? blockEntry(labelOf(walk, node, role.body), functions) : codeEntry();
		}
		case "comment":
			return [nameless("comment", "")];
		case "ignored":
			return localsOf(walk, node, bodyStart, scope);
		default:
			if (text[node.startIndex] === ";" && node.endIndex === node.startIndex + 1) return [];
			return codeEntry(localsOf(walk, node, bodyStart, scope));
	}
}

/** In a body, only a named function, a class or an object with methods gets an entry. Other nodes are searched. */
function entriesInsideBody(walk: Walk, placed: PlacedNode, scope: Scope): UnmergedEntry[] {
	const { source, originalOffset } = walk;
	const { node, type, placement } = placed;
	// The search covers all children of the body's owner, so it also meets nodes before the body, such as parameters.
	const isInBody = node.startIndex >= (scope.bodyStart ?? 0);
	const role: Role | undefined = isInBody && type ? roleOf(walk, node, type, scope) : undefined;
	if (role?.role === "group") return entriesOfParts(walk, placed, role.parts, scope);
	if (role?.role === "declaration") {
		const headEnd = originalOffset((role.body ?? role.value)?.startIndex ?? node.endIndex);
		const isNamed = (scope.isInClass && role.kind === "function") || source.containsDefinition(placement.from, headEnd);
		if (isNamed || role.members) {
			// Most grammars call a named lambda a variable, but the outline lists it as a function.
			const kind = role.kind === "variable" && !role.members ? "function" : role.kind;
			const range = role.range && { from: originalOffset(role.range.from), to: originalOffset(role.range.to) };
			const inRange = { ...placed, placement: { ...placement, ...range } };
			const entry = entryWithMembers(walk, inRange, { ...role, kind }, scope);
			return isNamed || entry.members.length > 0 ? [{ ...entry, isLocal: true }] : [];
		}
	}
	if (scope.depth >= MAX_DEPTH_IN_BODY) return [];
	return collect(walk, node.namedChildren, nestedScope(scope), placement.comments);
}

function entriesOfParts(walk: Walk, { node, placement }: PlacedNode, parts: Node[], scope: Scope): UnmergedEntry[] {
	const opening = walk.text.slice(node.startIndex, parts[0]?.startIndex ?? node.startIndex);
	const sharedPrefix = oneLine(opening.replace(/[(;]/g, " "));
	const statement = { range: sourceRangeOf(walk, node), sharedPrefix: sharedPrefix && `${sharedPrefix} ` };
	return collect(walk, parts, { ...scope, statement }, placement.comments);
}

function entryWithMembers(walk: Walk, placed: PlacedNode, declaration: Declaration, scope: Scope): Entry {
	const { ownerAlias, listedMembers = "all" } = declaration;
	const { path, aliases } = pathsOf(walk, declaration, scope);
	const inside = { owner: path, ownerAlias, listedMembers, depth: scope.depth, bodyStart: scope.bodyStart };
	const members = declaration.members
		? membersOf(walk, declaration.members, inside, declaration.kind === "type")
		: localsOf(walk, placed.node, bodyStartOf(declaration, placed.node), inside);
	return declarationEntry(walk, placed, declaration, { path, aliases, members }, scope);
}

const nestedScope = (scope: Scope): Scope => ({
	...scope,
	depth: scope.depth + 1,
	isInsideError: false,
	isInClass: false,
	statement: undefined,
});

/** The named functions and classes in the node's body, which starts at `bodyStart`. */
function localsOf(walk: Walk, node: Node, bodyStart: number | undefined, scope: Scope): Entry[] {
	if (bodyStart === undefined || scope.depth >= MAX_DEPTH_IN_BODY || !containsDefinition(walk, bodyStart, node))
		return [];
	return collect(walk, node.namedChildren, { ...nestedScope(scope), ownerAlias: undefined, bodyStart });
}

/** Parses the inside of a macro call's brackets as source code. Returns no nodes if that fails. */
function nodesInMacro({ text, session }: Walk, body: Node): Node[] {
	const open = body.firstChild;
	const close = body.lastChild;
	if (!open || !close || open.endPosition.row === close.startPosition.row) return [];
	const root = session.parseIfClean(text, {
		startIndex: open.endIndex,
		startPosition: open.endPosition,
		endIndex: close.startIndex,
		endPosition: close.startPosition,
	});
	return root?.namedChildren ?? [];
}

function isListedMember(entry: Entry, { listedMembers, owner }: Scope): boolean {
	if (entry.kind === "comment") return false;
	// A long initializer block or macro call in a class earns a line; a stray statement does not.
	if (entry.kind === "code")
		return listedMembers === "all" && owner.length > 0 && lineCount(entry) >= MIN_LONE_STATEMENT_LINES;
	const members = nonLocalMembers(entry);
	if (listedMembers === "blocks") return entry.kind === "block" && members.every(({ path }) => path.length === 0);
	return listedMembers === "all" || entry.kind !== "variable" || members.length > 0;
}

/** The functions and classes in an unlisted entry, such as a helper among tests, as locals that can still be found. */
function asLocals(entry: Entry): Entry[] {
	const isNamed = entry.kind === "function" || entry.kind === "type";
	return isNamed ? [{ ...entry, isLocal: true }] : entry.members.flatMap(asLocals);
}

function membersOf(walk: Walk, nodes: Node[], scope: Scope, isInClass = false): Entry[] {
	if (scope.depth >= (scope.bodyStart === undefined ? MAX_DEPTH : MAX_DEPTH_IN_BODY)) return [];
	const entries = mergeRuns(collect(walk, nodes, { ...nestedScope(scope), isInClass }));
	return entries.flatMap((entry) => (entry.isLocal || isListedMember(entry, scope) ? entry : asLocals(entry)));
}
