// The files of this repository that go into a package's bundle, by following its imports.
import { existsSync, globSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "./packages.ts";

/** A worker's entry is named by a URL, and not imported. */
const IMPORTED = /(?:from |import\(|new URL\()"([^"]+)"/g;

function fileOf(specifier: string, importer: string): string | undefined {
	if (specifier.startsWith(".")) return posix.join(importer, "..", specifier);
	if (specifier === "#grammar-file") return "shared/src/outline/parse/grammar-file.bundled.ts";
	const [, subpath] = specifier.split("@pi-lean/core/");
	return subpath && `shared/src/${subpath}/index.ts`;
}

/** The files of this repository that `file` imports, for types too. All paths are from the root. */
export function importsOf(file: string): string[] {
	return [...readFileSync(join(ROOT, file), "utf8").matchAll(IMPORTED)]
		.flatMap(([, specifier = ""]) => fileOf(specifier, file) ?? [])
		.filter((imported) => existsSync(join(ROOT, imported)));
}

export function sourcesOf(folder: string): Set<string> {
	const files = new Set(globSync(`${folder}/src/**/*.*`, { cwd: ROOT }).map((file) => file.replaceAll("\\", "/")));
	for (const file of files) for (const imported of importsOf(file)) files.add(imported);
	return files;
}
