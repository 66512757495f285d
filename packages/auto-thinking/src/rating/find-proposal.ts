// What a prompt such as "yes" approves.
import { type Conversation, hasFailed } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { isOnlyThanks } from "../classifier/continuation.ts";

/**
 * The text of the reply that a `keep` prompt answers. There is none after a reply that was cut short or is still at
 * work, where "go on" means the task in hand, and none for thanks, which ask for no work.
 */
export function findProposal(prompt: string, { replies }: Conversation): string | undefined {
	const last = replies.at(-1);
	if (!last || last.calls.length > 0 || hasFailed(last.message) || isOnlyThanks(prompt)) return undefined;
	return textOf(last.message.content ?? []).trim() || undefined;
}
