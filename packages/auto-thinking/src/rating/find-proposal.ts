// What a prompt such as "yes" approves.
import type { Conversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { isOnlyThanks } from "../classifier/continuation.ts";

/**
 * The text of the reply that a `keep` prompt answers. There is none after a reply that was cut short or is still at
 * work, where "go on" means the task in hand, and none for thanks, which ask for no work.
 */
export function findProposal(prompt: string, { replies }: Conversation): string | undefined {
	const last = replies.at(-1);
	if (last?.message.stopReason !== "stop" || last.calls.length > 0 || isOnlyThanks(prompt)) return undefined;
	return textOf(last.message.content ?? []).trim() || undefined;
}

/** As in "Want me to commit these?" */
const OFFER_TO_WRAP_UP =
	/\b(?:to|shall i|should i) (?:go ahead and )?(?:stage|commit|push)\b(?:(?!\bor\b)[^.?!\n]){0,120}\?$/i;

/**
 * What the built-in classifier rates of a proposal. That is all of it, since a closing question such as "Shall I?"
 * says little. But before an offer to commit stands a report of finished work, which would look hard.
 */
export const partToRate = (proposal: string): string => OFFER_TO_WRAP_UP.exec(proposal.slice(-200))?.[0] ?? proposal;
