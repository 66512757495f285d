// What each of the two models learns from, and how much each prompt counts.
import { RATINGS, type Rating } from "../src/levels.ts";
import { kindFeaturesOf } from "../src/rating/built-in/kind-features.ts";
import { ratingFeaturesOf } from "../src/rating/built-in/rating-features.ts";
import { isRisky, WORK_KINDS, type WorkKind } from "../src/work-kinds.ts";
import type { TrainingSet } from "./fit.ts";
import type { Labelled } from "./prompts.ts";

// Written prompts add other languages and subjects, but people do not write like that, so real ones count for more.
const REAL_EMPHASIS = 2;
const WRITTEN_EMPHASIS = 0.8;
/** How much each rating's written prompts count together. The risky prompts add to `medium` and above. */
const SHARES: Record<Rating, number> = { keep: 0.26, low: 0.39, medium: 0.2, high: 0.12, xhigh: 0.03 };

/** The kinds that a prompt may have, where only its rating is labelled. */
const KINDS_BY_RATING: Record<Rating, readonly WorkKind[]> = {
	keep: ["ordinary"],
	low: ["ordinary"],
	medium: ["ordinary", "fault", "design"],
	high: WORK_KINDS,
	xhigh: WORK_KINDS.filter((kind) => kind !== "ordinary"),
};

/** As `high`, these would teach that any mention of a password is hard work. They teach only what is not trivial. */
const isHighForStakes = ({ source, kind }: Labelled): boolean => source === "stakes" && isRisky(kind);
const AT_LEAST_MEDIUM = RATINGS.map((rating) => rating !== "keep" && rating !== "low");

export function ratingTrainingSet(real: readonly Labelled[], allWritten: readonly Labelled[]): TrainingSet {
	// A remark such as "the blue one" is no risk, but whether it is an approval depends on the reply before it.
	const written = allWritten.filter((each) => !isHighForStakes(each) && each.source !== "remarks");
	const counts = new Map(RATINGS.map((rating) => [rating, written.filter(({ label }) => label === rating).length]));
	const balanceOf = (label: Rating) => (SHARES[label] * written.length) / (counts.get(label) ?? 1);
	const exampleOf = ({ prompt, label }: Labelled, emphasis: number) => ({
		features: ratingFeaturesOf(prompt),
		isPossible: RATINGS.map((rating) => rating === label),
		emphasis,
	});
	const examples = [
		...real.map((each) => exampleOf(each, REAL_EMPHASIS)),
		...written.map((each) => exampleOf(each, WRITTEN_EMPHASIS * balanceOf(each.label))),
		...allWritten
			.filter(isHighForStakes)
			.map((each) => ({ ...exampleOf(each, WRITTEN_EMPHASIS), isPossible: AT_LEAST_MEDIUM })),
	];
	return { examples, learningRate: 0.15, decay: 0.14, dropout: 0.1 };
}

/** Most prompts are ordinary, so the other kinds count for more. Faults are the most varied in their words. */
function emphasisOfKind(kind: WorkKind | undefined): number {
	if (kind === "fault") return 3;
	return kind && kind !== "ordinary" ? 1.5 : 1;
}

export function kindTrainingSet(real: readonly Labelled[], written: readonly Labelled[]): TrainingSet {
	const exampleOf = ({ prompt, label, kind }: Labelled, emphasis: number) => ({
		features: kindFeaturesOf(prompt),
		isPossible: WORK_KINDS.map((each) => (kind ? each === kind : KINDS_BY_RATING[label].includes(each))),
		emphasis,
	});
	const examples = [
		...real.map((each) => exampleOf(each, REAL_EMPHASIS)),
		...written.map((each) => exampleOf(each, emphasisOfKind(each.kind))),
	];
	return { examples, learningRate: 0.2, decay: 0.08, dropout: 0.3, isRelated: WORK_KINDS.map(isRisky) };
}
