import { formatCount } from "../../text/index.ts";

/** Kinds that declare a name. An `impl` adds members to a type that is declared elsewhere. */
export type SymbolKind = "function" | "type" | "variable" | "module" | "impl";

/**
 * A `section` is a heading or a key of a document. A `block` is code with a meaningful label, such as `describe("x")`
 * or `if DEBUG`. `code` is labelled only by its first line.
 */
export type EntryKind = SymbolKind | "section" | "imports" | "block" | "code" | "comment" | "unparsed";

/** One line of an outline. Lines are 1-based and inclusive; offsets index the text. */
export interface Entry {
	kind: EntryKind;
	/** The qualified name: `["Cart", "total"]`. All but the last name are its "owners". Empty if nothing is declared. */
	path: string[];
	/** Other paths that find this entry: `b` in `var a, b int`, or `Display.fmt` for a trait's method. */
	aliases: string[][];
	signature: string;
	/** The signature without parameters or value. */
	brief: string;
	/** The span includes decorators and attributes, but not the doc comment. */
	startLine: number;
	endLine: number;
	/** The offsets and the first line of the text to show for the entry, doc comment included. */
	source: { from: number; to: number; startLine: number };
	members: Entry[];
	/** The signature already shows the members, as in `enum Size { S, M }`, so they need no lines of their own. */
	inline: boolean;
	/** The entry is in a function's body. It can be asked for by name, but is listed only if its parent `showsLocals`. */
	isLocal?: boolean;
	showsLocals?: boolean;
}

export type Span = Pick<Entry, "startLine" | "endLine" | "source">;

export function createEntry(kind: EntryKind, span: Span, signature: string, details?: Partial<Entry>): Entry {
	return { kind, path: [], aliases: [], signature, brief: signature, ...span, members: [], inline: false, ...details };
}

export interface Outline {
	text: string;
	lines: number;
	entries: Entry[];
	/** Why the entries may be wrong, when the text did not parse well enough to trust them. */
	doubt?: string;
	/** For an outline with a `doubt`, how many lines have syntax errors. */
	damagedLines?: number;
	/** This is a rough map: its entries come from the indentation, and have no names. */
	isRough?: boolean;
	/** Its sections are a notebook's cells. The text around them is JSON, with pictures as base64. */
	isNotebook?: boolean;
}

/** An outline as a worker returns it. The caller already has the text. */
export type OutlineWithoutText = Omit<Outline, "text">;

/** A text that cannot be outlined. The message is the cause, fit to show. */
export class OutlineError extends Error {
	override name = "OutlineError";
}

/** The parser itself broke on a text. Its memory may be corrupt, so its thread must not be used again. */
export class ParserCrash extends OutlineError {}

/** Every entry at any depth, in file order. */
export function allEntries(entries: readonly Entry[], into: Entry[] = []): Entry[] {
	for (const entry of entries) {
		into.push(entry);
		allEntries(entry.members, into);
	}
	return into;
}

/** Entries are copied between threads, so both threads identify an entry by its index in `allEntries`. */
export function indexesOf(entries: readonly Entry[], outline: Outline): number[] {
	const wanted = new Set(entries);
	return allEntries(outline.entries).flatMap((entry, index) => (wanted.has(entry) ? index : []));
}

export function entriesAt(indexes: readonly number[], outline: Outline): Entry[] {
	const entries = allEntries(outline.entries);
	return indexes.flatMap((index) => entries[index] ?? []);
}

/** Outlines are searched and laid out on pi's own thread, which too many entries would block. */
const MAX_ENTRIES = 50_000;

export function checkEntryCount(count: number): void {
	if (count > MAX_ENTRIES) throw new OutlineError(`its outline has over ${formatCount(MAX_ENTRIES)} entries`);
}

export const allSymbols = (entries: readonly Entry[]): Entry[] =>
	allEntries(entries).filter((entry) => entry.path.length > 0);

export const qualifiedName = (entry: Entry): string => entry.path.join(".");

export const lineCount = (entry: Entry): number => entry.endLine - entry.startLine + 1;

export const nonLocalMembers = ({ members }: Entry): Entry[] => members.filter(({ isLocal }) => !isLocal);

/** The members that an outline shows. */
export const listedMembers = (entry: Entry): Entry[] => (entry.showsLocals ? entry.members : nonLocalMembers(entry));

export const encloses = (outer: Entry, inner: Entry): boolean =>
	outer !== inner && outer.source.from <= inner.source.from && inner.source.to <= outer.source.to;

/** The entries that no other entry encloses, without repeats and in their given order. */
export function outermost(entries: readonly Entry[]): Entry[] {
	const kept = new Set<Entry>();
	let end = -1;
	for (const entry of entries.toSorted((a, b) => a.source.from - b.source.from || b.source.to - a.source.to)) {
		if (entry.source.to > end) kept.add(entry);
		end = Math.max(end, entry.source.to);
	}
	return [...new Set(entries)].filter((entry) => kept.has(entry));
}

export const sourceOf = (outline: Outline, entry: Entry): string =>
	outline.text.slice(entry.source.from, entry.source.to);
