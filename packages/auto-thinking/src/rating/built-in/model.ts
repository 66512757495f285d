// A linear model over hashed features, and the choice that its probabilities lead to.
import { RATINGS, type Rating } from "../../levels.ts";
import { asksForThought } from "../phrases/asks-for-thought.ts";
import { isContinuation } from "../phrases/continuation.ts";
import { asksForHardWork } from "../phrases/word-groups.ts";
import { featuresOf } from "./features.ts";

export interface Model {
	/** For each slot, one weight for each rating. */
	weights: ArrayLike<number>;
	scale: number;
}

/** COSTS[true rating][answer] is how bad that answer is. Too little thought for a hard prompt costs most. */
const COSTS: Record<Rating, Record<Rating, number>> = {
	keep: { keep: 0, low: 1.5, medium: 1.5, high: 1.5, xhigh: 1.7 },
	low: { keep: 0.8, low: 0, medium: 1.1, high: 2, xhigh: 2.5 },
	medium: { keep: 1, low: 1, medium: 0, high: 1, xhigh: 1.5 },
	high: { keep: 2, low: 3.5, medium: 2.3, high: 0, xhigh: 0.8 },
	xhigh: { keep: 3, low: 4.5, medium: 3, high: 0.7, xhigh: 0 },
};

export function probabilities({ weights, scale }: Model, features: Map<number, number>): number[] {
	const scores = RATINGS.map((_, rating) => {
		let score = 0;
		for (const [slot, value] of features) score += value * (weights[slot * RATINGS.length + rating] ?? 0);
		return score * scale;
	});
	const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
	const total = odds.reduce((all, each) => all + each);
	return odds.map((each) => each / total);
}

function possibleRatings(text: string): readonly Rating[] {
	if (asksForThought(text)) return ["high", "xhigh"];
	// Most short prompts only say "go on", so by its length the model would rate "fix the deadlock" `keep`.
	return asksForHardWork(text) ? RATINGS.filter((rating) => rating !== "keep") : RATINGS;
}

/**
 * The rating with the lowest expected cost, which need not be the likeliest. So when the model is in doubt, it avoids
 * `low`.
 */
export function rateWithModel(model: Model, text: string): Rating {
	if (isContinuation(text)) return "keep";
	const chances = probabilities(model, featuresOf(text));
	const costOf = (answer: Rating) =>
		RATINGS.reduce((cost, truth, index) => cost + (chances[index] ?? 0) * COSTS[truth][answer], 0);
	return possibleRatings(text).reduce((best, answer) => (costOf(answer) < costOf(best) ? answer : best));
}
