// Rates how hard a prompt looks, from the model's probabilities and the cost of each kind of error.
import { sum } from "@pi-lean/core/text";
import { type Level, RATINGS, type Rating, rankOf } from "../../levels.ts";
import { LEVEL_FOR_FAULT, minimumLevelFor, type WorkKind } from "../../work-kinds.ts";
import { approvalSignsIn } from "../phrases/approval-signs.ts";
import { asksForThought } from "../phrases/asks-for-thought.ts";
import { saysUnsolved } from "../phrases/says-unsolved.ts";
import type { KindEstimate } from "./kind-model.ts";
import { type LinearModel, probabilities } from "./linear-model.ts";
import { ratingFeaturesOf } from "./rating-features.ts";

/** COSTS[true rating][answer] is how bad that answer is. Too little thought for a hard prompt costs most. */
const COSTS: Record<Rating, Record<Rating, number>> = {
	keep: { keep: 0, low: 2, medium: 2, high: 2, xhigh: 2.2 },
	low: { keep: 0.8, low: 0, medium: 1, high: 2.5, xhigh: 3 },
	medium: { keep: 1, low: 1, medium: 0, high: 1, xhigh: 1.5 },
	high: { keep: 2.8, low: 3.5, medium: 2.2, high: 0, xhigh: 0.8 },
	xhigh: { keep: 3, low: 4.5, medium: 3, high: 0.7, xhigh: 0 },
};

// A prompt is not rated `low` or `keep` if it is more likely than this to be risky, or to report a fault.
const MAX_CHANCE_OF_RISK_FOR_LOW = 0.04;
const MAX_CHANCE_OF_FAULT_FOR_LOW = 0.1;
const MAX_CHANCE_OF_FAULT_FOR_KEEP = 0.4;

// An approval of the last reply is rated `keep`. The chance of `keep` it needs depends on its words: a command such
// as "fix" or a word for hard work, no sign either way, a reference such as "the second", or an assent such as "yes".
const MIN_CHANCE_OF_KEEP_WITH_COMMAND = 0.5;
const MIN_CHANCE_OF_KEEP = 0.3;
const MIN_CHANCE_OF_KEEP_POINTING_BACK = 0.2;
const MIN_CHANCE_OF_KEEP_WITH_ASSENT = 0.05;

function canBeApproval(text: string, chanceOfKeep: number, { chanceOfFault, riskWords }: KindEstimate): boolean {
	const { hasAssent, pointsBack, hasOrderVerb, hasHardWork } = approvalSignsIn(text);
	if (chanceOfKeep < (hasAssent ? MIN_CHANCE_OF_KEEP_WITH_ASSENT : MIN_CHANCE_OF_KEEP_POINTING_BACK)) return false;
	// Risks do not count after an assent: "yes, the mutex one" only names a risk of the work that it approves.
	if (hasAssent) return true;
	if (riskWords === "named" || chanceOfFault > MAX_CHANCE_OF_FAULT_FOR_KEEP) return false;
	if (pointsBack || chanceOfKeep >= MIN_CHANCE_OF_KEEP_WITH_COMMAND) return true;
	// Most short prompts only say "go on", so by its length alone the model would rate "fix the typo" `keep`.
	return !hasOrderVerb && !hasHardWork && chanceOfKeep >= MIN_CHANCE_OF_KEEP;
}

export const canBeTrivial = ({ chanceOfRisk, chanceOfFault, riskWords, namesAsset }: KindEstimate): boolean =>
	riskWords !== "named" &&
	!namesAsset &&
	chanceOfRisk <= MAX_CHANCE_OF_RISK_FOR_LOW &&
	chanceOfFault <= MAX_CHANCE_OF_FAULT_FOR_LOW;

/** The rating that the prompt's own words call for at least. */
function minimumFor(text: string, kind: WorkKind): Level | undefined {
	if (asksForThought(text)) return "high";
	return minimumLevelFor(kind) ?? (saysUnsolved(text) ? LEVEL_FOR_FAULT : undefined);
}

/** The possible rating with the lowest expected cost, which need not be the likeliest. In doubt, that avoids `low`. */
export function ratingByModel(model: LinearModel, text: string, estimate: KindEstimate): Rating {
	const chances = probabilities(model, ratingFeaturesOf(text));
	const chanceOf = (rating: Rating) => chances[RATINGS.indexOf(rating)] ?? 0;
	const minimum = minimumFor(text, estimate.kind);
	const canKeep = !minimum && canBeApproval(text, chanceOf("keep"), estimate);
	const canBeLow = !minimum && canBeTrivial(estimate);
	const lowest = minimum ?? (canBeLow ? "low" : "medium");
	const isPossible = (rating: Rating) => (rating === "keep" ? canKeep : rankOf(rating) >= rankOf(lowest));
	// If both `keep` and `low` are ruled out, the model's chance of `keep` counts as a chance of `medium`.
	const costs = canKeep || canBeLow ? COSTS : { ...COSTS, keep: COSTS.medium };
	const costOf = (answer: Rating) => sum(RATINGS.map((truth) => chanceOf(truth) * costs[truth][answer]));
	return RATINGS.filter(isPossible).reduce((best, answer) => (costOf(answer) < costOf(best) ? answer : best));
}
