// A name is a run of letters, digits and underscores, as it is written. Its search terms are what a query matches:
// `parseHeaders` has `pars`, `header` and `parsehead`, which are the stems of its parts and of the whole.
import { isAscii, stemOf } from "./stems.ts";

/** Letters of any writing system, as ranges, which match several times as fast as `\p{L}` does. */
export const NAME_CHARS = String.raw`\w\u00C0-\u1FFF\u3040-\uD7FF`;
export const NAME_CHAR = new RegExp(`[${NAME_CHARS}]`);
export const NAME = new RegExp(`[${NAME_CHARS}]+`, "g");

/** The parts of `parseHTTPHeaders2` are `parse`, `HTTP`, `Headers` and `2`. A plural such as `URLs` is one part. */
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{Lo}\p{Lm}\p{M}]+|\d+/gu;
/** Chinese, Japanese and Korean do not set each word off by spaces, so each pair of characters stands for a word. */
const BY_PAIRS = /^[\u3040-\uD7AF]/;
/** Thai, Lao, Burmese and Khmer have no spaces either, and are split by the dictionary of `Intl.Segmenter`. */
const BY_DICTIONARY = /^[\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF]/;
const MAX_ASCII_NAME_CHARS = 100;
/** Without spaces, a name can be a whole sentence. */
export const MAX_NAME_CHARS = 400;
const MAX_CACHED_NAMES = 30_000;
const CODE_OF_NINE = "9".charCodeAt(0);

/** Rejects names that start with a digit, and very long ones such as base64 data. */
export const isWorthIndexing = (name: string): boolean =>
	name.charCodeAt(0) > CODE_OF_NINE &&
	(name.length <= MAX_ASCII_NAME_CHARS || (name.length <= MAX_NAME_CHARS && !isAscii(name)));

export const namesIn = (text: string): string[] => (text.match(NAME) ?? []).filter(isWorthIndexing);

let segmenter: Intl.Segmenter | undefined;

function termsOfPart(part: string): string[] {
	if (BY_PAIRS.test(part)) return Array.from({ length: part.length - 1 || 1 }, (_, at) => part.slice(at, at + 2));
	if (!BY_DICTIONARY.test(part)) return part.length > 1 && isWorthIndexing(part) ? [stemOf(part)] : [];
	segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
	return Array.from(segmenter.segment(part), ({ segment }) => segment);
}

/** An accent may be stored as a character of its own, which must not end a part. */
const partsOf = (name: string): string[] => name.normalize().match(PART) ?? [];

function splitIntoTerms(name: string): string[] {
	const parts = partsOf(name);
	const terms = parts.flatMap(termsOfPart);
	return parts.length > 1 ? [...terms, stemOf(parts.join(""))] : terms;
}

/** In V8, a substring keeps its whole parent text in memory. This copy does not. */
export const copyOf = (piece: string): string => ` ${piece}`.slice(1);

const termsByName = new Map<string, string[]>();

export function termsOf(name: string): string[] {
	const known = termsByName.get(name);
	if (known) return known;
	if (termsByName.size >= MAX_CACHED_NAMES) termsByName.clear();
	const copy = copyOf(name);
	const terms = splitIntoTerms(copy);
	termsByName.set(copy, terms);
	return terms;
}

/** The terms of a name's parts, without the one that stands for the whole. */
export const partTermsOf = (name: string): string[] => partsOf(name).flatMap(termsOfPart);

export const termsIn = (text: string): string[] => namesIn(text).flatMap(termsOf);
