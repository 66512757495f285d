// What can be told about a prompt on this machine, without asking a model.
import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import type { Conversation } from "@pi-lean/core/session";
import type { RatedPrompt } from "../rated-prompt.ts";
import { BUILT_IN } from "../settings/config.ts";
import type { WorkKind } from "../work-kinds.ts";
import { classify } from "./built-in/classify.ts";
import { closingOf, findProposal, partToRate } from "./find-proposal.ts";
import { asksForThought } from "./phrases/asks-for-thought.ts";
import { saysUnsolved } from "./phrases/says-unsolved.ts";

/** For a prompt that invokes a skill: the user's own request, and then the skill's text. */
export function withoutSkillTags(text: string): string {
	const skill = parseSkillBlock(text);
	return skill ? [skill.userMessage, skill.content].filter(Boolean).join("\n\n") : text;
}

function signalIn(prompt: string, { replies }: Conversation): RatedPrompt["signal"] {
	if (asksForThought(prompt)) return "asked";
	return replies.length > 0 && saysUnsolved(prompt) ? "unsolved" : undefined;
}

const OFFER_TO_REVIEW = /\b(?:me to|shall i|should i|i can|i'll)\b[^.?!\n]{0,40}\b(?:review|audit)/i;

/** Replies often name the faults that they have just fixed, or ask the user for a review. Neither is work to come. */
function proposedKindIn(proposal: string): WorkKind | undefined {
	const closing = closingOf(proposal);
	const { kind } = classify(closing);
	return kind === "fault" || (kind === "review" && !OFFER_TO_REVIEW.test(closing)) ? undefined : kind;
}

export function rateLocally(prompt: string, conversation: Conversation): Omit<RatedPrompt, "ms"> {
	const rated = { ...classify(prompt), signal: signalIn(prompt, conversation), classifier: BUILT_IN };
	const onlySaysGoOn = rated.rating === "keep";
	const proposal = onlySaysGoOn ? findProposal(prompt, conversation) : undefined;
	if (!proposal) return rated;
	const proposedWork = partToRate(proposal);
	return { ...rated, approved: classify(proposedWork).rating, kind: proposedKindIn(proposedWork) ?? rated.kind };
}
