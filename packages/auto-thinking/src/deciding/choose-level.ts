// Chooses the thinking level for a prompt. On many models a change of level discards the prompt cache, so when that
// is costly, a change needs more evidence than one rating.
import { type Level, type Rating, rankOf } from "../levels.ts";
import type { Floor } from "./find-floor.ts";

/** How many earlier decisions are checked for ratings that swing up and down. */
const RECENT_DECISIONS = 4;

/** Why a level was chosen. The word is stored in sessions and logs, and `describe.ts` explains it to the user. */
export type Reason =
	| "keep" // The prompt only says to go on.
	| "same" // The level already fits.
	| "rated" // A change is cheap, so the rating is followed.
	| "bounds" // The level was outside the bounds.
	| "gap-up" // A change is costly, but the rating is two levels higher.
	| "gap-down" // A change is costly, but the rating is two levels lower.
	| "agreed" // A change is costly, but two ratings in a row call for it.
	| "held" // A change is costly, and only one rating calls for it.
	| "swinging" // A change is costly, and ratings have been going up and down.
	| "together" // A harder prompt goes in the same request.
	| Floor["reason"];

/** What the prompt calls for. */
export interface PromptNeeds {
	rating: Rating;
	/** For an approval, the rating of the reply that it approves. */
	approved?: Rating;
	floor?: Floor;
}

export interface Situation {
	current: Level;
	/** The model's levels between the configured `minLevel` and `maxLevel` (the "bounds"), lowest first. Not empty. */
	allowed: readonly Level[];
	/** A change would discard a prompt cache that is expensive to build again. */
	isChangeCostly: boolean;
	/** The prompt before this one was rated, and has had no reply yet. */
	sharesRequest: boolean;
	/** This conversation's earlier decisions, oldest first. */
	earlier: readonly { wanted?: Level; reason: string }[];
}

export interface Choice {
	/** The allowed level that the prompt called for. `level` differs where a change was not worth its price. */
	wanted?: Level;
	level: Level;
	reason: Reason;
}

/** If two allowed levels are equally near, the higher one wins: too little thinking is the worse error. */
export function nearestAllowed(level: Level, allowed: readonly Level[]): Level {
	const distance = (other: Level) => Math.abs(rankOf(other) - rankOf(level));
	return allowed.reduce((best, other) => (distance(other) <= distance(best) ? other : best));
}

/**
 * Whether the latest prompts went hard, easy, easy, hard (once or twice), easy. The last two easy prompts in a row were
 * soon followed by hard work, so a second easy prompt now is no evidence that the work has become easier.
 */
function repeatsRecentDip(earlier: Situation["earlier"], current: Level): boolean {
	// One character for each rated prompt: `_` if it wanted less than the current level, and `^` otherwise.
	const history = earlier.flatMap(({ wanted }) => (wanted ? (rankOf(wanted) < rankOf(current) ? "_" : "^") : []));
	return /\^__\^{1,2}_$/.test(history.join(""));
}

function followRating(rating: Rating, { current, allowed, isChangeCostly, sharesRequest, earlier }: Situation): Choice {
	if (rating === "keep")
		return { level: nearestAllowed(current, allowed), reason: allowed.includes(current) ? "keep" : "bounds" };
	const wanted = nearestAllowed(rating, allowed);
	const choice = (reason: Reason, level = wanted): Choice => ({ wanted, level, reason });
	const levelsUp = rankOf(wanted) - rankOf(current);
	const recent = earlier.filter((each) => each.wanted !== undefined).slice(-RECENT_DECISIONS);
	const previous = recent.at(-1)?.wanted ?? current;
	if (levelsUp === 0) return choice("same");
	if (!allowed.includes(current)) return choice("bounds");
	if (sharesRequest && levelsUp < 0 && rankOf(previous) >= rankOf(current)) return choice("together", current);
	if (!isChangeCostly) return choice("rated");

	// A much harder prompt raises the level at once. A much easier one lowers it at once too, unless the level recently
	// dropped like that or was held because ratings swing.
	if (levelsUp >= 2) return choice("gap-up");
	const isSwinging = recent.some(({ reason }) => reason === "gap-down" || reason === "swinging");
	if (levelsUp <= -2 && !isSwinging) return choice("gap-down");
	if (levelsUp < 0 && repeatsRecentDip(earlier, current)) return choice("swinging", current);
	// If this rating and the previous one are both above or both below the current level, the level moves to the nearer
	// of the two: from `xhigh`, the ratings `high` and then `medium` can give `high`.
	const previousLevelsUp = rankOf(previous) - rankOf(current);
	const isPreviousNearer = Math.abs(previousLevelsUp) < Math.abs(levelsUp);
	const isSameDirection = previousLevelsUp * levelsUp > 0;
	if (isSameDirection) return choice("agreed", isPreviousNearer ? nearestAllowed(previous, allowed) : wanted);
	return choice(levelsUp <= -2 ? "swinging" : "held", current);
}

export function chooseLevel({ rating, approved = "keep", floor }: PromptNeeds, situation: Situation): Choice {
	const { current, allowed } = situation;
	// A reply shows only the next step of the work, so an approval can raise the level but not lower it.
	const isApprovedHarder = approved !== "keep" && rankOf(nearestAllowed(approved, allowed)) > rankOf(current);
	// A user who asks for thought has accepted its price.
	const isChangeCostly = situation.isChangeCostly && floor?.reason !== "asked";
	const choice = followRating(isApprovedHarder ? approved : rating, { ...situation, isChangeCostly });
	if (!floor) return choice;
	const minimum = allowed.find((level) => rankOf(level) >= rankOf(floor.level)) ?? nearestAllowed(floor.level, allowed);
	if (rankOf(choice.level) > rankOf(minimum)) return choice;
	// The floor stands in for the rating, which would otherwise count as evidence that the work has become easier.
	const wanted = choice.wanted && rankOf(choice.wanted) > rankOf(minimum) ? choice.wanted : minimum;
	return { wanted, level: minimum, reason: floor.reason };
}
