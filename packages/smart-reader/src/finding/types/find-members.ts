// Finds a member's declarations in a type, its supertypes (bases), and its extensions: blocks that add members from
// outside the type, such as a Rust `impl`, a Go method or a C# extension method.
import type { TermId } from "@pi-lean/core/outline";
import { getOrInsert } from "@pi-lean/core/text";
import { wasSeen } from "../collections.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import type { TypedFiles } from "./typed-files.ts";
import { collect, type Declared, identityOf, NO_TYPE_ARGUMENTS, type Value } from "./values.ts";

/** In these languages, any file can add methods to a type. In JavaScript, only the type's own file is looked at. */
const EXTENDS_ACROSS_FILES = ["go", "rust", "csharp"];

interface MemberSearch {
	/** The types and extensions that declare the member, nearest first. Those after the first are overridden. */
	owners: Declared[];
	/** The supertypes whose members are unknown, since they are not types of the repository: `Error`, for example. */
	opaqueBases: Value[];
}

interface Evaluator {
	/** Evaluates a term of the declaration, and resolves aliases, type parameters and wrappers such as `Promise`. */
	unwrappedIn(declared: Declared, id: TermId): Promise<Value[]>;
	inferTypeArguments(declared: Declared, declaredTypes: Value[], values: Value[]): Promise<Declared>;
}

const baseTermsOf = ({ term }: Declared): TermId[] => term.parts;

export const memberTermsOf = ({ term }: Declared, name: string): TermId[] =>
	term.members?.flatMap(([member, id]) => (member === name ? id : [])) ?? [];

export function createMemberFinder(files: TypedFiles, family: string, { unwrappedIn, inferTypeArguments }: Evaluator) {
	const extendingFiles = new Map<string, string[]>();

	function filesExtending(path: string, typeName: string, name: string): string[] {
		if (!EXTENDS_ACROSS_FILES.includes(family)) return [];
		const key = `${path}\0${typeName}\0${name}`;
		const isInReach = (each: string) => each !== path && (family !== "go" || sharesPackage(family, each, path));
		return getOrInsert(extendingFiles, key, () => files.naming(files.defining(name, path).filter(isInReach), typeName));
	}

	async function extensionsOf(type: Declared, name: string): Promise<Declared[]> {
		if (!type.term.name) return [];
		const paths = filesExtending(type.file.path, type.term.name, name);
		const others = await collect(paths, async (path) => [(await files.at(path)) ?? []].flat());
		return collect([type.file, ...others], (file) =>
			collect(file.extensions, async (id) => {
				const term = file.terms[id];
				if (term?.extends === undefined) return [];
				const block: Declared = { kind: "type", file, term, typeArguments: NO_TYPE_ARGUMENTS };
				if (baseTermsOf(block).length === 0 && memberTermsOf(block, name).length === 0) return [];
				const extended = await unwrappedIn(block, term.extends);
				const extendsType = extended.some((each) => each.kind === "type" && identityOf(each) === identityOf(type));
				return extendsType ? [await inferTypeArguments(block, extended, [type])] : [];
			}),
		);
	}

	/** With `wantsAll`, the search goes on to the declarations that the nearest one overrides. */
	return async function findMember(start: Declared, name: string, wantsAll = false): Promise<MemberSearch> {
		const search: MemberSearch = { owners: [], opaqueBases: [] };
		const seen = new Set<string>();
		const waiting = [start];
		for (const type of waiting) {
			if (wasSeen(seen, identityOf(type))) continue;
			const blocks = [type, ...(await extensionsOf(type, name))];
			search.owners.push(...blocks.filter((block) => memberTermsOf(block, name).length > 0));
			// In Go, a method hides that of an embedded type, and does not override it.
			if (search.owners.length > 0 && (!wantsAll || family === "go")) break;
			for (const block of blocks)
				for (const base of await collect(baseTermsOf(block), (id) => unwrappedIn(block, id)))
					if (base.kind === "type") waiting.push(base);
					else if (block === type) search.opaqueBases.push(base);
		}
		return search;
	};
}
