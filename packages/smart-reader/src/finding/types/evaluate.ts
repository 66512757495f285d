// Works out what a term stands for, by following declarations, annotations and calls across files.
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

/** Types can be defined by themselves without end, so the work for one receiver is limited. */
const MAX_STEPS = 20_000;
const MAX_NESTING = 8;
const MAX_VALUES = 64;

export function createEvaluator(files: TypedFiles, resolver: NameResolver, family: string) {
	const known = new WeakMap<Term, Value[]>();
	/** The terms that are being evaluated, each with the type arguments that it was entered with. */
	const running = new Map<Term, TypeArguments[]>();
	let steps = 0;

	async function evaluate(file: TypedFile, id?: TermId, typeArguments = NO_TYPE_ARGUMENTS): Promise<Value[]> {
		const term = id === undefined ? undefined : file.terms[id];
		if (!term || ++steps > MAX_STEPS) return UNKNOWN;
		const remembered = typeArguments.size === 0 ? known.get(term) : undefined;
		if (remembered) return remembered;
		const entered = running.get(term) ?? [];
		// As in `node = node.next`, where the other assignments give the type.
		if (entered.includes(typeArguments) || entered.length >= MAX_NESTING) return [];
		running.set(term, [...entered, typeArguments]);
		const all = [...new Set(await valuesOf(file, term, typeArguments))];
		const values = all.length > MAX_VALUES ? [...all.slice(0, MAX_VALUES), ...UNKNOWN] : all;
		if (entered.length > 0) running.set(term, entered);
		else running.delete(term);
		if (typeArguments.size === 0 && values.length > 0 && steps <= MAX_STEPS) known.set(term, values);
		return values;
	}

	/** The values of a term that stands in a declaration, such as a base class or a parameter's type. */
	const valuesIn = ({ file, typeArguments }: Declared, id: TermId | undefined) => evaluate(file, id, typeArguments);
	const unwrappedIn = async (declared: Declared, id: TermId | undefined) => unwrapped(await valuesIn(declared, id));
	const declarations = createDeclarationFinder(files, resolver, family, evaluate);
	const findMember = createMemberFinder(files, family, { unwrappedIn, inferred });
	/** No member has an empty name, so this search goes through all the bases. */
	const opaqueBasesOf = async (type: Declared) => (await findMember(type, "")).opaqueBases;

	/** Looks through aliases, and through type parameters to their bounds. */
	const concrete = (values: Value[], depth = 0): Promise<Value[]> =>
		collect(values, async (value) => {
			if (value.kind !== "typeParameter" && !(value.kind === "type" && value.term.isAlias)) return [value];
			const meant = depth < MAX_NESTING ? await valuesIn(value, value.term.parts[0]) : UNKNOWN;
			return meant.length === 0 && value.kind === "typeParameter" ? UNKNOWN : concrete(meant, depth + 1);
		});

	/** Also looks through wrappers such as `Promise`, except for a member that is the wrapper's own. */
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
				// As in `events.EventEmitter`, where `events` is a module of a dependency.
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

	/** A type holds what the collection that it extends does. In Rust, only a trait says what it holds. */
	const contentOf = async (values: Value[], content: (of: External) => Value[]): Promise<Value[]> =>
		collect(await unwrapped(values), async (value) => {
			const holders = value.kind === "type" && family !== "rust" ? await opaqueBasesOf(value) : [value];
			const found = holders.flatMap((each) => (each.kind === "external" ? content(each) : []));
			return found.length > 0 ? found : UNKNOWN;
		});

	/** The declaration, with each type parameter in `patterns` set to what `values` have in its place. */
	async function inferred(declared: Declared, patterns: Value[], values: Value[], depth = 0): Promise<Declared> {
		let result = declared;
		const parameters = declared.term.typeParameters?.map((id) => declared.file.terms[id]) ?? [];
		for (const pattern of parameters.length > 0 && depth < MAX_NESTING ? patterns : []) {
			const isParameter = pattern.kind === "typeParameter" && parameters.includes(pattern.term);
			if (isParameter && !result.typeArguments.has(pattern.term))
				result = { ...result, typeArguments: new Map(result.typeArguments).set(pattern.term, values) };
			for (const value of values)
				for (const [inner, actual] of await innerPairs(pattern, value))
					result = await inferred(result, inner, actual, depth + 1);
		}
		return result;
	}

	/** What stands in the same place inside two values of one shape, such as the elements of two lists. */
	async function innerPairs(pattern: Value, value: Value): Promise<[Value[], Value[]][]> {
		if (pattern.kind === "external" && value.kind === "external")
			return pattern.args.map((inner, index) => [inner, value.args[index] ?? UNKNOWN]);
		if (pattern.kind === "function")
			return [[await valuesIn(pattern, pattern.term.parts[0]), await resultOf([value], [])]];
		if (pattern.kind !== "type" || value.kind !== "type" || identityOf(pattern) !== identityOf(value)) return [];
		return [...pattern.typeArguments].map(([term, inner]) => [inner, value.typeArguments.get(term) ?? UNKNOWN]);
	}

	/** A type that has the signature of a function stands for that function. */
	const callable = async (values: Value[]): Promise<Value[]> =>
		collect(await concrete(values), async (value) => {
			const bases = value.kind === "type" && value.term.isStructural ? await opaqueBasesOf(value) : [];
			const signatures = bases.filter(({ kind }) => kind === "function");
			return signatures.length > 0 ? signatures : [value];
		});

	async function resultOf(callees: Value[], args: (() => Promise<Value[]>)[]): Promise<Value[]> {
		const values = args[0] ?? (async () => UNKNOWN);
		const first = {
			values,
			elements: async () => contentOf(await values(), standard.elementOf),
			result: async () => resultOf(await values(), []),
		};
		return collect(await callable(callees), async (callee) => {
			if (callee.kind === "type") return [callee];
			if (callee.kind === "external") return standard.resultOfFunction(callee, first);
			if (callee.kind === "externalMethod") return standard.resultOfMethod(callee, first);
			if (callee.kind !== "function") return UNKNOWN;
			const [result, ...parameters] = callee.term.parts;
			let called = callee;
			for (const [index, argument] of callee.term.typeParameters?.length ? args.entries() : [])
				called = await inferred(called, await valuesIn(callee, parameters[index]), await argument());
			return valuesIn(called, result);
		});
	}

	const parameterOf = async (callees: Value[], index: number, mayConstruct = true): Promise<Value[]> =>
		collect(await callable(callees), async (callee) => {
			if (callee.kind === "function") return valuesIn(callee, callee.term.parts[index + 1]);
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
				return collect(await of(parts[0]), extendedBy);
			case "name":
				for (const type of await collect(await collect(parts, of), extendedBy))
					if (type.kind === "type" && (await findMember(type, name)).owners.length > 0) return memberOf([type], name);
				return declarations.inFile(file, name);
			case "member":
				return memberOf(await of(parts[0]), name);
			case "element":
				return contentOf(await of(parts[0]), (each) => standard.elementOf(each, index));
			case "iteration":
				return contentOf(await of(parts[0]), (each) => standard.iterationOf(each, family));
			case "parameter":
				return parameterOf(await of(parts[0]), index ?? 0);
			case "call": {
				const args = parts.slice(1).map((id) => () => of(id));
				return resultOf(await of(parts[0]), args);
			}
			case "generic": {
				const args = await eachOf(parts.slice(1));
				return collect(await of(parts[0]), (value) => withTypeArguments(value, args));
			}
		}
	}

	/** For a block that adds members to a type, that type. */
	const extendedBy = async (value: Value): Promise<Value[]> =>
		value.kind === "type" && value.term.extends !== undefined ? valuesIn(value, value.term.extends) : [value];

	return {
		findMember,
		extendedBy,
		/** The types whose member a name is, after the receiver with this id. */
		async receiversOf(file: TypedFile, id: TermId): Promise<Value[]> {
			steps = 0;
			const values = await unwrapped(await evaluate(file, id));
			// The caller's searches for the member take steps too, and get their own limit.
			steps = 0;
			return values;
		},
	};
}
