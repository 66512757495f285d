// What the index keeps of an outline.
import {
	allEntries,
	type Entry,
	findSymbol,
	lastStartingBy,
	nearestNames,
	type Outline,
	wordPattern,
} from "@pi-lean/core/outline";
import { cutText } from "@pi-lean/core/text";
import { withoutEnding } from "./file-kinds.ts";

const MAX_LABEL_CHARS = 100;

/** A symbol, with a qualified name such as `["Job", "run"]` as its `path`, or a block such as a test, with `[]`. */
export interface Definition extends Pick<Entry, "kind" | "path" | "aliases" | "startLine" | "endLine" | "isLocal"> {
	/** The signature, without a value, and without the parameters if they are long. */
	label: string;
	/** The offsets of the definition's text, doc comment included. */
	from: number;
	to: number;
	/** The enclosing definition's index in the file's list of definitions. */
	parent?: number;
	/** The definition stands for a whole Vue or Svelte file. */
	isComponent?: boolean;
}

/** In the order of the text. */
export function definitionsOf({ entries }: Outline): Definition[] {
	const definitions: Definition[] = [];
	const parents = new Map<Entry, number | undefined>();
	for (const entry of allEntries(entries)) {
		const { kind, path, aliases, startLine, endLine, signature, brief, source, members, isLocal } = entry;
		const parent = parents.get(entry);
		const isKept = path.length > 0 || kind === "block";
		for (const member of members) parents.set(member, isKept ? definitions.length : parent);
		if (!isKept) continue;
		const hasShortSignature = kind === "function" && signature.length <= MAX_LABEL_CHARS;
		const label = cutText(hasShortSignature ? signature : brief, MAX_LABEL_CHARS);
		const { from, to } = source;
		definitions.push({ kind, path, aliases, startLine, endLine, label, from, to, parent, isLocal });
	}
	return definitions;
}

export const parentOf = (definitions: readonly Definition[], child?: Definition): Definition | undefined =>
	child?.parent === undefined ? undefined : definitions[child.parent];

/** The definitions whose text holds an offset, from the innermost to the outermost. */
export function definitionsAround(definitions: readonly Definition[], offset: number): Definition[] {
	const around: Definition[] = [];
	for (let next = definitions[lastStartingBy(definitions, offset)]; next; next = parentOf(definitions, next))
		if (offset < next.to) around.push(next);
	return around;
}

/** The definition's own name, and those of its aliases. */
export const namesOf = ({ path, aliases }: Definition): string[] =>
	[path, ...aliases].flatMap((each) => each.slice(-1));

/** Whether the definition is at the top of its file, or directly inside a module or namespace. */
export const isInModuleScope = (definitions: readonly Definition[], definition: Definition): boolean =>
	definition.path.length === 1 || parentOf(definitions, definition)?.kind === "module";

/** A function inside a test or a callback has a path of one name too, but no other file can reach it. */
export const isTopLevel = ({ path, isLocal, kind }: Definition): boolean =>
	path.length === 1 && !isLocal && kind !== "impl";

/** A symbol's qualified name, or a block's label. */
export const titleOf = ({ path, label }: Definition): string => cutText(path.join("."), MAX_LABEL_CHARS) || label;

/** The label with the owners' names put in, as in `async Store.get`. */
export function describeDefinition(definition: Definition): string {
	const { path, label } = definition;
	const owner = path.at(-2);
	const name = path.at(-1) ?? "";
	if (owner === undefined || label.split("(", 1)[0]?.includes(owner)) return label;
	const at = label.search(wordPattern([name]));
	// A Go method has its receiver before its name.
	if (label.slice(0, Math.max(0, at)).includes(owner)) return label;
	return at === -1 ? titleOf(definition) : label.slice(0, at) + titleOf(definition) + label.slice(at + name.length);
}

/** Wraps definitions as an outline, so that names are matched exactly as in symbol mode. */
function asOutline(definitions: readonly Definition[]): Outline {
	const entries = definitions.map(({ label, from, to, ...definition }): Entry => {
		const source = { from, to, startLine: definition.startLine };
		return { ...definition, signature: label, brief: label, source, members: [], inline: false };
	});
	return { text: "", lines: 0, entries };
}

/** The definitions that a name means. The name may start with modules from the file's path, as `json.loads` does. */
export function findDefinitions(definitions: readonly Definition[], name: string, file = ""): Definition[] {
	const outline = asOutline(definitions);
	const modules = new Set(withoutEnding(file).replaceAll("-", "_").split("/"));
	for (let rest = name; ; ) {
		const matches = new Set(findSymbol(outline, rest).matches);
		const found = definitions.filter((_, place) => outline.entries[place] && matches.has(outline.entries[place]));
		// Once a module is stripped, the rest must be the whole path: `json.loads` means `loads`, and not `Decoder.loads`.
		const exact = rest === name ? found : found.filter(({ path }) => path.length <= rest.split(/\.|::/).length);
		const [, module = "", inner] = /^(\w+)(?:\.|::|\/)(.+)$/.exec(rest) ?? [];
		if (exact.length > 0 || !inner || !(modules.has(module) || module === "crate")) return exact;
		rest = inner;
	}
}

/** The closest first. */
export const nearestDefinitions = (definitions: readonly Definition[], name: string): Definition[] =>
	nearestNames(asOutline(definitions), name).flatMap(
		(near) => definitions.find(({ path }) => path.join(".") === near) ?? [],
	);
