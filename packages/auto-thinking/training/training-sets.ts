// What each of the two models learns from, and how much each prompt counts.
import { RATINGS, type Rating } from "../src/levels.ts";
import { kindFeaturesOf } from "../src/rating/built-in/kind-features.ts";
import { ratingFeaturesOf } from "../src/rating/built-in/rating-features.ts";
import { WORK_KINDS, type WorkKind } from "../src/work-kinds.ts";
import type { TrainingSet } from "./fit.ts";
import type { Labelled } from "./prompts.ts";

// Written prompts add other languages and subjects, but people do not write like that, so real ones count for more.
const REAL_EMPHASIS = 1.5;
const CONVERSATION_EMPHASIS = 0.8;
const OTHER_EMPHASIS = 0.4;
/** How much each rating's written prompts count together, outside `conversations/`, whose mix is natural. */
const SHARES: Record<Rating, number> = { keep: 0.22, low: 0.37, medium: 0.26, high: 0.12, xhigh: 0.03 };

/** The kinds that a prompt may have, where only its rating is labelled. */
const KINDS_BY_RATING: Record<Rating, readonly WorkKind[]> = {
	keep: ["ordinary"],
	low: ["ordinary"],
	medium: ["ordinary", "fault", "design"],
	high: WORK_KINDS,
	xhigh: WORK_KINDS.filter((kind) => kind !== "ordinary"),
};

/**
 * A prompt that is `high` only for its stakes would teach that any mention of a password is hard work. A remark such as
 * "the blue one" is no risk, but whether it is an approval depends on the reply before it.
 */
const showsDifficulty = ({ source, label }: Labelled): boolean =>
	source !== "remarks" && !(label === "high" && (source === "stakes" || source === "symptoms"));

export function ratingTrainingSet(real: readonly Labelled[], written: readonly Labelled[]): TrainingSet {
	const conversations = written.filter(({ source }) => source === "conversations");
	const others = written.filter((each) => each.source !== "conversations" && showsDifficulty(each));
	const counts = new Map(RATINGS.map((rating) => [rating, others.filter(({ label }) => label === rating).length]));
	const balanceOf = (label: Rating) => (SHARES[label] * others.length) / (counts.get(label) ?? 1);
	const exampleOf = ({ prompt, label }: Labelled, emphasis: number) => ({
		features: ratingFeaturesOf(prompt),
		isPossible: RATINGS.map((rating) => rating === label),
		emphasis,
	});
	const examples = [
		...real.map((each) => exampleOf(each, REAL_EMPHASIS)),
		...conversations.map((each) => exampleOf(each, CONVERSATION_EMPHASIS)),
		...others.map((each) => exampleOf(each, OTHER_EMPHASIS * balanceOf(each.label))),
	];
	return { examples, learningRate: 0.12, decay: 0.12, dropout: 0.3 };
}

export function kindTrainingSet(real: readonly Labelled[], written: readonly Labelled[]): TrainingSet {
	const examples = [...real, ...written].map(({ prompt, label, kind }) => ({
		features: kindFeaturesOf(prompt),
		isPossible: WORK_KINDS.map((each) => (kind ? each === kind : KINDS_BY_RATING[label].includes(each))),
		emphasis: 1,
	}));
	return { examples, learningRate: 0.5, decay: 0.05, dropout: 0.15 };
}
