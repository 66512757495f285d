// The names and search terms of one file, as the index stores them. words.ts defines "name" and "term".
import { literalAt } from "@pi-lean/core/outline";
import { addTo, getOrInsert } from "@pi-lean/core/text";
import { type Definition, isInModuleScope, namesOf } from "./definitions.ts";
import { fileNameOf, folderOf, isHeader, withoutEnding } from "./file-kinds.ts";
import type { Source } from "./read-facts.ts";
import { isWorthIndexing, NAME, namesIn, termsIn, termsOf } from "./words.ts";

/** The parts of a file in which a term can occur. Each is scored separately. */
export const FIELDS = ["path", "symbols", "text"] as const;
export type Field = (typeof FIELDS)[number];

/** Further repeats of a term would hardly change its score, and would take room. */
const MAX_REPEATS = 32;
const MAX_EXPORTED_NAMES = 300;
const MAX_REFERENCES = 2000;
const MIN_GLOBAL_CHARS = 3;
const UNKNOWN_MODULE = "";
/** In these languages, code can only use what it imports, so any other name is a local. */
const IMPORTS_ALL_IT_USES = ["javascript", "python"];

/** What a file adds to the graph of references. */
export interface Links {
	/** The names that the file defines and that other files can use. */
	exported: string[];
	/** The names that the file takes from elsewhere, by module. The module is empty where it is not known. */
	references: [module: string, names: string[]][];
}

export interface Vocabulary {
	/** The names that the file defines, those in its code, and those only in its comments, strings or prose. */
	names: { defined: string; code: string; other: string };
	terms: Record<Field, string>;
	links: Links;
}

function scanNames(source: Source) {
	const { text, family, imports } = source;
	const literals = source.literals();
	const modulesByLocalName = new Map(imports.flatMap(({ as, module }) => (as && module ? [[as, module]] : [])));
	const counts = new Map<string, number>();
	const inCode = new Set<string>();
	const references = new Map<string, Set<string>>();
	const refer = (module: string, name: string) => getOrInsert(references, module, () => new Set()).add(name);
	for (const { module, name } of imports) if (module && name) refer(module, name);
	const hasGlobals = !IMPORTS_ALL_IT_USES.includes(family ?? "");
	let previousName = "";
	let previousEnd = 0;
	for (const { 0: name, index } of text.matchAll(NAME)) {
		if (!isWorthIndexing(name)) continue;
		addTo(counts, name);
		if (!family || literalAt(literals, index)) continue;
		inCode.add(name);
		const isMember = text[index - 1] === "." || text.endsWith("->", index);
		// In `json.loads`, the name before the dot may stand for an imported module.
		const module = isMember && previousEnd === index - 1 ? modulesByLocalName.get(previousName) : undefined;
		if (module) refer(module, name);
		else if (hasGlobals && !isMember && name.length >= MIN_GLOBAL_CHARS) refer(UNKNOWN_MODULE, name);
		previousName = name;
		previousEnd = index + name.length;
	}
	return { counts, inCode, references };
}

/** The names' terms, each written as often as it occurs, since SQLite's BM25 counts them in a text. */
function repeatedTerms(counts: Iterable<[name: string, count: number]>): string {
	const totals = new Map<string, number>();
	for (const [name, count] of counts) for (const term of termsOf(name)) addTo(totals, term, count);
	return Array.from(totals, ([term, count]) => `${term} `.repeat(Math.min(count, MAX_REPEATS))).join("");
}

/** A file's own name says more than the folders that it is in, so it counts twice. */
export function termsOfPath(path: string): string[] {
	const name = termsIn(withoutEnding(fileNameOf(path)).replace(/[-.]/g, "_"));
	return [...name, ...name, ...termsIn(folderOf(path).replaceAll("-", "_"))];
}

function exportedNames({ path: file, family, definitions }: Source): string[] {
	function isExported(definition: Definition): boolean {
		const { kind, path: names, label, isLocal } = definition;
		if (isLocal || kind === "module" || kind === "impl") return false;
		// In C, other files can use what is `static` only if a header has it.
		if (label.startsWith("static ") && !isHeader(file)) return false;
		// A Lua module is a table that the file fills: `function M.add()`.
		return isInModuleScope(definitions, definition) || (family === "lua" && names.length === 2);
	}
	return [...new Set(definitions.filter(isExported).flatMap(namesOf))].slice(0, MAX_EXPORTED_NAMES);
}

export function vocabularyOf(source: Source): Vocabulary {
	const { counts, inCode, references } = scanNames(source);
	const defined = source.definitions.flatMap(namesOf).flatMap(namesIn);
	const exported = exportedNames(source);
	for (const name of defined) references.get(UNKNOWN_MODULE)?.delete(name);
	return {
		names: {
			defined: defined.join(" "),
			code: [...inCode].join(" "),
			other: [...counts.keys()].filter((name) => !inCode.has(name)).join(" "),
		},
		terms: {
			path: termsOfPath(source.path).join(" "),
			symbols: repeatedTerms(defined.map((name) => [name, 1])),
			text: repeatedTerms(counts),
		},
		links: {
			exported,
			references: [...references].map(([module, names]) => [module, [...names].slice(0, MAX_REFERENCES)]),
		},
	};
}
