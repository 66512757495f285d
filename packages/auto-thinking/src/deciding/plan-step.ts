// Whether the level should go up or come back down between two requests of a run, as a pure function.
import type { Conversation } from "@pi-lean/core/session";
import { cutText } from "@pi-lean/core/text";
import { type Level, rankOf } from "../levels.ts";
import { nearestAllowed } from "./choose-level.ts";
import { decisionInForce, latestStepsSince, type StepUp } from "./decisions.ts";
import { failingChecks, raisesCalledFor } from "./failing-checks.ts";

const SHOWN_ATTEMPT_CHARS = 40;

export type Step = { up: StepUp } | { downTo: Level };

/** `allowed` is what the model offers within the bounds, from least to most. */
export function planStep(conversation: Conversation, current: Level, allowed: readonly Level[]): Step | undefined {
	const since = decisionInForce(conversation)?.position ?? 0;
	const { up, down } = latestStepsSince(conversation, since);
	// A step up has lapsed if a step down followed it, or if the user or a switch of model has changed the level since.
	const raisedFrom = !down && up?.level === current ? up.from : undefined;
	const stuck = failingChecks(conversation, since).filter((check) => raisesCalledFor(check) > 0);
	if (stuck.length === 0) return raisedFrom && { downTo: nearestAllowed(raisedFrom, allowed) };

	// Only a failure in the latest reply raises the level. An older one just keeps the level from coming down.
	const [worst] = stuck
		.filter(({ lastReply }) => lastReply === conversation.replies.length)
		.sort((a, b) => raisesCalledFor(b) - raisesCalledFor(a));
	if (!worst) return undefined;
	// Steps count from the prompt's level, so two checks that fail for one cause do not raise the level twice.
	const from = raisedFrom ?? current;
	const level = allowed
		.filter((each) => rankOf(each) > rankOf(from))
		.slice(0, raisesCalledFor(worst))
		.at(-1);
	if (!level || rankOf(level) <= rankOf(current)) return undefined;
	const { attempt, failures, failedFixes } = worst;
	return { up: { version: 1, level, attempt: cutText(attempt, SHOWN_ATTEMPT_CHARS), failures, failedFixes, from } };
}
