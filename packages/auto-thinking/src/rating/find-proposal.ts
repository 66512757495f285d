// Finds the "proposal": the reply that a prompt such as "yes" approves.
import type { Conversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { namesHardWork } from "./phrases/approval-signs.ts";
import { asksForNothing } from "./phrases/continuation.ts";

/**
 * The text of the reply that a `keep` prompt answers. There is none after a reply that was cut short or is still at
 * work, where "go on" means the task in hand, and none for thanks or a refusal, which ask for no work.
 */
export function findProposal(prompt: string, { replies }: Conversation): string | undefined {
	const last = replies.at(-1);
	if (last?.message.stopReason !== "stop" || last.calls.length > 0 || asksForNothing(prompt)) return undefined;
	return textOf(last.message.content ?? []).trim() || undefined;
}

/** An offer must stand within this many characters of the end of the reply. */
const OFFER_SEARCH_CHARS = 200;
/** As in "Want me to commit these?", and not "Shall I rewrite it to push jobs to a queue?" */
const OFFER_TO_COMMIT =
	/\b(?:(?<=\b(?:me|ready|ok|okay|good|ack) )to|shall i|should i) (?:go ahead and )?(?:stage|commit|push)\b(?:(?!\bor\b)[^.?!\n]|\.(?=\w)){0,120}\?(?=[*_]*$)/i;

/**
 * The part of a proposal that the built-in classifier rates. Usually that is the whole reply, since a closing question
 * such as "Shall I?" says little. An offer to commit is rated alone, because the report of finished work before the
 * offer would be mistaken for hard work to come.
 */
export function partToRate(proposal: string): string {
	const [offer] = OFFER_TO_COMMIT.exec(proposal.slice(-OFFER_SEARCH_CHARS)) ?? [];
	return offer && !namesHardWork(offer) ? offer : proposal;
}

/** A closing paragraph shorter than this, such as "Shall I?", does not say what is proposed. */
const MIN_CLOSING_CHARS = 40;
const MAX_CLOSING_CHARS = 400;

/** The end of a proposal, from which its kind of work is told. What comes before is mostly about work that is done. */
export function closingOf(proposal: string): string {
	const end = proposal.slice(-MAX_CLOSING_CHARS);
	return end.slice(Math.max(0, end.lastIndexOf("\n\n", end.length - MIN_CLOSING_CHARS))).trim();
}
