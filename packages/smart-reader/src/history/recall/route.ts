// How the model gets folded calls back: with `smart_recall`, or with `read` in a sub-agent that lacks it. A sub-agent's
// definition lists its tools, and we cannot add to that list, which belongs to the user or to another package.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Conversation, conversationOf, entryType, RECALL_TOOL } from "@pi-lean/core/session";
import { formatCall } from "@pi-lean/core/text";
import * as z from "zod/mini";

/** pi-subagents opens each child's own system prompt with this tag. */
const SUB_AGENT_TAG = /^<active_agent name="/m;

/** From this entry on, the conversation recalls with `read`. */
const recallByRead = entryType("pi-smart-reader/recall-by-read", () => z.object({ version: z.literal(1) }));

export const recallToolOf = (conversation: Conversation): string =>
	conversation.stored.has(recallByRead.name) ? "read" : RECALL_TOOL;

/** Whether the model has a tool to get folded calls back. */
export const canRecall = (pi: ExtensionAPI, conversation: Conversation): boolean =>
	pi.getActiveTools().includes(recallToolOf(conversation));

export function requireRecall(pi: ExtensionAPI, conversation: Conversation): void {
	if (!canRecall(pi, conversation))
		throw new Error(`${RECALL_TOOL} is not active, so the model could not get back what is folded`);
}

/** The call that recalls `id`, such as "7" or "1-40". */
export function recallCall(conversation: Conversation, id: string, page?: number) {
	const name = recallToolOf(conversation);
	const path = `${RECALL_TOOL}:${id}${page ? `/${page}` : ""}`;
	const args: Record<string, string | number> = name === "read" ? { path } : { id, ...(page && { page }) };
	return { name, arguments: args };
}

export function formatRecall(conversation: Conversation, id: string, page?: number): string {
	const call = recallCall(conversation, id, page);
	return formatCall(call.name, call.arguments);
}

/** Runs before each request. Switches a sub-agent that has no recall tool to `read`. */
export function chooseRecallTool(pi: ExtensionAPI, ctx: ExtensionContext): void {
	if (canRecall(pi, conversationOf(ctx.sessionManager)) || !pi.getActiveTools().includes("read")) return;
	if (SUB_AGENT_TAG.test(ctx.getSystemPrompt())) recallByRead.append(pi, { version: 1 });
}
