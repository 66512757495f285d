// Splits a prompt into the words, pairs of words and parts of words that both models weigh.
import { keepHeadAndTail } from "../phrases/keep-head-and-tail.ts";
import { addShared, type Features } from "./linear-model.ts";

const HEAD_CHARS = 700;
const TAIL_CHARS = 400;
const MAX_WORD_CHARS = 14;
/** A word, a number, "?" or "!". In Chinese, Japanese and Korean, each character counts as a word. */
const WORD =
	/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])[\p{L}\p{M}'])+|\d+|[?!]/gu;

export const SENTENCE_END = /[.!?;]\s|[。！？\n]/;

/** Polite and linking words, which come before the word that says what is wanted: "ok, can you please review". */
const PREAMBLE = new Set(
	`ok okay so now and also then please pls hmm well great cool good nice can could would you we let's lets i i'd want
	need to like just yes yeah no hey first next maybe`.split(/\s+/),
);

/** Only a long prompt's start and end are weighed: the request stands before or after pasted text, seldom in it. */
export const partToWeigh = (prompt: string): string => keepHeadAndTail(prompt, HEAD_CHARS, TAIL_CHARS).trim();

export const lowerCased = (text: string): string => text.toLowerCase().normalize("NFKC").replaceAll("’", "'");

/** All numbers count as the same word. */
export const wordsIn = (lowerCaseText: string): string[] =>
	(lowerCaseText.match(WORD) ?? []).map((word) => (/^\d/.test(word) ? "0" : word));

export function withoutPreamble(words: readonly string[]): string[] {
	const start = words.findIndex((word) => !PREAMBLE.has(word));
	return words.slice(Math.max(0, start));
}

/** Parts of words let a misspelt or inflected word count like the right one. */
function fourLetterPiecesOf(word: string): string[] {
	const padded = `<${word.slice(0, MAX_WORD_CHARS)}>`;
	return Array.from({ length: Math.max(0, padded.length - 3) }, (_, at) => padded.slice(at, at + 4));
}

export function addWordFeatures(features: Features, words: readonly string[], value = 1): void {
	const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
	addShared(features, "word", words, value);
	addShared(features, "pair", pairs, 0.7 * value);
	addShared(features, "part", words.flatMap(fourLetterPiecesOf), value);
}
