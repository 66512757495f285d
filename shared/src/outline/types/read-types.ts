// Turns a file's syntax tree into terms (see terms.ts), by way of drafts (see draft.ts). This runs in the worker.
import type { Node } from "web-tree-sitter";
import type { LoadedLanguage } from "../parse/grammars.ts";
import { type ParseSession, withParseSession } from "../parse/parse-session.ts";
import { errorFreeTree, treeDespiteErrors } from "../recovery/syntax-errors.ts";
import { call, type Draft, type DraftTerm, expected, UNKNOWN, union } from "./draft.ts";
import { typeSyntaxOf } from "./languages/index.ts";
import { type Binding, findScopes, type Scope, type Scopes, scopesFrom, selfScopeOf } from "./scopes.ts";
import type { TypeSyntax } from "./syntax.ts";
import type { FileTypes, MemberMention, Term, TermId } from "./terms.ts";

/** Deeper terms are unknown, so that no text overflows the stack. */
const MAX_DEPTH = 300;
/** A member's name is at most this many levels below the node that accesses it, as in C#'s `a?.b<T>`. */
const LEVELS_TO_ACCESS = 3;
const UNKNOWN_ID = 0;

/** Turns drafts into numbered terms. To "write" a thing is to add its term to `terms`, once, and return the number. */
function createTermWriter(scopes: Scopes, syntax: TypeSyntax, hasImplicitSelf: boolean) {
	const terms: Term[] = [{ kind: "unknown", parts: [] }];
	/** The receiver of each member access that has been written, by the offset of the member's name. */
	const receivers = new Map<number, TermId>();
	const written = new Map<unknown, TermId>();
	const scopesByNode = new Map(
		scopes.all.flatMap((each) => (each.type || each.function ? [[each.node.id, each]] : [])),
	);
	let depth = 0;

	/** Writes one term for each key. The id is reserved before `make` runs, since a recursive term refers to itself. */
	function once(key: unknown, make: () => Term): TermId {
		const known = written.get(key);
		if (known !== undefined || depth >= MAX_DEPTH) return known ?? UNKNOWN_ID;
		const id = terms.push({ kind: "unknown", parts: [] }) - 1;
		written.set(key, id);
		depth++;
		terms[id] = make();
		depth--;
		return id;
	}

	const unionOf = (parts: TermId[]): Term => ({ kind: "union", parts });
	const writeAnnotation = (draft: Draft): TermId => write(draft, true);

	const writeBinding = (binding: Binding): TermId =>
		once(binding, () => {
			const [declared, ...updates] = binding.drafts;
			const first = write(declared, binding.isAnnotated);
			return unionOf([first, ...updates.map((update) => write(update))]);
		});

	const namedTermsOf = ({ bindings }: Scope): [string, TermId][] =>
		[...bindings.values()].flat().map((binding) => [binding.name, writeBinding(binding)]);

	const writeScope = (scope: Scope): TermId =>
		once(scope, () => {
			const { node, type, function: declared, returns } = scope;
			const typeParameters = scope.typeParameters.map(({ drafts }) => writeAnnotation(drafts[0]));
			if (declared) {
				const result = declared.result ? writeAnnotation(declared.result) : write(union(...returns));
				const parameters = declared.parameters.map((parameter) => writeAnnotation(parameter.type));
				return { kind: "function", parts: [result, ...parameters], typeParameters };
			}
			return {
				kind: "type",
				parts: type?.bases?.map((base) => write(base)) ?? [],
				name: type?.name?.text,
				offset: node.startIndex,
				typeParameters,
				members: namedTermsOf(scope),
				isStructural: type?.isStructural,
				isAlias: type?.isAlias,
				extends: type?.extends ? writeAnnotation(type.extends) : undefined,
			};
		});

	const enclosingTypes = (offset: number): TermId[] =>
		scopesFrom(scopes.scopeAt(offset)).flatMap((scope) => (scope.type ? writeScope(scope) : []));

	/** For the kinds that depend on the node's scope or parent: `name`, `self`, `super`, `expected` and `returned`. */
	function termAt(node: Node, { kind, name = "" }: DraftTerm, isInAnnotation: boolean): Term {
		const offset = node.startIndex;
		const scope = scopes.scopeAt(offset);
		if (kind === "expected")
			return unionOf([write(node.parent && syntax.expectedBy?.[node.parent.type]?.(node.parent, node))]);
		if (kind === "returned") {
			const around = scopesFrom(scope).find((each) => each.function);
			return unionOf([writeAnnotation(around && (around.function?.result ?? call(expected(around.node))))]);
		}
		// TypeScript can declare `this` as a parameter.
		const locals = scopes.localsNamed(kind === "self" ? "this" : name, offset, isInAnnotation);
		if (locals.length > 0) return unionOf(locals.map(writeBinding));
		if (kind === "name") return { kind, name, parts: hasImplicitSelf && !isInAnnotation ? enclosingTypes(offset) : [] };
		const selfScope = selfScopeOf(scope);
		if (!selfScope) return unionOf([UNKNOWN_ID]);
		if (kind === "self") return { kind, parts: [writeScope(selfScope)] };
		return unionOf((selfScope.type?.bases ?? [UNKNOWN]).map(writeAnnotation));
	}

	function write(draft: Draft, isInAnnotation = false): TermId {
		if (!draft) return UNKNOWN_ID;
		const isSyntaxNode = !("kind" in draft);
		if (isSyntaxNode) {
			const scope = scopesByNode.get(draft.id);
			if (scope) return writeScope(scope);
			const rule = syntax.terms[draft.type];
			return rule ? once(draft.id, () => unionOf([write(rule(draft), isInAnnotation)])) : UNKNOWN_ID;
		}
		return once(draft, () => {
			const { kind, name, index, node } = draft;
			if (node && kind !== "member") return termAt(node, draft, isInAnnotation);
			if (kind === "super" || kind === "expected" || kind === "returned") return unionOf([UNKNOWN_ID]);
			const parts = draft.parts.map((part) => write(part, isInAnnotation));
			if (node) receivers.set(node.startIndex, parts[0] ?? UNKNOWN_ID);
			return { kind, name, index, parts };
		});
	}

	return { terms, receivers, write, writeScope, writeBinding, namedTermsOf, enclosingTypes };
}

function typesOfTree(root: Node, offsets: number[], syntax: TypeSyntax, session: ParseSession): FileTypes {
	const hasImplicitSelf = session.language.references.implicitSelf ?? false;
	const scopes = findScopes(root, syntax, session);
	const writer = createTermWriter(scopes, syntax, hasImplicitSelf);

	function mentionOf(node: Node, offset: number): Omit<MemberMention, "offset"> | undefined {
		const name = node.text;
		const scope = scopes.scopeAt(offset);
		const owner = scopesFrom(scope).find(
			(each) => each.type && each.bindings.get(name)?.some((one) => one.offset === offset),
		);
		if (owner) return { role: "declaration", receiver: writer.writeScope(owner) };
		// Writing the term of the enclosing member access adds its receiver to `receivers`.
		let around = node.parent;
		for (let level = 0; around && level < LEVELS_TO_ACCESS && !writer.receivers.has(offset); level++) {
			if (syntax.terms[around.type]) writer.write(around);
			around = around.parent;
		}
		// A destructuring pattern accesses members too.
		if (!writer.receivers.has(offset))
			for (const binding of [...scope.bindings.values()].flat()) writer.writeBinding(binding);
		const receiver = writer.receivers.get(offset);
		if (receiver !== undefined) return { role: "access", receiver };
		const namespace = scopesFrom(scope).find((each) => each.type?.isNamespace && each.bindings.has(name));
		const isCalled = /^\s*[(<]/.test(node.nextSibling?.text.slice(0, 1) ?? "");
		const isLocal = !isCalled && scopes.localsNamed(name, node.endIndex, false).length > 0;
		if (namespace) return { role: "access", receiver: writer.writeScope(namespace) };
		if (!hasImplicitSelf || isLocal) return undefined;
		return { role: "bare", receiver: writer.terms.push({ kind: "union", parts: writer.enclosingTypes(offset) }) - 1 };
	}

	const mentions: MemberMention[] = [];
	const unparsed: number[] = [];
	for (const offset of offsets) {
		const node = root.descendantForIndex(offset, offset + 1);
		const mention = node?.startIndex === offset ? mentionOf(node, offset) : undefined;
		if (mention) mentions.push({ offset, ...mention });
		// A `token_tree` is the inside of a Rust macro, which the grammar does not parse.
		else if (node?.startIndex !== offset || node.parent?.hasError || node.parent?.type === "token_tree")
			unparsed.push(offset);
	}
	return {
		terms: writer.terms,
		topLevel: writer.namedTermsOf(scopes.file),
		extensions: scopes.all.filter(({ type }) => type?.extends).map(writer.writeScope),
		mentions,
		unparsed,
	};
}

/** The file's declarations, and the receivers of the member names that start at the `offsets`. */
export function readTypes(text: string, offsets: number[], language: LoadedLanguage, allowedMs: number): FileTypes {
	const syntax = typeSyntaxOf(language);
	return withParseSession(language, allowedMs, (session) => {
		const code = language.preprocess?.(text) ?? text;
		const parsable = syntax.rewrite?.(code) ?? code;
		const { root } = errorFreeTree(parsable, session) ?? treeDespiteErrors(parsable, session);
		return typesOfTree(root, offsets, syntax, session);
	});
}
