// The other names that a JavaScript project gives its modules: `paths` in tsconfig.json, and `imports` and `exports` in
// package.json. Paths are from the root.
import { join, posix } from "node:path";
import { pathFrom } from "@pi-lean/core/disk";
import { fieldsOf, getOrInsert, groupBy, tryParseJson } from "@pi-lean/core/text";
import { createPathsMatcher, parseTsconfig } from "get-tsconfig";
import { type PathConditionsMap, resolveExports, resolveImports } from "resolve-pkg-maps";
import { fileNameOf, folderOf } from "../facts/file-kinds.ts";
import { type Repository, textAsDelivered } from "../repository/repository.ts";
import { realPathOf } from "../repository/roots.ts";

const TSCONFIG = /^[tj]sconfig(?:\.[\w.-]+)?\.json$/;
/** Sets of export conditions. Each set is tried, since one may lead to a built file that the index lacks. */
const CONDITIONS = [
	["source", "development", "import"],
	["import", "node"],
	["require", "node"],
	["browser"],
	["types"],
];

interface AliasConfig {
	/** The aliases as they are written, with their `*`. */
	aliases: string[];
	targetsOf(specifier: string): string[];
}

/** A broken tsconfig.json or package.json gives no aliases. Reporting it is left to the project's own tools. */
function orNothing<Item>(read: () => Item[]): Item[] {
	try {
		return read();
	} catch {
		return [];
	}
}

const isMap = (value: unknown): value is PathConditionsMap => typeof value === "object" && value !== null;

const underEachCondition = (folder: string, resolve: (conditions: string[]) => string[]): string[] =>
	CONDITIONS.flatMap((conditions) => orNothing(() => resolve(conditions))).map((target) => posix.join(folder, target));

const aliasesByRepository = new WeakMap<Repository, ReturnType<typeof createModuleAliases>>();

export const aliasesOf = (repository: Repository) =>
	getOrInsert(aliasesByRepository, repository, () => createModuleAliases(repository));

function createModuleAliases(repository: Repository) {
	const tsconfigs = [...repository.files.keys()].filter((path) => TSCONFIG.test(fileNameOf(path)));
	const configFiles = groupBy(tsconfigs, folderOf);
	const configs = new Map<string, AliasConfig[]>();

	function manifestOf(folder: string): Record<string, unknown> {
		const path = posix.join(folder, "package.json");
		return fieldsOf(repository.files.has(path) && tryParseJson(textAsDelivered(repository, path) ?? ""));
	}

	function readTsconfig(file: string): AliasConfig[] {
		const root = realPathOf(repository.root);
		const path = join(root, file);
		const config = parseTsconfig(path);
		const match = createPathsMatcher({ path, config });
		const aliases = Object.keys(config.compilerOptions?.paths ?? {});
		return match
			? [{ aliases, targetsOf: (specifier) => match(specifier).map((target) => pathFrom(root, target)) }]
			: [];
	}

	function readPackageImports(folder: string): AliasConfig[] {
		const { imports } = manifestOf(folder);
		if (!isMap(imports)) return [];
		const targetsOf = (specifier: string) =>
			specifier.startsWith("#")
				? underEachCondition(folder, (conditions) => resolveImports(imports, specifier, conditions))
				: [];
		return [{ aliases: Object.keys(imports), targetsOf }];
	}

	const configsIn = (folder: string): AliasConfig[] =>
		getOrInsert(configs, folder, () => [
			...(configFiles.get(folder) ?? []).flatMap((file) => orNothing(() => readTsconfig(file))),
			...readPackageImports(folder),
		]);

	const configsInAndAbove = (folder: string): AliasConfig[] => [
		...configsIn(folder),
		...(folder ? configsInAndAbove(folderOf(folder)) : []),
	];

	return {
		/** The paths that an import in the file `from` may mean, by the nearest config first. */
		targetsOf: (from: string, specifier: string): string[] =>
			configsInAndAbove(folderOf(from)).flatMap((config) => config.targetsOf(specifier)),

		/** The paths that the package in `folder` exports under a subpath. */
		exportedBy(folder: string, subpath: string): string[] {
			const { exports } = manifestOf(folder);
			if (!isMap(exports) && typeof exports !== "string") return [];
			return underEachCondition(folder, (conditions) => resolveExports(exports, subpath, conditions));
		},

		/** The aliases without a `*` that lead to a path that is wanted. */
		leadingTo(isWanted: (target: string) => boolean): string[] {
			const manifests = [...repository.files.keys()].filter((path) => fileNameOf(path) === "package.json");
			return [...new Set([...configFiles.keys(), ...manifests.map(folderOf)])]
				.flatMap(configsIn)
				.flatMap(({ aliases, targetsOf }) =>
					aliases.filter((alias) => !alias.includes("*") && targetsOf(alias).some(isWanted)),
				);
		},
	};
}
