import { distance } from "fastest-levenshtein";
import { getOrInsert } from "../../text/index.ts";
import { allEntries, allSymbols, type Entry, encloses, type Outline, qualifiedName } from "./entry.ts";

const MAX_SUGGESTIONS = 5;
const MAX_RANKED = 5000;
/** No name is longer, and the cost of comparing grows with the length. */
const MAX_COMPARED_CHARS = 200;

export interface Match {
	/** The symbols that the name means, with every overload, in file order. */
	matches: Entry[];
	/** Symbols that match the name less exactly: methods named like a function, or a type's impl blocks. */
	namesakes: Entry[];
}

/** Removes what a stack trace adds to a name. */
const withoutTraceMarks = (name: string): string =>
	name
		// `net/http.Get` becomes `http.Get`, `Map[...]` `Map`, `f.<locals>.g` `f.g`, and `Serve(0xc0, 0x1)` `Serve`.
		.replace(/^[\w./-]*\/(?=\w+\.)|\[\.\.\.\]|<locals>\.|(?<=\w)\((?:0x|\{0x|\.\.\.)[^()]*\)$/g, "")
		// Go's `(*Server).Serve` becomes `Server.Serve`.
		.replace(/(?<=^|\.)\(\*?([^()]+)\)\./, "$1.")
		// Java's `Outer$Inner` becomes `Outer.Inner`.
		.replace(/(?<=\w)\$(?=[A-Z])/g, ".");

/** Reads as `A.b` any of `A::b`, `A:b`, `A#b`, `A->b`, `A\b`, `A<T>.b`, `A.prototype.b`, `(*A).b` and `A.b()`. */
function normalize(name: string): string {
	// The symbols of `operator->` or `operator()` are part of the name, so they are split off first.
	const [, plain = "", operator = ""] = /^(.*?)(\boperator\s*[^\w\s.].*)?$/s.exec(name) ?? [];
	const path = withoutTraceMarks(plain)
		.replace(/^(?:struct|union|enum|class) |<[^<>]*(?:<[^<>]*>[^<>]*)*>|\(\)$/g, "")
		.replace(/::?|->|\\|\.(?:prototype|Companion)\.|(?<=[^.])#/g, ".")
		.replace(/^\./, "");
	return path + operator.replace(/\s/g, "").replace(/(?<!operator)\(\)$/, "");
}

const spellings = (entry: Entry): string[] => [entry.path, ...entry.aliases].map((path) => path.join("."));

const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** What a search needs of an outline. One call can ask for a hundred names, so no search may walk every entry. */
interface SymbolIndex {
	/** The symbols in file order, under the last part of each of their spellings. */
	byLastPart: Map<string, Entry[]>;
	/** Nameless entries that may qualify a name: `package a.b`, `namespace A.B;`, `companion object Factory`. */
	namespaces: Entry[];
}

const indexes = new WeakMap<Outline, SymbolIndex>();

const comparable = (name: string): string => name.slice(0, MAX_COMPARED_CHARS).toLowerCase();

function buildIndex({ entries }: Outline): SymbolIndex {
	const index: SymbolIndex = { byLastPart: new Map(), namespaces: [] };
	for (const entry of allEntries(entries)) {
		if (entry.path.length === 0) {
			if (/^(package|namespace|companion object) /.test(entry.signature)) index.namespaces.push(entry);
			continue;
		}
		for (const key of new Set(spellings(entry).map(lastPart))) getOrInsert(index.byLastPart, key, () => []).push(entry);
	}
	return index;
}

/**
 * Whether `wanted` names the entry through qualifiers that are not in its path: `shop.Cart` in a file of
 * `package shop`, or `String.shout` for Kotlin's `fun String.shout()`.
 */
function isLooselyQualified(entry: Entry, wanted: string, namespaces: Entry[]): boolean {
	const qualifiers = wanted.split(".");
	if (qualifiers.pop() !== entry.path.at(-1)) return false;
	// A namespace without members, such as `package a.b`, applies to the whole file.
	const inScope = namespaces.filter((each) => each.members.length === 0 || encloses(each, entry));
	const nameAsDeclared = entry.brief.split(/\s/).at(-1);
	const known = [...entry.path, ...inScope.map(({ signature }) => signature), nameAsDeclared];
	const words = known.join(" ").split(/[^\p{ID_Continue}]+/u);
	return qualifiers.every((qualifier) => words.includes(qualifier));
}

/** The symbols that fit the name as it is written, then as it is normalized, and then loosely. */
function* candidatesFor(outline: Outline, name: string): Generator<[wanted: string, named: Entry[]]> {
	const { byLastPart, namespaces } = getOrInsert(indexes, outline, () => buildIndex(outline));
	const withSameLastPart = (wanted: string) => byLastPart.get(lastPart(wanted)) ?? [];
	const normal = normalize(name.slice(0, MAX_COMPARED_CHARS));
	for (const wanted of new Set([name, normal])) {
		const endsAsWanted = (spelling: string) => `.${spelling}`.endsWith(`.${wanted}`);
		yield [wanted, withSameLastPart(wanted).filter((entry) => spellings(entry).some(endsAsWanted))];
	}
	yield [normal, withSameLastPart(normal).filter((entry) => isLooselyQualified(entry, normal, namespaces))];
}

export function findSymbol(outline: Outline, name: string): Match {
	for (const [wanted, named] of candidatesFor(outline, name.trim())) {
		if (named.length === 0) continue;
		// A symbol inside a body matches only if no symbol outside a body has the name.
		const visible = named.some(({ isLocal }) => !isLocal) ? named.filter(({ isLocal }) => !isLocal) : named;
		const withoutImpls = visible.filter(({ kind }) => kind !== "impl");
		const exact = withoutImpls.filter((entry) => spellings(entry).includes(wanted));
		const best = new Set([exact, withoutImpls, visible].find((entries) => entries.length > 0));
		const membersOfBest = new Set(allEntries([...best].flatMap(({ members }) => members)));
		const reported = named.filter((entry) => !membersOfBest.has(entry));
		return {
			matches: reported.filter((entry) => best.has(entry)),
			namesakes: reported.filter((entry) => !best.has(entry)),
		};
	}
	return { matches: [], namesakes: [] };
}

/** How many characters two names share at their starts and at their ends: a likeness that is cheap to measure. */
function sharedPrefixAndSuffixLength(a: string, b: string): number {
	const most = Math.min(a.length, b.length);
	let start = 0;
	let end = 0;
	while (start < most && a[start] === b[start]) start++;
	while (end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
	return start + end;
}

/** The symbols for which an edit distance is computed: all of them, unless the outline is huge. */
function shortlist(symbols: Entry[], wantedLast: string): Entry[] {
	if (symbols.length <= MAX_RANKED) return symbols;
	return symbols
		.map((entry) => ({ entry, likeness: sharedPrefixAndSuffixLength(wantedLast, comparable(entry.path.at(-1) ?? "")) }))
		.sort((a, b) => b.likeness - a.likeness)
		.slice(0, MAX_RANKED)
		.map(({ entry }) => entry);
}

/** The names in the outline that are closest to one that is not there. */
export function nearestNames(outline: Outline, name: string): string[] {
	const wanted = normalize(name.trim().slice(0, MAX_COMPARED_CHARS)).toLowerCase();
	const wantedLast = lastPart(wanted);
	// From 0 for equal names to 1. A name that holds the other counts as half as different.
	const difference = (a: string, b: string) => {
		const share = distance(a, b) / Math.max(a.length, b.length, 1);
		return Math.min(a.length, b.length) > 2 && (a.includes(b) || b.includes(a)) ? share / 2 : share;
	};
	const ranked = shortlist(allSymbols(outline.entries), wantedLast)
		.map((entry) => {
			const full = qualifiedName(entry);
			const last = entry.path.at(-1) ?? "";
			return { name: full, score: 3 * difference(wantedLast, comparable(last)) + difference(wanted, comparable(full)) };
		})
		.sort((a, b) => a.score - b.score);
	return [...new Set(ranked.map((each) => each.name))].slice(0, MAX_SUGGESTIONS);
}
