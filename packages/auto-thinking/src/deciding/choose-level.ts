// From a rating to the level to set. Plain data in and out.
import { type Level, type Rating, rankOf } from "../levels.ts";

/** How many rated prompts a drop is remembered for. */
const RECENT_DECISIONS = 4;

export const REASONS = {
	keep: "the prompt only continues",
	same: "the level already fits",
	rated: "no large prompt cache is at stake",
	bounds: "the level was outside the bounds",
	"gap-up": "the rating is two levels higher",
	"gap-down": "the rating is two levels lower",
	agreed: "two ratings in a row agree",
	held: "one rating is too little to discard the prompt cache",
	swinging: "ratings have been swinging, so it waits for more that agree",
	together: "a harder prompt goes in the same request",
};
export type Reason = keyof typeof REASONS;

export interface Situation {
	current: Level;
	/** What the model offers within the bounds, from least to most. Not empty. */
	allowed: readonly Level[];
	/** A change would discard a large prompt cache. */
	wouldDiscardCache: boolean;
	/** The prompt before this one was rated, and has had no reply yet. */
	sharesRequest: boolean;
	earlier: readonly { wanted?: Level; reason: string }[];
}

export interface Choice {
	wanted?: Level;
	level: Level;
	reason: Reason;
}

/** Of two that are equally near, the higher: too little thinking is the costly error. */
export function nearestAllowed(level: Level, allowed: readonly Level[]): Level {
	const distance = (other: Level) => Math.abs(rankOf(other) - rankOf(level));
	return allowed.reduce((best, other) => (distance(other) <= distance(best) ? other : best));
}

/** Two easy prompts came between hard ones lately, so a second easy one does not show that the work has changed. */
function repeatsRecentDip(earlier: Situation["earlier"], current: Level): boolean {
	const history = earlier.flatMap(({ wanted }) => (wanted ? (rankOf(wanted) < rankOf(current) ? "_" : "^") : []));
	return /\^__\^{1,2}_$/.test(history.join(""));
}

export function chooseLevel(
	rating: Rating,
	{ current, allowed, wouldDiscardCache, sharesRequest, earlier }: Situation,
): Choice {
	if (rating === "keep") return { level: current, reason: "keep" };
	const wanted = nearestAllowed(rating, allowed);
	const choice = (reason: Reason, level = wanted): Choice => ({ wanted, level, reason });
	const levelsUp = rankOf(wanted) - rankOf(current);
	const recent = earlier.filter((each) => each.wanted !== undefined).slice(-RECENT_DECISIONS);
	const previous = recent.at(-1)?.wanted ?? current;
	if (levelsUp === 0) return choice("same");
	if (!allowed.includes(current)) return choice("bounds");
	if (sharesRequest && levelsUp < 0 && rankOf(previous) >= rankOf(current)) return choice("together", current);
	if (!wouldDiscardCache) return choice("rated");

	// A hard prompt is never kept waiting. An easy one is, if the last drop was soon taken back.
	if (levelsUp >= 2) return choice("gap-up");
	const isSwinging = recent.some(({ reason }) => reason === "gap-down" || reason === "swinging");
	if (levelsUp <= -2 && !isSwinging) return choice("gap-down");
	// Two ratings on the same side agree on the nearer of them, so mixed easy prompts still bring the level down.
	const previousLevelsUp = rankOf(previous) - rankOf(current);
	if (levelsUp < 0 && repeatsRecentDip(earlier, current)) return choice("swinging", current);
	if (previousLevelsUp * levelsUp > 0)
		return choice(
			"agreed",
			Math.abs(previousLevelsUp) < Math.abs(levelsUp) ? nearestAllowed(previous, allowed) : wanted,
		);
	return choice(levelsUp <= -2 ? "swinging" : "held", current);
}
