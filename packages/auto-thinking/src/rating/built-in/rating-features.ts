// Turns a prompt into the numbers from which it is rated. After any change here, run `pnpm train`.
import { QUOTED } from "../phrases/own-words.ts";
import { WORD_GROUPS } from "../phrases/word-groups.ts";
import { contextsIn } from "./kind-word-groups.ts";
import { addEach, addShared, type Features } from "./linear-model.ts";
import { addWordFeatures, lowerCased, partToWeigh, SENTENCE_END, withoutPreamble, wordsIn } from "./words.ts";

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

export function ratingFeaturesOf(prompt: string): Features {
	const text = partToWeigh(prompt);
	// What a prompt quotes, such as the text of a label, says nothing of how hard the work is.
	const lower = lowerCased(text.replace(QUOTED, " quotation "));
	const words = wordsIn(lower);
	const request = withoutPreamble(words).slice(0, LEADING_WORDS);
	const leadingCues = WORD_GROUPS.flatMap(([name, pattern]) => (request.join(" ").search(pattern) === -1 ? [] : name));
	// Size is measured in bytes, since a count of words would mean little in a language without spaces.
	const size = Math.floor(2 * Math.log2(1 + Buffer.byteLength(text)));
	const sizesReached = Array.from({ length: size + 1 }, (_, step) => `${step}`);
	const shapes = SHAPES.filter(([, pattern]) => pattern.test(text)).map(([name]) => name);
	const sentences = Math.min(5, text.split(SENTENCE_END).length);
	const cues = WORD_GROUPS.flatMap(([name, pattern]) =>
		Array.from({ length: Math.min(3, new Set(lower.match(pattern)).size) }, (_, count) => `${name} ${count}`),
	);

	const features: Features = new Map();
	addWordFeatures(features, words);
	addShared(features, "opening", words.slice(0, 4), 0.5);
	addShared(features, "first", words.slice(0, 1), 0.3);
	addShared(features, "verb", request.slice(0, 1), 0.5);
	addEach(features, "leading cue", leadingCues, 0.35);
	addEach(features, "size", sizesReached, 0.25);
	addEach(features, "shape", [...shapes, `${sentences}`], 0.2);
	addEach(features, "cue", cues, 0.35);
	addEach(features, "context", contextsIn(lower), 0.35);
	return features;
}
