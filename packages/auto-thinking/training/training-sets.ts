// What each of the two models learns from, and how much each prompt counts.
import { RATINGS, type Rating } from "../src/levels.ts";
import { kindFeaturesOf } from "../src/rating/built-in/kind-features.ts";
import { ratingFeaturesOf } from "../src/rating/built-in/rating-features.ts";
import { isRisky, WORK_KINDS, type WorkKind } from "../src/work-kinds.ts";
import type { TrainingSet } from "./fit.ts";
import type { Labelled } from "./prompts.ts";

// Written prompts add other languages and subjects, but people do not write like that, so real ones count for more.
const REAL_EMPHASIS = 2;
const WRITTEN_EMPHASIS = 0.5;
/** About how often each rating occurs in real use. The written prompts hold more hard ones, to learn them from. */
const SHARES: Record<Rating, number> = { keep: 0.2, low: 0.35, medium: 0.3, high: 0.12, xhigh: 0.03 };

/** The kinds that a prompt may have, where only its rating is labelled. */
const KINDS_BY_RATING: Record<Rating, readonly WorkKind[]> = {
	keep: ["ordinary"],
	low: ["ordinary"],
	medium: ["ordinary", "fault", "design"],
	high: WORK_KINDS,
	xhigh: WORK_KINDS.filter((kind) => kind !== "ordinary"),
};

export function ratingTrainingSet(real: readonly Labelled[], allWritten: readonly Labelled[]): TrainingSet {
	// These prompts are `high` for their stakes alone. They would teach that any mention of a password is hard work.
	const written = allWritten.filter(({ source, kind }) => !(source === "stakes" && isRisky(kind)));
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
	];
	return { examples, learningRate: 0.15, decay: 0.3 };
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
		// Real reports of faults are mostly pasted logs. At full emphasis they would teach that any long text is one.
		...real.map((each) => exampleOf(each, each.kind === "fault" ? 0.5 : 1)),
		...written.map((each) => exampleOf(each, emphasisOfKind(each.kind))),
	];
	return { examples, learningRate: 0.2, decay: 0.08, isRelated: WORK_KINDS.map(isRisky) };
}
