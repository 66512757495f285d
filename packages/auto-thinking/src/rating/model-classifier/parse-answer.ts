// Finds the rating in a chat model's answer. An ambiguous answer gives no rating.
import { RATINGS, type Rating } from "../../levels.ts";

const RATING_WORD = "(keep|low|medium|high|xhigh)";
/** Reasoning that a model writes between tags, one of which may be missing. */
const THOUGHTS = /^[\s\S]*<\/(?:think|thinking|thought|reasoning)>|<(?:think|thinking|thought|reasoning)>[\s\S]*$/g;
/** As in "not low" or "rather than high". */
const NEGATED_RATING = new RegExp(
	String.raw`(?:\b(?:not|never|neither|than|instead of|no)|n't)\s+(?:\w+\s+){0,2}?${RATING_WORD}\b(?:\s+n?or\s+${RATING_WORD}\b)*`,
	"g",
);
/** A rating word that measures something else, as in "confidence: high". */
const OTHER_MEASURE = new RegExp(
	String.raw`\b(?:confidence|certainty|risk|priority|severity|urgency)(?: ?(?:level|rating))? *(?::|=|is) *${RATING_WORD}\b|\b${RATING_WORD} (?:confidence|risk|priority)\b`,
	"g",
);
/** As in "rating: high". This is the clearest form, so it wins over the others. */
const AFTER_LABEL = new RegExp(
	String.raw`\b(?:rating|label|level|answer|verdict|difficulty|classification)\s*(?::|=|is)\s*${RATING_WORD}\b(?!-)`,
	"g",
);
/** A rating word that is a clause by itself, as in "high." or "medium, since it is local". */
const STANDING_ALONE = new RegExp(String.raw`(?:^|[.!?,;:\n]) ?${RATING_WORD} ?(?=$|[.!,;:(\n–—]|- )`, "g");
/**
 * In a sentence, the words around a rating word must show that it is meant as a rating: "under high load" is not.
 * `keep` is an everyday verb, so it counts only after a label or standing alone.
 */
const IN_SENTENCE =
	/(?:^|\b(?:so|say|as|choose|pick|it's|it is|this is|that is|that's|rated?|rate it|go with) (?:an? )?)(low|medium|high|xhigh)(?=$|[.!,;\n]| (?:difficulty|complexity|effort|reasoning|thinking|because|since|rather|not|task)\b)/g;

export function parseAnswer(answer: string): Rating | undefined {
	const text = answer
		.toLowerCase()
		.replace(THOUGHTS, "")
		.replace(/[*_`"“”{}[\]#]|(?<!\w)'|'(?!\w)|<\/?\w+>/g, " ")
		.replace(/’/g, "'")
		.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
		.trim()
		.replace(/\b(?:x|extra|very)[- ]high\b/g, "xhigh")
		.replace(OTHER_MEASURE, "")
		.replace(NEGATED_RATING, "not");
	const ratingsMatching = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, label]) => label);
	const ifUnanimous = (found: (string | undefined)[]) => (new Set(found).size === 1 ? found[0] : undefined);
	const alone = ratingsMatching(STANDING_ALONE);
	const label =
		ratingsMatching(AFTER_LABEL).at(-1) ?? ifUnanimous(alone.length > 0 ? alone : ratingsMatching(IN_SENTENCE));
	return RATINGS.find((rating) => rating === label);
}
