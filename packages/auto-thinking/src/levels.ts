/** pi's thinking levels, from least to most. */
export const LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Level = (typeof LEVELS)[number];

export const RATINGS = ["keep", "low", "medium", "high", "xhigh"] as const;
/** `keep` is for a prompt that only says to go on. It leaves the level as it is. */
export type Rating = (typeof RATINGS)[number];

export const rankOf = (level: Level): number => LEVELS.indexOf(level);

export const higherOf = (level: Level, other: Level | undefined): Level =>
	other && rankOf(other) > rankOf(level) ? other : level;
