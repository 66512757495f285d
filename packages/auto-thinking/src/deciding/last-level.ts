import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf, isVirtual } from "@pi-lean/core/session";
import type { Level } from "../levels.ts";

/** The level that the last reply was asked for at, if there is a reply. A switch of model may have reset pi's since. */
export function levelOfLastReply(pi: ExtensionAPI, ctx: ExtensionContext): Level | undefined {
	const last = conversationOf(ctx.sessionManager).replies.at(-1)?.message;
	// A virtual model's replies have the level that its router chose, and older sessions have none.
	return last && ((!isVirtual(ctx.model) && last.thinkingLevel) || pi.getThinkingLevel());
}
