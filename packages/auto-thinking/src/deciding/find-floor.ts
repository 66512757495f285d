// The least level that the user's own words call for, whatever the prompt's rating and the price of a change.

import { type Level, rankOf } from "../levels.ts";
import { asksForThought } from "../rating/phrases/asks-for-thought.ts";
import { saysUnsolved } from "../rating/phrases/says-unsolved.ts";

export interface Floor {
	level: Level;
	reason: "asked" | "unsolved";
}

/** `before` is the level of the last reply, if there is one. */
export function findFloor(prompt: string, before: Level | undefined): Floor | undefined {
	// "Think harder" must not bring the level down to `high`.
	if (asksForThought(prompt))
		return { level: before && rankOf(before) > rankOf("high") ? before : "high", reason: "asked" };
	return before && saysUnsolved(prompt) ? { level: before, reason: "unsolved" } : undefined;
}
