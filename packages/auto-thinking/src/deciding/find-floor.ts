// A prompt's "floor": the minimum level that it calls for, whatever its rating and the price of a change.
import { higherOf, type Level, rankOf } from "../levels.ts";
import type { RatedPrompt } from "../rated-prompt.ts";
import { LEVEL_FOR_FAULT, minimumLevelFor } from "../work-kinds.ts";

export interface Floor {
	level: Level;
	/** In order: "think hard", "it still fails", risky work or a fault, and an approval that may hide such work. */
	reason: "asked" | "unsolved" | "stakes" | "doubt";
}

export function findFloor(
	{ signal, kind, isDoubtfulApproval }: RatedPrompt,
	levelOfLastReply: Level | undefined,
): Floor | undefined {
	// "Think harder" must not bring the level down from `xhigh` to `high`.
	if (signal === "asked") return { level: higherOf("high", levelOfLastReply), reason: signal };
	const minimumForKind = minimumLevelFor(kind);
	// A complaint reports a fault, so it is not answered at `low` even if the last reply was.
	const afterComplaint = higherOf(LEVEL_FOR_FAULT, levelOfLastReply);
	if (signal === "unsolved" && rankOf(afterComplaint) >= rankOf(minimumForKind ?? "off"))
		return { level: afterComplaint, reason: signal };
	if (minimumForKind) return { level: minimumForKind, reason: "stakes" };
	const wouldStayLow = isDoubtfulApproval && rankOf(levelOfLastReply ?? "off") < rankOf(LEVEL_FOR_FAULT);
	return wouldStayLow ? { level: LEVEL_FOR_FAULT, reason: "doubt" } : undefined;
}
