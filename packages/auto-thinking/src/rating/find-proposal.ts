// What a prompt such as "yes" approves.
import type { Conversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { asksForNothing } from "./phrases/continuation.ts";
import { namesHardWork } from "./phrases/word-groups.ts";

/**
 * The text of the reply that a `keep` prompt answers. There is none after a reply that was cut short or is still at
 * work, where "go on" means the task in hand, and none for thanks or a refusal, which ask for no work.
 */
export function findProposal(prompt: string, { replies }: Conversation): string | undefined {
	const last = replies.at(-1);
	if (last?.message.stopReason !== "stop" || last.calls.length > 0 || asksForNothing(prompt)) return undefined;
	return textOf(last.message.content ?? []).trim() || undefined;
}

/** As in "Want me to commit these?", and not "Shall I rewrite it to push jobs to a queue?" */
const OFFER_TO_WRAP_UP =
	/\b(?:(?<=\b(?:me|ready|ok|okay|good|ack) )to|shall i|should i) (?:go ahead and )?(?:stage|commit|push)\b(?:(?!\bor\b)[^.?!\n]|\.(?=\w)){0,120}\?(?=[*_]*$)/i;

/**
 * What the built-in classifier rates of a proposal. That is all of it, since a closing question such as "Shall I?"
 * says little. But before an offer to commit stands a report of finished work, which would look hard.
 */
export function partToRate(proposal: string): string {
	const [offer] = OFFER_TO_WRAP_UP.exec(proposal.slice(-200)) ?? [];
	return offer && !namesHardWork(offer) ? offer : proposal;
}
