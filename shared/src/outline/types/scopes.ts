// Finds a file's scopes and what each declares, in one pass over the tree.
import type { Node } from "web-tree-sitter";
import { getOrInsert } from "../../text/index.ts";
import { childrenOf, type MaybeNode } from "../languages/nodes.ts";
import { countUpTo } from "../model/source.ts";
import type { ParseSession } from "../parse/parse-session.ts";
import { type Draft, expected, parameterOf, union } from "./draft.ts";
import type { FunctionSyntax, TypeDeclaration, TypeSyntax, Variable } from "./syntax.ts";

const RETURNS = ["return_statement", "return_expression"];

/** One declaration of a name. */
export interface Binding {
	name: string;
	offset: number;
	/** The offset from which the name means this declaration, in a language with shadowing. */
	visibleFrom: number;
	isAnnotated?: boolean;
	/** A type or a type parameter, which an annotation can name. */
	isType?: boolean;
	/** The annotation or first value, and then later assignments. For a function or a type, the declaring node. */
	drafts: Draft[];
}

export interface Scope {
	node: Node;
	end: number;
	outer?: Scope;
	bindings: Map<string, Binding[]>;
	typeParameters: Binding[];
	type?: TypeDeclaration;
	function?: FunctionSyntax;
	/** For a function, the values that it returns. */
	returns: Draft[];
}

const emptyScope = (node: Node, end: number): Scope => ({
	node,
	end,
	bindings: new Map(),
	typeParameters: [],
	returns: [],
});

/** The scope and those around it, innermost first. */
export const scopesFrom = (scope: Scope | undefined): Scope[] => (scope ? [scope, ...scopesFrom(scope.outer)] : []);

/** The scope of the type that `this` means. An object literal is that type only inside its own non-arrow methods. */
export const selfScopeOf = (scope: Scope): Scope | undefined =>
	scopesFrom(scope).find(({ type }, index, scopes) => {
		const inner = scopes[index - 1]?.function;
		return type && (!type.isLiteral || (inner && !inner.keepsSelf));
	});

export type Scopes = ReturnType<typeof findScopes>;

export function findScopes(root: Node, syntax: TypeSyntax, session: ParseSession) {
	const file = emptyScope(root, Infinity);
	const all = [file];
	const starts = [0];
	const pendingUpdates: (() => void)[] = [];
	let current = file;

	function open(node: Node, about: Pick<Scope, "type" | "function">): void {
		current = { ...emptyScope(node, node.endIndex), outer: current, ...about };
		all.push(current);
		starts.push(node.startIndex);
	}

	function bind(scope: Scope, nameNode: MaybeNode, about: Omit<Binding, "name" | "offset">): void {
		if (!nameNode) return;
		const binding = { name: nameNode.text, offset: nameNode.startIndex, ...about };
		getOrInsert(scope.bindings, binding.name, () => []).push(binding);
		// The tables declare a type parameter as a variable with a `typeParameter` for its annotation.
		if (about.isType && about.isAnnotated) scope.typeParameters.push(binding);
	}

	function namesIn(pattern: MaybeNode, value: Draft): [Node, Draft][] {
		if (!pattern) return [];
		const inner = syntax.patterns?.[pattern.type]?.(pattern, value);
		if (inner) return inner.flatMap(([part, share]) => namesIn(part, share));
		return pattern.childCount === 0 ? [[pattern, value]] : [];
	}

	function declare({ pattern, type, value, isField, update, visibleFrom }: Variable, node: Node): void {
		const scope = isField ? selfScopeOf(current) : current;
		if (!scope) return;
		const isType = Boolean(type && "kind" in type && type.kind === "typeParameter");
		for (const [nameNode, draft] of namesIn(pattern, type ?? value)) {
			const about = { drafts: [draft], isAnnotated: Boolean(type), isType, visibleFrom: visibleFrom ?? node.endIndex };
			if (!update) bind(scope, nameNode, about);
			// An assignment or a narrowing waits until the end, since its variable may be declared later in the text.
			else
				pendingUpdates.push(() => {
					const name = nameNode.text;
					const owner = isField ? scope : scopesFrom(scope).find((each) => !each.type && each.bindings.has(name));
					const binding = owner?.bindings.get(name)?.at(-1);
					if (binding && (update === "narrowing" || !binding.isAnnotated)) binding.drafts.push(draft);
					else if (!binding && isField) bind(scope, nameNode, about);
				});
		}
	}

	function openFunction(node: Node, about: FunctionSyntax): void {
		// A method declared outside its type, as in Go, is wrapped in a scope that extends the type, like a Rust `impl`.
		if (about.extends) open(node, { type: { extends: about.extends } });
		bind(current, about.name, { drafts: [about.isGetter ? { kind: "call", parts: [node] } : node], visibleFrom: 0 });
		open(node, { function: about });
		if (about.value) current.returns.push(about.value);
		if (about.self) declare({ ...about.self, visibleFrom: 0 }, node);
		for (const [index, parameter] of about.parameters.entries()) {
			const fromCaller = parameterOf(expected(node), index);
			const value = parameter.value ? union(parameter.value, fromCaller) : fromCaller;
			declare({ ...parameter, value, visibleFrom: 0 }, node);
			if (parameter.isField) declare({ ...parameter, value, isField: false, visibleFrom: 0 }, node);
		}
	}

	const { types, functions, variables, blocks } = syntax;
	const nodeTypes = [...[types, functions, variables].flatMap(Object.keys), ...blocks, ...RETURNS];
	for (const node of root.descendantsOfType(nodeTypes)) {
		// A keyword such as `class` has the same type as the node that it starts.
		if (!node.isNamed) continue;
		session.checkDeadline();
		const nodeType = node.type;
		while (current.outer && node.startIndex >= current.end) current = current.outer;
		const type = types[nodeType]?.(node);
		const functionSyntax = type ? undefined : functions[nodeType]?.(node);
		if (type) {
			bind(current, type.name, { drafts: [node], isType: true, visibleFrom: 0 });
			open(node, { type });
		} else if (functionSyntax) openFunction(node, functionSyntax);
		else if (blocks.includes(nodeType) && !syntax.isPartOfOuterScope?.(node)) open(node, {});
		else if (RETURNS.includes(nodeType))
			scopesFrom(current)
				.find((scope) => scope.function)
				?.returns.push(...childrenOf(node));
		for (const variable of variables[nodeType]?.(node) ?? []) declare(variable, node);
	}
	for (const update of pendingUpdates) update();

	function scopeAt(offset: number): Scope {
		const latest = all[countUpTo(starts, offset) - 1];
		return scopesFrom(latest).find(({ end }) => offset < end) ?? file;
	}

	/** The local declarations that a name at an offset means. The outermost scope, the file's own, is left out. */
	function localsNamed(name: string, offset: number, isInAnnotation: boolean): Binding[] {
		for (const scope of scopesFrom(scopeAt(offset)).slice(0, -1)) {
			const seesOnlyTypes = isInAnnotation || (scope.type && !scope.type.isNamespace);
			const named = scope.bindings.get(name)?.filter(({ isType }) => isType || !seesOnlyTypes) ?? [];
			const visible = syntax.hasShadowing
				? named.filter(({ isType, visibleFrom }) => isType || visibleFrom <= offset).slice(-1)
				: named;
			if (visible.length > 0) return visible;
		}
		return [];
	}

	return { file, all, scopeAt, localsNamed };
}
