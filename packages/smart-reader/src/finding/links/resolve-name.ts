// Where a name leads through imports, aliases and re-exports.
import type { Import } from "@pi-lean/core/outline";
import { getOrInsert, groupBy } from "@pi-lean/core/text";
import { wasSeen } from "../collections.ts";
import type { Repository } from "../repository/repository.ts";
import { importsOfFile } from "../repository/sources.ts";
import { createModuleResolver, moduleOf } from "./resolve-module.ts";

/** In these languages, a file sees only the names that it imports, and can re-export them. */
const IMPORTS_BY_NAME = ["javascript", "python", "rust"];
const MAX_PLACES = 5000;

export const importsByName = (family: string | undefined): boolean => IMPORTS_BY_NAME.includes(family ?? "");

/** A name in the scope of one file. */
export interface NameInFile {
	path: string;
	name: string;
}

export interface Resolution {
	/** The starting file and each re-export after it. One of them holds the definition, if the repository has it. */
	places: NameInFile[];
	/** The files of the module, if the name stands for one. */
	modules: string[];
	/** The module that the name comes from, if that is not in the repository. */
	outside?: string;
}

export type NameResolver = ReturnType<typeof createNameResolver>;

/** For the files of one family of languages. */
export function createNameResolver(repository: Repository, family: string) {
	const resolveModule = createModuleResolver(repository);
	const resolve = (from: string, module: string) => (module ? resolveModule(from, family, module) : [from]);
	const bindings = new Map<string, Map<string, Import[]>>();
	const resolutions = new Map<string, Resolution>();

	/** A file's imports, by their local name. Those that import all of a module are under `*`. */
	const bindingsOf = (path: string, imports?: Import[]): Map<string, Import[]> =>
		getOrInsert(bindings, path, () => groupBy(imports ?? importsOfFile(repository, path), ({ as }) => as ?? "*"));

	/** In Python and Rust, a name in a module can be a module itself. */
	function innerModule(from: string, module: string, name: string): string[] {
		if (family === "rust") return resolve(from, `${module}::${name}`);
		return family === "python" ? resolve(from, `${module}${module.endsWith(".") ? "" : "."}${name}`) : [];
	}

	/** Adds one import to the resolution, and returns the places to continue from. */
	function addImport(
		from: string,
		{ kind, module, name }: Import,
		wanted: string,
		resolution: Resolution,
	): NameInFile[] {
		const files = resolve(from, module);
		const modules = kind === "module" ? files : name && module ? innerModule(from, module, name) : [];
		resolution.modules.push(...modules);
		if (kind !== "all" && files.length + modules.length === 0) resolution.outside ??= module;
		return kind === "module" ? [] : files.map((path) => ({ path, name: name ?? wanted }));
	}

	/** Follows re-exports. In a language without them, only the first file's imports count, and only if `startsAtUse`. */
	function follow(start: NameInFile[], startsAtUse: boolean): Resolution {
		const resolution: Resolution = { places: [], modules: [] };
		const seen = new Set<string>();
		const waiting = [...start];
		for (const place of waiting) {
			const { path, name } = place;
			if (seen.size >= MAX_PLACES) break;
			if (wasSeen(seen, `${path}\0${name}`)) continue;
			resolution.places.push(place);
			const isPlaceOfUse = startsAtUse && start.includes(place);
			if (!importsByName(family) && !isPlaceOfUse) continue;
			const byName = bindingsOf(path);
			// `export *` does not pass on a default export.
			const imports = byName.get(name) ?? (name === "default" ? [] : byName.get("*")) ?? [];
			for (const each of imports) waiting.push(...addImport(path, each, name, resolution));
			const canHoldModules = family === "rust" || (family === "python" && path.startsWith(`${moduleOf(path)}/`));
			if (canHoldModules) resolution.modules.push(...innerModule(path, family === "rust" ? "self" : ".", name));
		}
		return resolution;
	}

	/** Resolves a name that is exported by a module, given as its files. */
	function inModule(files: string[], name: string): Resolution {
		const start = () => files.map((path) => ({ path, name }));
		return getOrInsert(resolutions, `module\0${files.join("\0")}\0${name}`, () => follow(start(), false));
	}

	/** Resolves an unqualified name in a file. */
	const inFile = (path: string, name: string): Resolution =>
		getOrInsert(resolutions, `file\0${path}\0${name}`, () => follow([{ path, name }], true));

	return {
		resolve,
		inModule,
		inFile,
		/** Supplies a file's imports, so that they need not be read again. */
		learn: (path: string, imports: Import[]) => void bindingsOf(path, imports),
		importsOf: (path: string): Import[] => [...bindingsOf(path).values()].flat(),

		/** Resolves one import of a file. For an import of all names, `wanted` says which one. */
		ofImport(from: string, imported: Import, wanted: string): Resolution {
			const resolution: Resolution = { places: [], modules: [] };
			const places = addImport(from, imported, wanted, resolution);
			if (places.length === 0) return resolution;
			const files = places.map(({ path }) => path);
			const rest = inModule(files, imported.name ?? wanted);
			return { ...rest, modules: [...resolution.modules, ...rest.modules] };
		},

		/** The files of the module that qualifiers such as `nx.algorithms` stand for in a file. */
		moduleNamed(from: string, [first = "", ...rest]: string[]): string[] {
			const direct = family === "rust" ? resolve(from, [first, ...rest].join("::")) : [];
			if (direct.length > 0) return direct;
			return rest.reduce((files, name) => inModule(files, name).modules, inFile(from, first).modules);
		},
	};
}
