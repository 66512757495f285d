// How surely a file that uses a name means the definition, judged by its imports. Plain data in and out.
import { basename, dirname, extname, resolve } from "node:path";
import { allEntries, type Outline, sourceOf, wordPattern } from "@pi-lean/core/outline";

/** The kinds of evidence that a file means the definition and not a namesake, from the surest to the least sure. */
export const LINKS = ["same file", "imports it", "same package", "imports the name", "same name only"] as const;
export type Link = (typeof LINKS)[number];

/** A symbol whose dependents are sought. */
export interface Definition {
	file: string;
	path: string[];
	/** It is what its module exports by default, so an importer picks the name. */
	isDefault?: boolean;
}

const STANDS_FOR_FOLDER = /^(index|mod|lib|__init__)$/;
/** In these languages, files in one folder see each other's names without an import. */
const PACKAGE_IS_FOLDER = [".go", ".java", ".kt", ".cs"];
/** Here an import brings in only the names that it lists, or the module's own. */
const IMPORTS_BY_NAME = /\.([cm]?[jt]sx?|pyi?|rs)$/;
const RELATIVE_IMPORT = /["'](\.{1,2}(?:\/[^"'\n]*)?)["']/g;
const DEFAULT_IMPORT =
	/(?:\bimport\s+([\w$]+)\b[^"';]{0,4000}|\bdefault\s+as\s+([\w$]+)\b[^"';]{0,4000}|(?<![\w$])([\w$]+)\s*=\s*require\()["'](\.[^"'\n]*)["']/g;
const TEST_FILE = /(^|\/)(tests?|__tests__|spec)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]*$|Tests?\.\w+$/;

export const isTest = (shownPath: string): boolean => TEST_FILE.test(shownPath);

export const nameOf = ({ path }: Definition): string => path.at(-1) ?? "";

/** What an import calls the file: without its extension, and by its folder where that stands for it. */
function moduleOf(file: string): string {
	const stem = file.replace(/\.\w+$/, "");
	return STANDS_FOR_FOLDER.test(basename(stem)) || extname(file) === ".go" ? dirname(file) : stem;
}

export const moduleName = (file: string): string => basename(moduleOf(file));

/** The source of a file's imports and re-exports, as one text for patterns to search. */
export const importsOf = (outline: Outline): string =>
	allEntries(outline.entries)
		.filter(({ kind, signature }) => kind === "imports" || /^export (type )?\{/.test(signature))
		.map((entry) => sourceOf(outline, entry))
		.join("\n");

export function isDefaultExport({ path }: Definition, text: string): boolean {
	const name = wordPattern(path.slice(-1)).source;
	const lead = String.raw`export\s+default\s+|module\.exports\s*=\s*`;
	const exported = new RegExp(
		String.raw`(?:${lead})(?:(?:async|function\*?|abstract|class)\s+)*${name}|${name}\s+as\s+default\b`,
	);
	return path.join() === "default" || (path.length === 1 && exported.test(text));
}

function importLeadsTo(definition: Definition, from: string, relative: string): boolean {
	const [path, module] = [resolve(dirname(from), relative), moduleOf(definition.file)];
	return path === module || moduleOf(path) === module;
}

/** The other names that `source` gives to `name`, as in `name as other` or `{ name: other }`. */
export function aliasesOf(name: string, source: string): string[] {
	const renaming = new RegExp(`${wordPattern([name]).source}(?:\\s+as\\s+|\\s*:\\s*)([\\w$]+)`, "g");
	return [...source.matchAll(renaming)].flatMap(([, alias]) => (alias && alias !== "default" ? alias : []));
}

/** The names that the definition may go by in a file with these imports. */
export function localNamesOf(definition: Definition, file: string, imports: string): string[] {
	const name = nameOf(definition);
	const defaultImportNames = [...(definition.isDefault ? imports.matchAll(DEFAULT_IMPORT) : [])].flatMap(
		([, plain, renamed, required, path = ""]) =>
			(importLeadsTo(definition, file, path) && (plain ?? renamed ?? required)) || [],
	);
	return [...(name === "default" ? [] : [name, ...aliasesOf(name, imports)]), ...defaultImportNames];
}

/** Importing something else from the same module does not bring a top-level name in. */
function importsBringNameIn(definition: Definition, file: string, text: string, imports: string): boolean {
	if (definition.isDefault || definition.path.length > 1 || !IMPORTS_BY_NAME.test(file)) return true;
	const name = wordPattern(definition.path).source;
	const qualifiers = [...text.matchAll(new RegExp(String.raw`(?<![\w$])([\w$]+)(?:\.|::)${name}`, "g"))];
	const importedWords = new Set(imports.match(/[\w$]+/g));
	const isImported = ([, word = ""]: RegExpMatchArray) => importedWords.has(word);
	return new RegExp(String.raw`${name}|(?:import |::)\*(?! as)`).test(imports) || qualifiers.some(isImported);
}

/** The surest evidence that `file` means this definition when it uses the name. */
export function judgeLink(definition: Definition, file: string, outline: Outline, imports: string): Link {
	if (file === definition.file) return "same file";
	const named = imports.replace(RELATIVE_IMPORT, "").replace(/\{[^{}]*\}(?=\s*(from|=))/g, "");
	const importsModule =
		[...imports.matchAll(RELATIVE_IMPORT)].some(([, path = ""]) => importLeadsTo(definition, file, path)) ||
		wordPattern([moduleName(definition.file)]).test(named);
	if (importsModule && importsBringNameIn(definition, file, outline.text, imports)) return "imports it";
	const [outermost = ""] = definition.path;
	if (outline.entries.some(({ path }) => path.join(".") === definition.path.join("."))) return "same name only";
	if (PACKAGE_IS_FOLDER.includes(extname(file)) && dirname(file) === dirname(definition.file)) return "same package";
	// Perhaps through a file that exports it again.
	return wordPattern([outermost]).test(imports) ? "imports the name" : "same name only";
}
