// A name is a run of letters, digits and underscores, as it is written. Its terms are what a query is matched by:
// `parseHeaders` has `pars`, `header` and `parsehead`, which are the stems of its parts and of the whole.
import { stemmer } from "stemmer";

/** Letters of any script, as ranges, which match several times as fast as `\p{L}` does. */
export const NAME_CHARS = String.raw`\w\u00C0-\u1FFF\u3040-\uD7FF`;
export const NAME_CHAR = new RegExp(`[${NAME_CHARS}]`);
export const NAME = new RegExp(`[${NAME_CHARS}]+`, "g");

const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{Lo}\p{Lm}\p{M}]+|\d+/gu;
/** Chinese and Japanese put no spaces between words, so each pair of characters stands for one. */
const UNSPACED = /^[\u3040-\u9FFF]/;
const MAX_NAME_CHARS = 100;
const MAX_REMEMBERED = 30_000;

/** Numbers and blobs of data are not worth their room. */
export const isWorthIndexing = (name: string): boolean => name.length <= MAX_NAME_CHARS && name.charCodeAt(0) > 57;

export const namesIn = (text: string): string[] => (text.match(NAME) ?? []).filter(isWorthIndexing);

function termsOfPart(part: string): string[] {
	if (UNSPACED.test(part)) return Array.from({ length: part.length - 1 || 1 }, (_, at) => part.slice(at, at + 2));
	return part.length > 1 && isWorthIndexing(part) ? [stemmer(part)] : [];
}

function split(name: string): string[] {
	const parts = name.match(PART) ?? [];
	const terms = parts.flatMap(termsOfPart);
	return parts.length > 1 ? [...terms, stemmer(parts.join(""))] : terms;
}

/** In V8, a substring keeps its whole parent text in memory. This copy does not. */
export const copyOf = (piece: string): string => ` ${piece}`.slice(1);

const remembered = new Map<string, string[]>();

export function termsOf(name: string): string[] {
	const known = remembered.get(name);
	if (known) return known;
	if (remembered.size >= MAX_REMEMBERED) remembered.clear();
	const copy = copyOf(name);
	const terms = split(copy);
	remembered.set(copy, terms);
	return terms;
}

/** The terms of a name's parts, without the one that stands for the whole. */
export const partTermsOf = (name: string): string[] => (name.match(PART) ?? []).flatMap(termsOfPart);

export const termsIn = (text: string): string[] => namesIn(text).flatMap(termsOf);
