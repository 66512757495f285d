// Turns a prompt into the numbers that the classifier weighs. Each feature, such as a word, is hashed into one of
// FEATURE_SLOTS slots. After any change here, run `pnpm train`.

import { keepHeadAndTail } from "../phrases/keep-head-and-tail.ts";
import { WORD_GROUPS } from "../phrases/word-groups.ts";

export const FEATURE_SLOTS = 1 << 15;
/**
 * Only the start and end of a long prompt are used: the request stands before or after pasted text, and seldom inside
 * it.
 */
const HEAD_CHARS = 700;
const TAIL_CHARS = 400;
const MAX_WORD_CHARS = 14;
/** A word, a number, "?" or "!". In Chinese, Japanese and Korean, each character counts as a word. */
const WORD =
	/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])[\p{L}\p{M}'])+|\d+|[?!]/gu;

/** Polite and linking words, which come before the word that says what is wanted: "ok, can you please review". */
const PREAMBLE = new Set(
	`ok okay so now and also then please pls hmm well great cool good nice can could would you we let's lets i i'd want
	need to like just yes yeah no hey first next`.split(/\s+/),
);
const LEADING_WORDS = 5;

const SHAPES = Object.entries({
	trace: /^\s*(at \S|File "|Traceback|goroutine |panic:|\w*(Error|Exception)\b)|\bFAIL/m,
	code: /```|[{};]\s*$/m,
	quoted: /`[^`\n]+`|"[^"\n]+"/,
	path: /\w\.[a-z]{1,4}\b|\w\/\w/,
	name: /[a-z][A-Z]|\w_\w/,
	list: /^\s*([-*]|\d+[.)]) /m,
	link: /https?:/,
	question: /[?？]\s*$/,
	shouting: /\b[A-Z]{3,} [A-Z]{2,}\b/,
});

/** The FNV-1a hash of the feature, folded into the number of slots. */
function slotOf(feature: string): number {
	let hash = 0x811c9dc5;
	for (let at = 0; at < feature.length; at++) hash = Math.imul(hash ^ feature.charCodeAt(at), 0x01000193);
	return ((hash >>> 15) ^ hash) & (FEATURE_SLOTS - 1);
}

/** Parts of words let a misspelt or inflected word count like the right one. */
function fourLetterPiecesOf(word: string): string[] {
	const padded = `<${word.slice(0, MAX_WORD_CHARS)}>`;
	return Array.from({ length: Math.max(0, padded.length - 3) }, (_, at) => padded.slice(at, at + 4));
}

export function featuresOf(prompt: string): Map<number, number> {
	const text = keepHeadAndTail(prompt, HEAD_CHARS, TAIL_CHARS).trim();
	const lower = text.toLowerCase().normalize("NFKC").replaceAll("’", "'");
	const words = (lower.match(WORD) ?? []).map((word) => (/^\d/.test(word) ? "0" : word));
	const vector = new Map<number, number>();
	/**
	 * Adds one family of features. They share `weight` between them, so that the many words of a long prompt do not drown
	 * out the other families. With `isPerFeature`, each feature gets the whole weight.
	 */
	function add(family: string, features: string[], weight: number, isPerFeature = false): void {
		const distinct = new Set(features);
		const value = isPerFeature ? weight : weight / Math.sqrt(distinct.size);
		for (const feature of distinct) {
			const slot = slotOf(`${family}:${feature}`);
			vector.set(slot, (vector.get(slot) ?? 0) + value);
		}
	}
	const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
	add("word", words, 1);
	add("pair", pairs, 0.7);
	add("part", words.flatMap(fourLetterPiecesOf), 1);
	add("opening", words.slice(0, 4), 0.5);
	add("first", words.slice(0, 1), 0.3);
	const firstRequestWord = words.findIndex((word) => !PREAMBLE.has(word));
	const request = words.slice(Math.max(0, firstRequestWord)).slice(0, LEADING_WORDS);
	const leadingCues = WORD_GROUPS.filter(([, pattern]) => request.join(" ").search(pattern) !== -1);
	add("verb", request.slice(0, 1), 0.5);
	add(
		"leading cue",
		leadingCues.map(([name]) => name),
		0.35,
		true,
	);

	// Size is measured in bytes, which are comparable between scripts with and without spaces. Words are not.
	const size = Math.floor(2 * Math.log2(1 + Buffer.byteLength(text)));
	const sizesReached = Array.from({ length: size + 1 }, (_, step) => `${step}`);
	const shapes = SHAPES.filter(([, pattern]) => pattern.test(text)).map(([name]) => name);
	const sentences = Math.min(5, text.split(/[.!?;]\s|[。！？\n]/).length);
	const cues = WORD_GROUPS.flatMap(([name, pattern]) =>
		Array.from({ length: Math.min(3, new Set(lower.match(pattern)).size) }, (_, count) => `${name} ${count}`),
	);
	add("size", sizesReached, 0.25, true);
	add("shape", [...shapes, `${sentences}`], 0.2, true);
	add("cue", cues, 0.35, true);
	return vector;
}
