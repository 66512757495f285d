// What a prompt is about. Its rating says how hard the work looks, and its kind says what is at stake.
import type { Level } from "./levels.ts";

/** Work where a mistake is expensive, however easy the prompt makes it sound. */
export const RISKY_KINDS = ["security", "data", "money", "crash", "concurrency", "production", "review"] as const;

/** `fault` is any other report of something that does not work. `ordinary` is building, changing and asking. */
export const WORK_KINDS = [...RISKY_KINDS, "fault", "design", "ordinary"] as const;
export type WorkKind = (typeof WORK_KINDS)[number];

export const isRisky = (kind: WorkKind | undefined): boolean => RISKY_KINDS.some((risky) => risky === kind);

export const LEVEL_FOR_FAULT: Level = "medium";

/** The lowest level at which this kind of work is answered, if there is such a level. */
export function minimumLevelFor(kind: WorkKind | undefined): Level | undefined {
	if (isRisky(kind)) return "high";
	return kind === "fault" ? LEVEL_FOR_FAULT : undefined;
}
