// Turns a query into search terms (stems, see facts/words.ts), and finds those terms in a text.
import {
	isWorthIndexing,
	MAX_NAME_CHARS,
	NAME_CHAR,
	NAME_CHARS,
	namesIn,
	partTermsOf,
	termsIn,
	termsOf,
} from "../facts/words.ts";
import { synonymsOf } from "./synonyms.ts";

const MAX_TERMS = 40;
/** English words that say nothing about a subject. */
const STOP_WORDS = new Set(
	`a about after all also an and any are as at be been before being but by can could did do does don doesn for from had
	has have how i if in instead into is isn it its just make makes me more my no not now of on only or our should so
	some than that the their them then there these they this to too up us use used uses using was we were what when where
	which while who why will with would you`.split(/\s+/),
);
/** Words that nearly every request to change code has. */
const COMMIT_WORDS =
	/^(?:fix(?:e[sd]|ing)?|add(?:s|ed|ing)?|remov(?:e[sd]?|ing)|updat(?:e[sd]?|ing)|chang(?:e[sd]?|ing)|bugs?|feat|chore|refactor(?:ed|ing)?|improve[sd]?|support|allow|implement(?:s|ed)?|minor|better|new)$/i;
const WEIGHT_OF_COMMIT_WORD = 0.3;
const WEIGHT_OF_JOINED_WORDS = 0.7;

/** A word of the query that says something about its subject. */
interface Word {
	text: string;
	parts: string[];
	/** For `rateLimit`, `parts` has the stems of `rate` and `limit`, and `whole` the stem of both joined. */
	whole: string[];
}

export interface Query {
	words: Word[];
	/** From a synonym to the query's term: `dir` leads to `folder` if the query has "folder". */
	synonyms: Map<string, string>;
	/** Each term with its weight. */
	terms: Map<string, number>;
	/** The names as they were written. */
	names: Set<string>;
	/** The terms of a leading `parser:` or `fix(parser):`. They weigh more in a file's path. */
	scopeTerms: Set<string>;
	isAboutTests: boolean;
}

function wordOf(text: string): Word {
	const parts = partTermsOf(text);
	const joined = termsOf(text).slice(parts.length);
	return { text, parts, whole: joined.length > 0 ? joined : parts };
}

export function parseQuery(text: string): Query {
	const all = namesIn(text);
	const isMeaningful = (name: string) => !STOP_WORDS.has(name.toLowerCase());
	const names = all.some(isMeaningful) ? all.filter(isMeaningful) : all;
	const terms = new Map<string, number>();
	function add(term: string | undefined, weight: number): void {
		if (term && terms.size < MAX_TERMS) terms.set(term, Math.max(weight, terms.get(term) ?? 0));
	}
	for (const name of names) {
		const weight = COMMIT_WORDS.test(name) ? WEIGHT_OF_COMMIT_WORD : 1;
		// The last term stands for the whole name, and is always kept. Stop words, like "is" in `isOpen`, are dropped.
		for (const [fromEnd, term] of termsOf(name).toReversed().entries())
			if (fromEnd === 0 || isMeaningful(term)) add(term, weight);
	}
	// "rate limit" also means `rateLimit` and `ratelimit`.
	for (const [at, name] of all.entries()) {
		const next = all[at + 1];
		if (next && (isMeaningful(name) || isMeaningful(next)))
			add(termsOf(`${name}_${next}`).at(-1), WEIGHT_OF_JOINED_WORDS);
	}
	const [, inBrackets, plain = ""] = /^\w+\(([^)]*)\)!?: |^([\w/.-]+): /.exec(text) ?? [];
	const scopeTerms = new Set(termsIn(inBrackets ?? plain));
	const subjectNames = [...new Set(names)].filter((name) => !COMMIT_WORDS.test(name));
	const words = subjectNames.map(wordOf).filter(({ parts }) => parts.length > 0);
	const synonyms = new Map<string, string>();
	for (const term of terms.keys())
		for (const other of synonymsOf(term)) if (!terms.has(other)) synonyms.set(other, term);
	const isAboutTests = /\b(?:tests?|specs?|testing)\b/i.test(text);
	return { words, synonyms, terms, names: new Set(names), scopeTerms, isAboutTests };
}

/** The prefix that all words with this stem share: `copi` is the stem of "copy", and `file` of "filing". */
const startOfWords = (term: string): string => (term.length > 3 ? term.replace(/[ie]$/, "") : term.replace(/i$/, ""));

const REST_OF_NAME = new RegExp(`[${NAME_CHARS}]{0,${MAX_NAME_CHARS + 1}}`, "y");
/** Non-ASCII letters. A name with one is always split, since `café` does not contain its term `cafe`. */
const OTHER_LETTER = String.raw`[\u00C0-\u1FFF\u3040-\uD7FF]`;

/** Returns a function that calls `onTerm` for each place where a text has one of the terms. */
export function createTermFinder({ terms }: Query) {
	// Only names that contain the start of a term are split into terms. Splitting every name takes ten times as long.
	const starts = [...terms.keys()].map((term) => startOfWords(term).slice(0, 5) || term);
	const pattern = new RegExp([...new Set(starts), OTHER_LETTER].join("|"), "gi");
	return (text: string, onTerm: (term: string, offset: number) => void): void => {
		pattern.lastIndex = 0;
		for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
			let start = match.index;
			while (start >= match.index - MAX_NAME_CHARS && NAME_CHAR.test(text.charAt(start - 1))) start--;
			REST_OF_NAME.lastIndex = start;
			const name = REST_OF_NAME.exec(text)?.[0] ?? "";
			pattern.lastIndex = Math.max(match.index + 1, start + name.length);
			if (isWorthIndexing(name)) for (const term of termsOf(name)) if (terms.has(term)) onTerm(term, start);
		}
	};
}

/** BM25's inverse document frequency, for a term that `having` of `all` files contain. */
export const rarity = (having: number, all: number): number =>
	Math.log(1 + (Math.max(0, all - having) + 0.5) / (having + 0.5));
