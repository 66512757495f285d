/** pi's thinking levels, from least to most. */
export const LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Level = (typeof LEVELS)[number];

export const RATINGS = ["keep", "low", "medium", "high", "xhigh"] as const;
/** `keep` is for a prompt that only continues, and leaves the level alone. */
export type Rating = (typeof RATINGS)[number];

export const rankOf = (level: Level): number => LEVELS.indexOf(level);

/** The next of the allowed levels, which go from least to most. */
export const levelAbove = (level: Level, allowed: readonly Level[]): Level | undefined =>
	allowed.find((each) => rankOf(each) > rankOf(level));
