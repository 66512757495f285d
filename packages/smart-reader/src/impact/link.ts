// How surely a file that uses a name means the definition, judged by its imports. Plain data in and out.
import { basename, dirname, extname, resolve } from "node:path";
import { allEntries, type Outline, sourceOf, wordPattern } from "@pi-lean/core/outline";

/** From the surest to the least sure. */
export const LINKS = ["same file", "imports it", "same package", "imports the name", "same name only"] as const;
export type Link = (typeof LINKS)[number];

export interface Definition {
	file: string;
	path: string[];
}

const FOLDER_FILE = /^(index|mod|lib|__init__)$/;
const PACKAGE_IS_FOLDER = [".go", ".java"];
const TEST_FILE = /(^|\/)(tests?|__tests__|spec)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]*$|Tests?\.\w+$/;

export const isTest = (shownPath: string): boolean => TEST_FILE.test(shownPath);

export const nameOf = ({ path }: Definition): string => path.at(-1) ?? "";

/** What an import calls the file: without its extension, and by its folder where that stands for it. */
function moduleOf(file: string): string {
	const stem = file.replace(/\.\w+$/, "");
	return FOLDER_FILE.test(basename(stem)) || extname(file) === ".go" ? dirname(file) : stem;
}

export const moduleName = (file: string): string => basename(moduleOf(file));

export const importsOf = (outline: Outline): string =>
	allEntries(outline.entries)
		.filter(({ kind }) => kind === "imports")
		.map((entry) => sourceOf(outline, entry))
		.join("\n");

/** The other names that the imports give it. */
export function aliasesOf(name: string, imports: string): string[] {
	const renaming = new RegExp(`${wordPattern([name]).source}(?:\\s+as\\s+|\\s*:\\s*)([\\w$]+)`, "g");
	return [...imports.matchAll(renaming)].flatMap(([, alias]) => alias ?? []);
}

export function linkTo(definition: Definition, file: string, outline: Outline, imports: string): Link {
	if (file === definition.file) return "same file";
	const RELATIVE = /["'](\.{1,2}(?:\/[^"'\n]*)?)["']/g;
	const relative = [...imports.matchAll(RELATIVE)].map(([, path = ""]) => resolve(dirname(file), path));
	const module = moduleOf(definition.file);
	const isImported =
		relative.some((path) => path === module || moduleOf(path) === module) ||
		wordPattern([basename(module)]).test(imports.replace(RELATIVE, "").replace(/\{[^}]*\}(?=\s*(from|=))/g, ""));
	if (isImported) return "imports it";
	const [outermost = ""] = definition.path;
	if (outline.entries.some(({ path }) => path.join(".") === definition.path.join("."))) return "same name only";
	if (PACKAGE_IS_FOLDER.includes(extname(file)) && dirname(file) === dirname(definition.file)) return "same package";
	// Perhaps through a file that exports it again.
	return wordPattern([outermost]).test(imports) ? "imports the name" : "same name only";
}
