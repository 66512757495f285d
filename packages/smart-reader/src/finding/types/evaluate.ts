// Infers the type of an expression, such as the receiver `cart` in `cart.total`, from declarations in any file.
// The input is a term: an expression or annotation as plain data, whose `parts` are listed for each kind in the core's
// outline/types/terms.ts. The result is a list of values, one for each possible type, which values.ts defines.
import type { Term, TermId } from "@pi-lean/core/outline";
import type { NameResolver } from "../links/resolve-name.ts";
import { createDeclarationFinder } from "./find-declarations.ts";
import { createMemberFinder, memberTermsOf } from "./find-members.ts";
import * as standard from "./standard-types.ts";
import type { TypedFiles } from "./typed-files.ts";
import {
	collect,
	type Declared,
	type External,
	external,
	identityOf,
	NO_TYPE_ARGUMENTS,
	type TypeArguments,
	type TypedFile,
	UNKNOWN,
	type Value,
} from "./values.ts";

/** Types can be recursive, so the work for one receiver is limited. */
const MAX_STEPS = 20_000;
const MAX_NESTING = 8;
const MAX_VALUES = 64;

export function createEvaluator(files: TypedFiles, resolver: NameResolver, family: string) {
	const cache = new WeakMap<Term, Value[]>();
	/** The terms that are being evaluated, each with the type arguments that it was entered with. */
	const inProgress = new Map<Term, TypeArguments[]>();
	let steps = 0;

	async function evaluate(file: TypedFile, id?: TermId, typeArguments = NO_TYPE_ARGUMENTS): Promise<Value[]> {
		const term = id === undefined ? undefined : file.terms[id];
		if (!term || ++steps > MAX_STEPS) return UNKNOWN;
		const remembered = typeArguments.size === 0 ? cache.get(term) : undefined;
		if (remembered) return remembered;
		const entered = inProgress.get(term) ?? [];
		// A cycle, as in `node = node.next`, adds no type. The variable's other assignments give the type.
		if (entered.includes(typeArguments) || entered.length >= MAX_NESTING) return [];
		inProgress.set(term, [...entered, typeArguments]);
		const all = [...new Set(await valuesOf(file, term, typeArguments))];
		const values = all.length > MAX_VALUES ? [...all.slice(0, MAX_VALUES), ...UNKNOWN] : all;
		if (entered.length > 0) inProgress.set(term, entered);
		else inProgress.delete(term);
		if (typeArguments.size === 0 && values.length > 0 && steps <= MAX_STEPS) cache.set(term, values);
		return values;
	}

	/** Evaluates a part of a declaration, such as a base class, with that declaration's type arguments. */
	const valuesIn = ({ file, typeArguments }: Declared, id: TermId | undefined) => evaluate(file, id, typeArguments);
	const unwrappedIn = async (declared: Declared, id: TermId | undefined) => unwrapped(await valuesIn(declared, id));
	const declarations = createDeclarationFinder(files, resolver, family, evaluate);
	const findMember = createMemberFinder(files, family, { unwrappedIn, inferTypeArguments });
	/** The supertypes that are not types of the repository. No member is named "", so the search visits them all. */
	const opaqueBasesOf = async (type: Declared) => (await findMember(type, "")).opaqueBases;

	/** Replaces an alias by its target, and a type parameter by its bound: `T extends Job` becomes `Job`. */
	const concrete = (values: Value[], depth = 0): Promise<Value[]> =>
		collect(values, async (value) => {
			if (value.kind !== "typeParameter" && !(value.kind === "type" && value.term.isAlias)) return [value];
			const [targetOrBound] = value.term.parts;
			const meant = depth < MAX_NESTING ? await valuesIn(value, targetOrBound) : UNKNOWN;
			return meant.length === 0 && value.kind === "typeParameter" ? UNKNOWN : concrete(meant, depth + 1);
		});

	/** As `concrete`, and `Promise<Job>` becomes `Job`, unless `member` is the wrapper's own method, such as `then`. */
	const unwrapped = async (values: Value[], member = "", depth = 0): Promise<Value[]> =>
		collect(await concrete(values), (value) =>
			value.kind === "external" && standard.isWrapper(value) && !standard.isOwnMethod(member) && depth < MAX_NESTING
				? unwrapped(value.args[0] ?? UNKNOWN, member, depth + 1)
				: [value],
		);

	async function memberOf(values: Value[], name: string): Promise<Value[]> {
		return collect(await unwrapped(values, name), async (value): Promise<Value[]> => {
			if (value.kind === "module") return declarations.inModule(value.files, name);
			if (value.kind === "external") {
				// Rust's `pair.0`.
				if (/^\d+$/.test(name)) return standard.elementOf(value, Number(name));
				// A capitalised member of a lower-case name is a type in a dependency's module, as in `events.EventEmitter`.
				const isType = /^[A-Z]/.test(name) && !/^[A-Z]/.test(value.name) && value.args.length === 0;
				return isType ? external(name) : [{ kind: "externalMethod", of: value, name }];
			}
			if (value.kind !== "type") return value.kind === "callback" ? [] : UNKNOWN;
			const { owners, opaqueBases } = await findMember(value, name);
			const [owner] = owners;
			if (owner) return collect(memberTermsOf(owner, name), (id) => valuesIn(owner, id));
			if (family === "rust" && /^(?:clone|default)$/.test(name)) return [value];
			return opaqueBases.length > 0 ? memberOf(opaqueBases, name) : UNKNOWN;
		});
	}

	/** `Job[]` has `Job`s, and so has `class Jobs extends Array<Job>`. In Rust, elements are not inherited from a base. */
	const elementsOf = async (values: Value[], content: (of: External) => Value[]): Promise<Value[]> =>
		collect(await unwrapped(values), async (value) => {
			const collections = value.kind === "type" && family !== "rust" ? await opaqueBasesOf(value) : [value];
			const found = collections.flatMap((each) => (each.kind === "external" ? content(each) : []));
			return found.length > 0 ? found : UNKNOWN;
		});

	/** For `first<T>(items: T[])`, matching `declaredTypes` (`T[]`) with `values` (`Job[]`) sets `T` to `Job`. */
	async function inferTypeArguments(
		declared: Declared,
		declaredTypes: Value[],
		values: Value[],
		depth = 0,
	): Promise<Declared> {
		let result = declared;
		const parameters = declared.term.typeParameters?.map((id) => declared.file.terms[id]) ?? [];
		if (parameters.length === 0 || depth >= MAX_NESTING) return declared;
		for (const declaredType of declaredTypes) {
			const isParameter = declaredType.kind === "typeParameter" && parameters.includes(declaredType.term);
			if (isParameter && !result.typeArguments.has(declaredType.term))
				result = { ...result, typeArguments: new Map(result.typeArguments).set(declaredType.term, values) };
			for (const value of values)
				for (const [inner, actual] of await innerPairs(declaredType, value))
					result = await inferTypeArguments(result, inner, actual, depth + 1);
		}
		return result;
	}

	/** Pairs type arguments or return types by position: `Map<K, V>` and `Map<Id, Job>` give `[K, Id]` and `[V, Job]`. */
	async function innerPairs(declaredType: Value, value: Value): Promise<[Value[], Value[]][]> {
		if (declaredType.kind === "external" && value.kind === "external")
			return declaredType.args.map((inner, index) => [inner, value.args[index] ?? UNKNOWN]);
		if (declaredType.kind === "function") {
			const [returnType] = declaredType.term.parts;
			return [[await valuesIn(declaredType, returnType), await resultOf([value], [])]];
		}
		if (declaredType.kind !== "type" || value.kind !== "type" || identityOf(declaredType) !== identityOf(value))
			return [];
		return [...declaredType.typeArguments].map(([term, inner]) => [inner, value.typeArguments.get(term) ?? UNKNOWN]);
	}

	/** An interface with a call signature, as in `interface Handler { (job: Job): void }`, becomes that function. */
	const callable = async (values: Value[]): Promise<Value[]> =>
		collect(await concrete(values), async (value) => {
			const bases = value.kind === "type" && value.term.isStructural ? await opaqueBasesOf(value) : [];
			const signatures = bases.filter(({ kind }) => kind === "function");
			return signatures.length > 0 ? signatures : [value];
		});

	async function resultOf(callees: Value[], args: (() => Promise<Value[]>)[]): Promise<Value[]> {
		const values = args[0] ?? (async () => UNKNOWN);
		const firstArgument = {
			values,
			elements: async () => elementsOf(await values(), standard.elementOf),
			result: async () => resultOf(await values(), []),
		};
		return collect(await callable(callees), async (callee) => {
			if (callee.kind === "type") return [callee];
			if (callee.kind === "external") return standard.resultOfFunction(callee, firstArgument);
			if (callee.kind === "externalMethod") return standard.resultOfMethod(callee, firstArgument);
			if (callee.kind !== "function") return UNKNOWN;
			const [returnType, ...parameters] = callee.term.parts;
			if (!callee.term.typeParameters?.length) return valuesIn(callee, returnType);
			let called = callee;
			for (const [index, argument] of args.entries())
				called = await inferTypeArguments(called, await valuesIn(callee, parameters[index]), await argument());
			return valuesIn(called, returnType);
		});
	}

	const parameterOf = async (callees: Value[], index: number, mayConstruct = true): Promise<Value[]> =>
		collect(await callable(callees), async (callee) => {
			if (callee.kind === "function") {
				const [_returnType, ...parameters] = callee.term.parts;
				return valuesIn(callee, parameters[index]);
			}
			if (callee.kind === "callback") return callee.parameters[index] ?? UNKNOWN;
			if (callee.kind === "externalMethod") return standard.parameterOfMethod(callee);
			if (callee.kind !== "type" || !mayConstruct) return UNKNOWN;
			return parameterOf(await memberOf([callee], family === "python" ? "__init__" : "constructor"), index, false);
		});

	async function withTypeArguments(value: Value, args: Value[][]): Promise<Value[]> {
		if (args.length === 0) return [value];
		if (value.kind === "external") {
			if (value.name === "ReturnType") return resultOf(args[0] ?? UNKNOWN, []);
			return value.name === "Union" ? args.flat() : [{ ...value, args }];
		}
		if (value.kind !== "type" && value.kind !== "function") return [value];
		const typeArguments = new Map(value.typeArguments);
		for (const [index, id] of value.term.typeParameters?.entries() ?? []) {
			const parameter = value.file.terms[id];
			if (parameter && args[index]) typeArguments.set(parameter, args[index]);
		}
		return [{ ...value, typeArguments }];
	}

	async function valuesOf(file: TypedFile, term: Term, typeArguments: TypeArguments): Promise<Value[]> {
		const { kind, parts, name = "", index } = term;
		/** What the term is about: `a` in `a.b`, `a[0]`, `a(b)`, `a<B>` and `for (b of a)`, or the type of `this`. */
		const [subject, ...argumentIds] = parts;
		const of = (id: TermId | undefined) => evaluate(file, id, typeArguments);
		const eachOf = (ids: TermId[]) => collect(ids, async (id) => [await of(id)]);
		switch (kind) {
			case "unknown":
				return UNKNOWN;
			case "type":
			case "function":
			case "typeParameter":
				return typeArguments.get(term) ?? [{ kind, file, term, typeArguments }];
			case "union":
				return collect(parts, of);
			case "builtIn":
				return external(name, ...(await eachOf(parts)));
			case "self":
				return collect(await of(subject), extendedTypeOf);
			case "name":
				// In Java and C#, `total` may mean `this.total`. The parts are the enclosing types, innermost first.
				for (const type of await collect(await collect(parts, of), extendedTypeOf))
					if (type.kind === "type" && (await findMember(type, name)).owners.length > 0) return memberOf([type], name);
				return declarations.inFile(file, name);
			case "member":
				return memberOf(await of(subject), name);
			case "element":
				return elementsOf(await of(subject), (each) => standard.elementOf(each, index));
			case "iteration":
				return elementsOf(await of(subject), (each) => standard.iterationOf(each, family));
			case "parameter":
				return parameterOf(await of(subject), index ?? 0);
			case "call": {
				const args = argumentIds.map((id) => () => of(id));
				return resultOf(await of(subject), args);
			}
			case "generic": {
				const args = await eachOf(argumentIds);
				return collect(await of(subject), (value) => withTypeArguments(value, args));
			}
		}
	}

	/** An extension block, such as Rust's `impl Job { … }`, becomes the type `Job`. Any other value stays as it is. */
	const extendedTypeOf = async (value: Value): Promise<Value[]> =>
		value.kind === "type" && value.term.extends !== undefined ? valuesIn(value, value.term.extends) : [value];

	return {
		findMember,
		extendedTypeOf,
		/** The possible types of a receiver. For `cart.total`, `id` is the term of `cart`. */
		async receiversOf(file: TypedFile, id: TermId): Promise<Value[]> {
			steps = 0;
			const values = await unwrapped(await evaluate(file, id));
			// The caller's searches for the member take steps too, and get their own limit.
			steps = 0;
			return values;
		},
	};
}
