import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf, isVirtual } from "@pi-lean/core/session";
import type { Level } from "../levels.ts";

/** A virtual model's replies have the level that its router chose, and replies in older sessions have no level. */
export const levelOfReply = (reply: AssistantMessage, pi: ExtensionAPI, ctx: ExtensionContext): Level =>
	(!isVirtual(ctx.model) && reply.thinkingLevel) || pi.getThinkingLevel();

/** The level of the last reply, if there is one. pi's current level may differ, since a switch of model resets it. */
export function levelOfLastReply(pi: ExtensionAPI, ctx: ExtensionContext): Level | undefined {
	const last = conversationOf(ctx.sessionManager).replies.at(-1)?.message;
	return last && levelOfReply(last, pi, ctx);
}
