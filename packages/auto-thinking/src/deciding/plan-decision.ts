// The whole decision for one prompt, as a pure function.
import type { Level, Rating } from "../levels.ts";
import type { RatedPrompt } from "../rated-prompt.ts";
import { BUILT_IN } from "../settings/config.ts";
import { chooseLevel, type Situation } from "./choose-level.ts";
import type { Decision } from "./decisions.ts";
import { findFloor } from "./find-floor.ts";

interface Circumstances extends Situation {
	/** The level can be raised inside the run, because a change keeps the prompt cache. */
	canStepUp: boolean;
	levelOfLastReply: Level | undefined;
}

/**
 * The built-in classifier rates large work `high` even where nothing is at stake and nothing must be worked out first.
 * Such work can start at `medium` if a failed test would raise it. A model classifier is told to rate that way itself.
 */
function canStartLower({ rating, approved, kind, signal, classifier }: RatedPrompt, canStepUp: boolean): boolean {
	return canStepUp && classifier === BUILT_IN && kind === "ordinary" && !signal && (approved ?? rating) === "high";
}

export function planDecision(rated: RatedPrompt, circumstances: Circumstances): Decision {
	const { rating, approved, kind, classifier, ms } = rated;
	const startsLower = canStartLower(rated, circumstances.canStepUp) || undefined;
	const lowered = (each: Rating): Rating => (startsLower && each === "high" ? "medium" : each);
	const floor = findFloor(rated, circumstances.levelOfLastReply);
	const choice = chooseLevel(
		{ rating: lowered(rating), approved: approved && lowered(approved), floor },
		circumstances,
	);
	return { rating, approved, kind, startsLower, classifier, ms, ...choice };
}
