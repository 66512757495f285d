// From a rating to the level to set. Plain data in and out.
import { type Level, type Rating, rankOf } from "../levels.ts";

/** How many rated prompts a drop is remembered for. */
const MEMORY = 4;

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
	isCostly: boolean;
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
export function nearest(level: Level, allowed: readonly Level[]): Level {
	const distance = (other: Level) => Math.abs(rankOf(other) - rankOf(level));
	return allowed.reduce((best, other) => (distance(other) <= distance(best) ? other : best));
}

/** Two easy prompts came between hard ones lately, so a second easy one does not show that the work has changed. */
function isSecondShortDip(earlier: Situation["earlier"], current: Level): boolean {
	const sides = earlier.flatMap(({ wanted }) => (wanted ? (rankOf(wanted) < rankOf(current) ? "_" : "^") : []));
	return /\^__\^{1,2}_$/.test(sides.join(""));
}

export function chooseLevel(rating: Rating, { current, allowed, isCostly, sharesRequest, earlier }: Situation): Choice {
	if (rating === "keep") return { level: current, reason: "keep" };
	const wanted = nearest(rating, allowed);
	const choice = (reason: Reason, level = wanted): Choice => ({ wanted, level, reason });
	const gap = rankOf(wanted) - rankOf(current);
	const rated = earlier.filter((each) => each.wanted !== undefined).slice(-MEMORY);
	const previous = rated.at(-1)?.wanted ?? current;
	if (gap === 0) return choice("same");
	if (!allowed.includes(current)) return choice("bounds");
	if (sharesRequest && gap < 0 && rankOf(previous) >= rankOf(current)) return choice("together", current);
	if (!isCostly) return choice("rated");

	// A hard prompt is never kept waiting. An easy one is, if the last drop was soon taken back.
	if (gap >= 2) return choice("gap-up");
	const isSwinging = rated.some(({ reason }) => reason === "gap-down" || reason === "swinging");
	if (gap <= -2 && !isSwinging) return choice("gap-down");
	// Two ratings on the same side agree on the nearer of them, so mixed easy prompts still bring the level down.
	const previousGap = rankOf(previous) - rankOf(current);
	if (gap < 0 && isSecondShortDip(earlier, current)) return choice("swinging", current);
	if (previousGap * gap > 0)
		return choice("agreed", Math.abs(previousGap) < Math.abs(gap) ? nearest(previous, allowed) : wanted);
	return choice(gap <= -2 ? "swinging" : "held", current);
}
