import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf, isVirtual } from "@pi-lean/core/session";
import type { Level } from "../levels.ts";

/** The level of the last reply, if there is one. pi's current level may differ, since a switch of model resets it. */
export function levelOfLastReply(pi: ExtensionAPI, ctx: ExtensionContext): Level | undefined {
	const last = conversationOf(ctx.sessionManager).replies.at(-1)?.message;
	// A virtual model's replies have the level that its router chose, and replies in older sessions have no level.
	return last && ((!isVirtual(ctx.model) && last.thinkingLevel) || pi.getThinkingLevel());
}
