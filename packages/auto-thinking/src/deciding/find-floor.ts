// The minimum level that the user's own words call for, whatever the prompt's rating and the price of a change.
import { higherOf, type Level } from "../levels.ts";
import type { RatedPrompt } from "../rated-prompt.ts";

export interface Floor {
	level: Level;
	reason: NonNullable<RatedPrompt["signal"]>;
}

export function findFloor(signal: RatedPrompt["signal"], levelOfLastReply: Level | undefined): Floor | undefined {
	// "Think harder" must not bring the level down from `xhigh` to `high`.
	if (signal === "asked") return { level: higherOf("high", levelOfLastReply), reason: signal };
	return signal && levelOfLastReply && { level: levelOfLastReply, reason: signal };
}
