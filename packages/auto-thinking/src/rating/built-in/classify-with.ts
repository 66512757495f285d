import type { Rating } from "../../levels.ts";
import type { WorkKind } from "../../work-kinds.ts";
import { isContinuation } from "../phrases/continuation.ts";
import { kindByModel } from "./kind-model.ts";
import type { LinearModel } from "./linear-model.ts";
import { canBeTrivial, ratingByModel } from "./rating-model.ts";

export interface Models {
	rating: LinearModel;
	kind: LinearModel;
}

export interface Classification {
	rating: Rating;
	kind: WorkKind;
	/** The prompt looks like an approval, but might be a risk or a fault, and so must not keep the level at `low`. */
	isDoubtfulApproval?: boolean;
}

/** The kind of work is found first, because it rules out too low a rating. `keep` leaves the level as it is. */
export function classifyWith(models: Models, text: string): Classification {
	if (isContinuation(text)) return { rating: "keep", kind: "ordinary" };
	const estimate = kindByModel(models.kind, text);
	const rating = ratingByModel(models.rating, text, estimate);
	const isDoubtfulApproval = rating === "keep" && !canBeTrivial(estimate);
	return { rating, kind: estimate.kind, ...(isDoubtfulApproval && { isDoubtfulApproval }) };
}
