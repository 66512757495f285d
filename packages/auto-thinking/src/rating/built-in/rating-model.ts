// Rates how hard a prompt looks, from the model's probabilities and the cost of each kind of error.
import { sum } from "@pi-lean/core/text";
import { RATINGS, type Rating, rankOf } from "../../levels.ts";
import { minimumLevelFor } from "../../work-kinds.ts";
import { approvalSignsIn } from "../phrases/approval-signs.ts";
import { asksForThought } from "../phrases/asks-for-thought.ts";
import type { KindEstimate } from "./kind-model.ts";
import { type LinearModel, probabilities } from "./linear-model.ts";
import { ratingFeaturesOf } from "./rating-features.ts";

/** COSTS[true rating][answer] is how bad that answer is. Too little thought for a hard prompt costs most. */
const COSTS: Record<Rating, Record<Rating, number>> = {
	keep: { keep: 0, low: 2.2, medium: 2.2, high: 2.2, xhigh: 2.4 },
	low: { keep: 0.8, low: 0, medium: 1.1, high: 2.2, xhigh: 2.5 },
	medium: { keep: 0.8, low: 1, medium: 0, high: 1, xhigh: 1.5 },
	high: { keep: 2.8, low: 3.5, medium: 1.9, high: 0, xhigh: 0.8 },
	xhigh: { keep: 3, low: 4.5, medium: 3, high: 0.7, xhigh: 0 },
};

// A prompt is not rated `low` if it is more likely than this to be risky, or to report a fault.
const MAX_CHANCE_OF_RISK_FOR_LOW = 0.03;
const MAX_CHANCE_OF_FAULT = 0.25;
/** A prompt without a word such as "yes" is not rated `keep` if it is more likely than this to be risky. */
const MAX_CHANCE_OF_RISK_FOR_KEEP = 0.15;

// How likely `keep` must be: for any prompt, for one with no sign either way, and for one with a sign of approval.
const SURE_CHANCE_OF_KEEP = 0.5;
const MIN_CHANCE_OF_KEEP = 0.35;
const MIN_CHANCE_OF_KEEP_WITH_SIGN = 0.05;

/** Most short prompts only say "go on", so by its length alone the model would rate "fix the typo" `keep`. */
function canBeApproval(text: string, chanceOfKeep: number, { chanceOfRisk, chanceOfFault }: KindEstimate): boolean {
	if (chanceOfKeep >= SURE_CHANCE_OF_KEEP) return true;
	if (chanceOfKeep < MIN_CHANCE_OF_KEEP_WITH_SIGN) return false;
	const { hasAssent, pointsBack, hasOrderVerb, hasHardWork } = approvalSignsIn(text);
	if (hasAssent) return true;
	if (chanceOfRisk > MAX_CHANCE_OF_RISK_FOR_KEEP || chanceOfFault > MAX_CHANCE_OF_FAULT) return false;
	return pointsBack || (!hasOrderVerb && !hasHardWork && chanceOfKeep >= MIN_CHANCE_OF_KEEP);
}

/** The possible rating with the lowest expected cost, which need not be the likeliest. In doubt, that avoids `low`. */
export function ratingByModel(model: LinearModel, text: string, estimate: KindEstimate): Rating {
	const { kind, chanceOfRisk, chanceOfFault } = estimate;
	const chances = probabilities(model, ratingFeaturesOf(text));
	const chanceOf = (rating: Rating) => chances[RATINGS.indexOf(rating)] ?? 0;
	const minimum = asksForThought(text) ? "high" : minimumLevelFor(kind);
	const canKeep = !minimum && canBeApproval(text, chanceOf("keep"), estimate);
	const canBeLow = !minimum && chanceOfRisk <= MAX_CHANCE_OF_RISK_FOR_LOW && chanceOfFault <= MAX_CHANCE_OF_FAULT;
	const lowest = minimum ?? (canBeLow ? "low" : "medium");
	const isPossible = (rating: Rating) => (rating === "keep" ? canKeep : rankOf(rating) >= rankOf(lowest));
	// A prompt that looks like an approval, but can be neither that nor trivial, is most likely a short, ordinary request.
	const costs = canKeep || canBeLow ? COSTS : { ...COSTS, keep: COSTS.medium };
	const costOf = (answer: Rating) => sum(RATINGS.map((truth) => chanceOf(truth) * costs[truth][answer]));
	return RATINGS.filter(isPossible).reduce((best, answer) => (costOf(answer) < costOf(best) ? answer : best));
}
