// Resolves an import's module specifier, such as `./a` or `app.jobs`, to files. It goes by paths, manifests and
// tsconfig.json, and runs no build tool, so a module that only a bundler's configuration explains may stay unknown.
import { posix } from "node:path";
import { getOrInsert, groupBy } from "@pi-lean/core/text";
import { familyOfPath, fileNameOf, folderOf, withoutEnding } from "../facts/file-kinds.ts";
import { closeness } from "../repository/find-files.ts";
import { type Repository, textAsDelivered } from "../repository/repository.ts";
import { aliasesOf } from "./module-aliases.ts";

const STANDS_FOR_FOLDER: Record<string, RegExp> = {
	javascript: /^index$/,
	python: /^__init__$/,
	rust: /^(mod|lib|main)$/,
	lua: /^init$/,
};
/** In these languages a module is a package, which is all the files of a folder. */
const PACKAGE_IS_FOLDER = ["go", "java", "csharp", "php", "swift"];
const MANIFESTS: Record<string, [file: string, name: RegExp]> = {
	javascript: ["package.json", /"name"\s*:\s*"([^"]+)"/],
	go: ["go.mod", /^module\s+"?([^\s"]+)/m],
	rust: ["Cargo.toml", /^name\s*=\s*"([^"]+)"/m],
};
const MAX_SEGMENTS = 30;

/** Like `posix.join`, but with no slash at the end, and empty for the root. */
const joined = (...parts: string[]): string => posix.join(...parts).replace(/^\.\/?$|\/$/, "");

export const sharesPackage = (family: string | undefined, a: string, b: string): boolean =>
	PACKAGE_IS_FOLDER.includes(family ?? "") && folderOf(a) === folderOf(b);

/** A file's path as imports write it: `a/b.ts` becomes `a/b`, and `a/index.ts` or `a/__init__.py` becomes `a`. */
export function moduleOf(path: string): string {
	const stem = withoutEnding(path);
	return STANDS_FOR_FOLDER[familyOfPath(path) ?? ""]?.test(fileNameOf(stem)) ? folderOf(path) : stem;
}

/** The path aliases without a `*` that lead to this file, such as `#db` for `src/storage.ts`. */
export const aliasesOfModule = (repository: Repository, path: string): string[] =>
	aliasesOf(repository).leadingTo((target) => moduleOf(target) === moduleOf(path));

/** Finds files by module path (see `moduleOf`), within one family of languages. */
function createModules(repository: Repository, family: string) {
	const filesByModule = new Map<string, string[]>();
	const packageFolders = new Map<string, string>();
	const [manifest, nameInManifest] = MANIFESTS[family] ?? [];
	for (const path of repository.files.keys()) {
		if (nameInManifest && fileNameOf(path) === manifest) {
			const name = nameInManifest.exec(textAsDelivered(repository, path) ?? "")?.[1];
			if (name) packageFolders.set(family === "rust" ? name.replaceAll("-", "_") : name, folderOf(path));
		}
		if (familyOfPath(path) !== family || path.endsWith(".ipynb")) continue;
		const folder = PACKAGE_IS_FOLDER.includes(family) ? [folderOf(path)] : [];
		const asFile = family === "go" ? [] : [moduleOf(path), withoutEnding(path)];
		for (const module of new Set([...asFile, ...folder])) getOrInsert(filesByModule, module, () => []).push(path);
	}
	const byLastSegment = groupBy(filesByModule.keys(), fileNameOf);

	const filesOf = (module: string): string[] => filesByModule.get(module) ?? [];
	return {
		filesOf,
		/** `lib/money` finds `src/lib/money.ts`, if `accepts("src/")`. Of several modules, those nearest to `from` win. */
		endingWith(ending: string, from: string, accepts = (_above: string) => true): string[] {
			const modules = (byLastSegment.get(fileNameOf(ending)) ?? []).filter(
				(module) => `/${module}`.endsWith(`/${ending}`) && accepts(module.slice(0, -ending.length)),
			);
			const nearest = modules.reduce((most, module) => Math.max(most, closeness(`${module}/`, from)), 0);
			return modules.filter((module) => closeness(`${module}/`, from) === nearest).flatMap(filesOf);
		},
		/** The folder of the package that a path starts with, and the rest of the path. */
		inPackage(segments: string[]): [folder: string, rest: string] | undefined {
			for (let length = segments.length; length > 0; length--) {
				const folder = packageFolders.get(segments.slice(0, length).join("/"));
				if (folder !== undefined) return [folder, segments.slice(length).join("/")];
			}
			return undefined;
		},
		hasFile: (path: string) => repository.files.has(path),
		aliases: () => aliasesOf(repository),
	};
}

type Resolver = (modules: ReturnType<typeof createModules>, from: string, specifier: string) => string[];

const firstFound = (candidates: string[][]): string[] => candidates.find(({ length }) => length > 0) ?? [];

/** An import of `a.js`, or of `a.d` for `a.d.ts`, can mean the module `a`. `a.service` and `a.css` cannot. */
const withAndWithoutEnding = (path: string): string[] =>
	familyOfPath(path) === "javascript" || path.endsWith(".d") ? [path, withoutEnding(path)] : [path];

const javascript: Resolver = ({ filesOf, endingWith, inPackage, aliases }, from, specifier) => {
	const filesOfEither = (path: string) => firstFound(withAndWithoutEnding(path).map(filesOf));
	if (specifier.startsWith(".")) return filesOfEither(joined(folderOf(from), specifier));
	const byAlias = firstFound(aliases().targetsOf(from, specifier).map(filesOfEither));
	if (byAlias.length > 0) return byAlias;
	const segments = specifier.split("/").slice(0, MAX_SEGMENTS);
	const [folder, rest = ""] = inPackage(segments) ?? [];
	if (folder !== undefined) {
		const inSource = rest.replace(/^(?:dist|build|lib)(?:\/|$)/, "");
		const exported = aliases().exportedBy(folder, rest);
		// `dist/a.js` becomes `src/a.js`, which is tried first, since names are defined in the source.
		const asSource = exported.map((path) => path.replace(/(^|\/)(?:dist|build|lib)\/(?!.*\/src\/)/, "$1src/"));
		const usual = [joined(folder, "src", inSource), joined(folder, rest), joined(folder, "lib", rest)];
		return firstFound([...asSource, ...usual, ...exported].map(filesOfEither));
	}
	// `@/lib/money` or `lib/money`, by a bundler's alias or a base folder. A single word, like `react`, is a dependency.
	const path = specifier.replace(/^(?:[@~#$]\/|[~#$])/, "");
	if (path === specifier && segments.length === 1) return [];
	const paths = path.startsWith("@") ? [path, path.slice(1)] : [path];
	return firstFound(paths.flatMap(withAndWithoutEnding).map((each) => endingWith(each, from)));
};

const python: Resolver = ({ filesOf, endingWith, hasFile }, from, specifier) => {
	const [, dots = "", rest = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
	const path = rest.replaceAll(".", "/");
	if (dots) return filesOf(joined(folderOf(from), "../".repeat(dots.length - 1), path));
	// An absolute import starts outside any package: `import json` does not mean `app/json.py`.
	return endingWith(path, from, (above) => above === "" || !hasFile(`${above}__init__.py`));
};

const rust: Resolver = ({ filesOf, inPackage, hasFile }, from, specifier) => {
	const [first = "", ...rest] = specifier.split("::").slice(0, MAX_SEGMENTS);
	const inside = (module: string, segments: string[]) =>
		filesOf(joined(module, ...segments.map((each) => (each === "super" ? ".." : each))));
	let crate = folderOf(from);
	while (crate && !hasFile(`${crate}/lib.rs`) && !hasFile(`${crate}/main.rs`)) crate = folderOf(crate);
	if (first === "crate") return inside(crate, rest);
	if (first === "self") return inside(moduleOf(from), rest);
	const [folder] = inPackage([first]) ?? [];
	const inOtherCrate = folder === undefined ? [] : inside(joined(folder, "src"), rest);
	return firstFound([inside(moduleOf(from), [first, ...rest]), inOtherCrate, inside(crate, [first, ...rest])]);
};

const go: Resolver = ({ filesOf, inPackage }, _from, specifier) => {
	const segments = specifier.split("/").slice(0, MAX_SEGMENTS);
	const inModule = inPackage(segments);
	if (inModule) return filesOf(joined(...inModule));
	// Without a matching go.mod, `host/a/b` is tried as the folders `host/a/b`, `a/b` and `b`.
	return firstFound([
		...segments.map((_, start) => filesOf(segments.slice(start).join("/"))),
		filesOf(`vendor/${specifier}`),
	]);
};

/** A namespace may start with names that are no folders. `com.acme.Job` is tried as `com/acme/Job`, then `acme/Job`. */
const dotted: Resolver = ({ endingWith }, from, specifier) => {
	const segments = specifier.split(".").slice(0, MAX_SEGMENTS);
	const starts = Array(Math.max(1, segments.length - 1)).keys();
	return firstFound([...starts].map((start) => endingWith(segments.slice(start).join("/"), from)));
};

const byPath: Resolver = ({ filesOf, endingWith }, from, specifier) => {
	const path = withoutEnding(specifier).replace(/^\//, "");
	return firstFound([filesOf(joined(folderOf(from), path)), endingWith(path, from)]);
};

const RESOLVERS: Record<string, Resolver> = {
	javascript,
	python,
	rust,
	go,
	java: dotted,
	csharp: dotted,
	dart: (modules, from, specifier) => byPath(modules, from, specifier.replace(/^package:\w+/, "lib")),
	elixir: (modules, from, specifier) =>
		dotted(modules, from, specifier.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase()),
	lua: ({ endingWith }, from, specifier) => endingWith(specifier.replaceAll(".", "/"), from),
	php: (modules, from, specifier) => (/\/|\.php$/.test(specifier) ? byPath : dotted)(modules, from, specifier),
};

/** The files that `specifier` means in the file `from`. Empty for a module outside the repository. */
export type ResolveModule = (from: string, family: string, specifier: string) => string[];

/** The name in the manifest of the JavaScript package whose entry this file may be. */
export function packageNameOf(repository: Repository, path: string): string[] {
	const [manifest = "", name] = MANIFESTS.javascript ?? [];
	const file = joined(moduleOf(path).replace(/(?:^|\/)(?:src|lib)$/, ""), manifest);
	return (repository.files.has(file) && name?.exec(textAsDelivered(repository, file) ?? "")?.slice(1)) || [];
}

export function createModuleResolver(repository: Repository): ResolveModule {
	const families = new Map<string, ReturnType<typeof createModules>>();
	const resolved = new Map<string, string[]>();
	return (from, family, specifier) => {
		// Except in Rust, a module means the same from every file of a folder.
		const key = `${family}\0${family === "rust" ? from : folderOf(from)}\0${specifier}`;
		const modules = getOrInsert(families, family, () => createModules(repository, family));
		return getOrInsert(resolved, key, () => (RESOLVERS[family] ?? byPath)(modules, from, specifier));
	};
}
