// Where a name leads through imports, aliases and re-exports.
import type { Import } from "../facts/imports/import.ts";
import type { Repository } from "../repository/repository.ts";
import { importsOfFile } from "../repository/sources.ts";
import { createModuleResolver, moduleOf } from "./resolve-module.ts";

/** In these, a file sees only the names that it imports, and whoever imports from it can get those too. */
const IMPORTS_BY_NAME = ["javascript", "python", "rust"];
const MAX_PLACES = 5000;

export const importsByName = (family: string | undefined): boolean => IMPORTS_BY_NAME.includes(family ?? "");

/** A name as one file has it. */
export interface Place {
	path: string;
	name: string;
}

export interface Trail {
	/** Every place on the way. One of them holds the definition, if the repository does. */
	places: Place[];
	/** The files of the module, if the name stands for one. */
	modules: string[];
	/** The module that it comes from, if that is not in the repository. */
	outside?: string;
}

export type Follower = ReturnType<typeof createFollower>;

/** For the files of one family of languages. */
export function createFollower(repository: Repository, family: string) {
	const resolveModule = createModuleResolver(repository);
	const resolve = (from: string, module: string) => (module ? resolveModule(from, family, module) : [from]);
	const bindings = new Map<string, Map<string, Import[]>>();
	const trails = new Map<string, Trail>();

	/** A file's imports by the name that they give, and under `*` those that take all. */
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

	/** Adds what one import means to the trail, and returns the places to go on from. */
	function step(from: string, { takes, module, name }: Import, wanted: string, trail: Trail): Place[] {
		const files = resolve(from, module);
		const modules = takes === "module" ? files : name && module ? innerModule(from, module, name) : [];
		trail.modules.push(...modules);
		if (takes !== "all" && files.length + modules.length === 0) trail.outside ??= module;
		return takes === "module" ? [] : files.map((path) => ({ path, name: name ?? wanted }));
	}

	function extend(trail: Trail, start: Place[], isOwnScope: boolean): Trail {
		const seen = new Set<string>();
		const waiting = [...start];
		for (const place of waiting) {
			const { path, name } = place;
			if (seen.size >= MAX_PLACES) break;
			if (seen.size === seen.add(`${path}\0${name}`).size) continue;
			trail.places.push(place);
			if (!importsByName(family) && !(isOwnScope && start.includes(place))) continue;
			const own = bindingsOf(path);
			const imports = own.get(name) ?? (name === "default" ? [] : own.get("*")) ?? [];
			for (const each of imports) waiting.push(...step(path, each, name, trail));
			const isPackage = family === "rust" || (family === "python" && path.startsWith(`${moduleOf(path)}/`));
			if (isPackage) trail.modules.push(...innerModule(path, family === "rust" ? "self" : ".", name));
		}
		return trail;
	}

	function remembered(key: string, follow: () => Trail): Trail {
		const trail = trails.get(key) ?? follow();
		trails.set(key, trail);
		return trail;
	}

	const emptyTrail = (): Trail => ({ places: [], modules: [] });

	/** A name that is taken from a module, given as its files. */
	function inModule(files: string[], name: string): Trail {
		const start = () => [...new Set(files)].map((path) => ({ path, name }));
		return remembered(`in\0${files.join("\0")}\0${name}`, () => extend(emptyTrail(), start(), false));
	}

	/** A name that stands by itself in a file. */
	const inFile = (path: string, name: string): Trail =>
		remembered(`own\0${path}\0${name}`, () => extend(emptyTrail(), [{ path, name }], true));

	return {
		resolve,
		inModule,
		inFile,
		/** Saves reading a file's imports again. */
		learn: (path: string, imports: Import[]) => void bindingsOf(path, imports),
		importsOf: (path: string): Import[] => [...bindingsOf(path).values()].flat(),

		/** What one import of a file brings in, for the name `wanted` if it takes all. */
		ofImport(from: string, imported: Import, wanted: string): Trail {
			const trail = emptyTrail();
			const [first, ...others] = step(from, imported, wanted, trail);
			if (!first) return trail;
			const rest = inModule(
				[first, ...others].map(({ path }) => path),
				first.name,
			);
			return { places: rest.places, modules: [...trail.modules, ...rest.modules], outside: rest.outside };
		},

		/** The files of the module that qualifiers such as `nx.algorithms` stand for in a file. */
		moduleNamed(from: string, [first = "", ...rest]: string[]): string[] {
			const direct = family === "rust" ? resolve(from, [first, ...rest].join("::")) : [];
			if (direct.length > 0) return direct;
			return rest.reduce((files, name) => inModule(files, name).modules, inFile(from, first).modules);
		},
	};
}
