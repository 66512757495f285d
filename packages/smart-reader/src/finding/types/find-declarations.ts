// Resolves a name that is not a local variable to its top-level declarations, in any file.
import type { TermId } from "@pi-lean/core/outline";
import { sharesPackage } from "../links/resolve-module.ts";
import { importsByName, type NameInFile, type NameResolver, type Resolution } from "../links/resolve-name.ts";
import { isKnownFunction } from "./standard-types.ts";
import type { TypedFiles } from "./typed-files.ts";
import { collect, external, type TypedFile, UNKNOWN, type Value } from "./values.ts";

/** If more files than this define a name, and no import chooses among them, the name's type is unknown. */
const MAX_NAMESAKES = 4;
/** Built-in objects and types in lower case. An undeclared name with a capital counts as external anyway. */
const STANDARD_NAMES =
	/^(?:console|process|window|document|navigator|performance|crypto|str|bytes|int|float|bool|dict|string|error|object)$/;
/** How a module of the project itself is written: `./a`, an alias such as `@/a` or `#a`, or Rust's `crate::a`. */
const LOCAL_MODULE = /^(?:[.~#$]|@\/|crate|super)/;

type Evaluate = (file: TypedFile, id: TermId) => Promise<Value[]>;

export function createDeclarationFinder(files: TypedFiles, resolver: NameResolver, family: string, evaluate: Evaluate) {
	const declaredIn = (file: TypedFile, name: string) =>
		collect(file.topLevel, ([declared, id]) => (declared === name ? evaluate(file, id) : []));

	/** `const a = require("a")` looks like a declaration, but is none. */
	const isImported = (path: string, name: string) =>
		resolver.importsOf(path).some(({ as, module }) => as === name && module);

	const declaredAt = (places: NameInFile[]) =>
		collect(places, async ({ path, name }) => {
			const mayDeclare = !isImported(path, name) && (name === "default" || files.mayDefine(path, name));
			const file = mayDeclare && (await files.at(path));
			return file ? declaredIn(file, name) : [];
		});

	async function valuesOf({ places, modules }: Resolution): Promise<Value[]> {
		const declared = await declaredAt(places);
		return declared.length === 0 && modules.length > 0 ? [{ kind: "module", files: modules }] : declared;
	}

	/** Go, Java and C# see their own folder without an import. A Java or C# namespace may also span other folders. */
	async function withoutImport(path: string, name: string): Promise<Value[]> {
		const all = files.defining(name, path).map((each) => ({ path: each, name }));
		const inPackage = await declaredAt(all.filter((place) => sharesPackage(family, path, place.path)));
		if (inPackage.length > 0 || family === "go") return inPackage;
		return all.length > MAX_NAMESAKES ? UNKNOWN : declaredAt(all);
	}

	function externalOrUnknown(path: string, name: string): Value[] {
		const imported = resolver.importsOf(path).filter(({ as }) => as === name);
		const { outside, places } = resolver.inFile(path, name);
		// `places` starts with this file, so a second place is a file of the repository that the import leads to.
		const isFromRepository = imported.length > 0 && (outside ? LOCAL_MODULE.test(outside) : places.length > 1);
		if (isFromRepository) return UNKNOWN;
		const nameInModule = imported.find((each) => each.name && each.name !== "default")?.name ?? name;
		const isModule = imported.some(({ kind }) => kind === "module");
		const isExternal = isModule || /^[A-Z]/.test(nameInModule) || STANDARD_NAMES.test(name) || isKnownFunction(name);
		return isExternal ? external(nameInModule) : UNKNOWN;
	}

	return {
		async inFile(file: TypedFile, name: string): Promise<Value[]> {
			const { path } = file;
			if (!isImported(path, name) && file.topLevel.some(([declared]) => declared === name))
				return declaredIn(file, name);
			const found = await valuesOf(resolver.inFile(path, name));
			if (found.length > 0) return found;
			const modules = family === "rust" ? resolver.resolve(path, name) : [];
			if (modules.length > 0) return [{ kind: "module", files: modules }];
			const nearby = importsByName(family) ? [] : await withoutImport(path, name);
			return nearby.length > 0 ? nearby : externalOrUnknown(path, name);
		},

		async inModule(modules: string[], name: string): Promise<Value[]> {
			const found = await valuesOf(resolver.inModule(modules, name));
			return found.length > 0 ? found : UNKNOWN;
		},
	};
}
