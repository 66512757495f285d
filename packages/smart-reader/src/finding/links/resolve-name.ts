// Where a name leads through imports, aliases and re-exports.
import type { Import } from "@pi-lean/core/outline";
import type { Repository } from "../repository/repository.ts";
import { importsOfFile } from "../repository/sources.ts";
import { createModuleResolver, moduleOf } from "./resolve-module.ts";

/** In these languages, a file sees only the names that it imports, and can pass them on to its own importers. */
const IMPORTS_BY_NAME = ["javascript", "python", "rust"];
const MAX_PLACES = 5000;

export const importsByName = (family: string | undefined): boolean => IMPORTS_BY_NAME.includes(family ?? "");

/** A name in the scope of one file. */
export interface NameInFile {
	path: string;
	name: string;
}

export interface Resolution {
	/** Every file that the name passes through. One of them holds the definition, if the repository has it. */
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
	function bindingsOf(path: string, imports?: Import[]): Map<string, Import[]> {
		const known = bindings.get(path);
		if (known) return known;
		const byName = new Map<string, Import[]>();
		for (const each of imports ?? importsOfFile(repository, path)) {
			const name = each.as ?? "*";
			if (!byName.get(name)?.push(each)) byName.set(name, [each]);
		}
		bindings.set(path, byName);
		return byName;
	}

	/** In Python and Rust, a name in a module can be a module itself. */
	function innerModule(from: string, module: string, name: string): string[] {
		if (family === "rust") return resolve(from, `${module}::${name}`);
		return family === "python" ? resolve(from, `${module}${module.endsWith(".") ? "" : "."}${name}`) : [];
	}

	/** Adds one import to the resolution, and returns the places to continue from. */
	function step(from: string, { kind, module, name }: Import, wanted: string, resolution: Resolution): NameInFile[] {
		const files = resolve(from, module);
		const modules = kind === "module" ? files : name && module ? innerModule(from, module, name) : [];
		resolution.modules.push(...modules);
		if (kind !== "all" && files.length + modules.length === 0) resolution.outside ??= module;
		return kind === "module" ? [] : files.map((path) => ({ path, name: name ?? wanted }));
	}

	function extend(resolution: Resolution, start: NameInFile[], isOwnScope: boolean): Resolution {
		const seen = new Set<string>();
		const waiting = [...start];
		for (const place of waiting) {
			const { path, name } = place;
			if (seen.size >= MAX_PLACES) break;
			if (seen.size === seen.add(`${path}\0${name}`).size) continue;
			resolution.places.push(place);
			if (!importsByName(family) && !(isOwnScope && start.includes(place))) continue;
			const own = bindingsOf(path);
			const imports = own.get(name) ?? (name === "default" ? [] : own.get("*")) ?? [];
			for (const each of imports) waiting.push(...step(path, each, name, resolution));
			const isPackage = family === "rust" || (family === "python" && path.startsWith(`${moduleOf(path)}/`));
			if (isPackage) resolution.modules.push(...innerModule(path, family === "rust" ? "self" : ".", name));
		}
		return resolution;
	}

	function remembered(key: string, follow: () => Resolution): Resolution {
		const resolution = resolutions.get(key) ?? follow();
		resolutions.set(key, resolution);
		return resolution;
	}

	const emptyResolution = (): Resolution => ({ places: [], modules: [] });

	/** Resolves a name that is exported by a module, given as its files. */
	function inModule(files: string[], name: string): Resolution {
		const start = () => [...new Set(files)].map((path) => ({ path, name }));
		return remembered(`in\0${files.join("\0")}\0${name}`, () => extend(emptyResolution(), start(), false));
	}

	/** Resolves an unqualified name in a file. */
	const inFile = (path: string, name: string): Resolution =>
		remembered(`own\0${path}\0${name}`, () => extend(emptyResolution(), [{ path, name }], true));

	return {
		resolve,
		inModule,
		inFile,
		/** Supplies a file's imports, so that they need not be read again. */
		learn: (path: string, imports: Import[]) => void bindingsOf(path, imports),
		importsOf: (path: string): Import[] => [...bindingsOf(path).values()].flat(),

		/** Resolves one import of a file. For an import of all names, `wanted` says which one. */
		ofImport(from: string, imported: Import, wanted: string): Resolution {
			const resolution = emptyResolution();
			const [first, ...others] = step(from, imported, wanted, resolution);
			if (!first) return resolution;
			const rest = inModule(
				[first, ...others].map(({ path }) => path),
				first.name,
			);
			return { places: rest.places, modules: [...resolution.modules, ...rest.modules], outside: rest.outside };
		},

		/** The files of the module that qualifiers such as `nx.algorithms` stand for in a file. */
		moduleNamed(from: string, [first = "", ...rest]: string[]): string[] {
			const direct = family === "rust" ? resolve(from, [first, ...rest].join("::")) : [];
			if (direct.length > 0) return direct;
			return rest.reduce((files, name) => inModule(files, name).modules, inFile(from, first).modules);
		},
	};
}
