import { distance } from "fastest-levenshtein";
import { allEntries, allSymbols, type Entry, encloses, type Outline, qualifiedName } from "./entry.ts";

const MAX_SUGGESTIONS = 5;
/** No name is longer, and the cost of comparing grows with the length. */
const MAX_COMPARED_CHARS = 200;

export interface Match {
	/** What the name means, with every overload, in file order. */
	matches: Entry[];
	/** Others that answer to the name less exactly: methods named like a function, a type's impl blocks. */
	namesakes: Entry[];
}

/** Accepts the ways people write a member: `A.b`, `A::b`, `A#b`, `A->b`, `A\b`, `A<T>.b`, `A.prototype.b`, `(*A).b`, `b()`. */
function normalize(name: string): string {
	const [, plain = "", operator = ""] = /^(.*?)(\boperator\s*[^\w\s.].*)?$/s.exec(name) ?? [];
	const path = plain
		.replace(/^(?:struct|union|enum|class) |<[^<>]*(?:<[^<>]*>[^<>]*)*>|\(\)$/g, "")
		.replace(/^\(\*?([^()]+)\)\./, "$1.")
		.replace(/::|->|\\|\.(?:prototype|Companion)\.|(?<=[^.])#/g, ".")
		.replace(/^\./, "");
	return path + operator.replace(/\s/g, "").replace(/(?<!operator)\(\)$/, "");
}

const spellings = (entry: Entry): string[] => [entry.path, ...entry.aliases].map((path) => path.join("."));

const isMemberOf = (outer: Entry, inner: Entry): boolean => outer.members.length > 0 && encloses(outer, inner);

/** Its qualifiers are no part of its path: a package, a companion's name, or what its own signature puts before the name. */
function isLooselyQualified(entry: Entry, wanted: string, outline: Outline): boolean {
	const qualifiers = wanted.split(".");
	if (qualifiers.pop() !== entry.path.at(-1)) return false;
	const heads = allEntries(outline.entries)
		.filter((each) => each.path.length === 0 && /^(package|namespace|companion object) /.test(each.signature))
		.filter((each) => each.members.length === 0 || encloses(each, entry));
	const known = [...entry.path, ...heads.map(({ signature }) => signature), /\S*$/.exec(entry.brief)?.[0]];
	const words = known.join(" ").split(/[^\p{ID_Continue}]+/u);
	return qualifiers.every((qualifier) => words.includes(qualifier));
}

function* candidatesFor(outline: Outline, name: string): Generator<[wanted: string, named: Entry[]]> {
	const [symbols, normal] = [allSymbols(outline.entries), normalize(name.slice(0, MAX_COMPARED_CHARS))];
	for (const wanted of new Set([name, normal]))
		yield [wanted, symbols.filter((entry) => spellings(entry).some((each) => `.${each}`.endsWith(`.${wanted}`)))];
	yield [normal, symbols.filter((entry) => isLooselyQualified(entry, normal, outline))];
}

export function findSymbol(outline: Outline, name: string): Match {
	for (const [wanted, named] of candidatesFor(outline, name.trim())) {
		if (named.length === 0) continue;
		const declared = named.filter(({ kind }) => kind !== "impl");
		const exact = declared.filter((entry) => spellings(entry).includes(wanted));
		const best = new Set([exact, declared, named].find((entries) => entries.length > 0));
		const containers = [...best].filter(({ members }) => members.length > 0);
		const outside = named.filter((entry) => !containers.some((outer) => isMemberOf(outer, entry)));
		return {
			matches: outside.filter((entry) => best.has(entry)),
			namesakes: outside.filter((entry) => !best.has(entry)),
		};
	}
	return { matches: [], namesakes: [] };
}

/** The names in the outline that are closest to one that is not there. */
export function nearestNames(outline: Outline, name: string): string[] {
	const wanted = normalize(name.trim().slice(0, MAX_COMPARED_CHARS)).toLowerCase();
	const wantedLast = wanted.split(".").at(-1) ?? wanted;
	const gap = (a: string, b: string) => {
		const share = distance(a, b) / Math.max(a.length, b.length, 1);
		return Math.min(a.length, b.length) > 2 && (a.includes(b) || b.includes(a)) ? share / 2 : share;
	};
	const ranked = allSymbols(outline.entries)
		.map((entry) => {
			const [full, last] = [qualifiedName(entry), entry.path.at(-1) ?? ""];
			const lower = (text: string) => text.slice(0, MAX_COMPARED_CHARS).toLowerCase();
			return { name: full, score: 3 * gap(wantedLast, lower(last)) + gap(wanted, lower(full)) };
		})
		.sort((a, b) => a.score - b.score);
	return [...new Set(ranked.map((each) => each.name))].slice(0, MAX_SUGGESTIONS);
}
