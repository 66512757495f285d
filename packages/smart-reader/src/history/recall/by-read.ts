import type { ExtensionAPI, ExtensionContext, ToolResultEventResult } from "@earendil-works/pi-coding-agent";
import { conversationOf, FOLDING, recordRecall } from "@pi-lean/core/session";
import { messageOf } from "@pi-lean/core/text";
import { recallById } from "./recall-by-id.ts";
import { recallToolOf } from "./route.ts";

/** Replaces the error that `read` gave for a path such as `smart_recall:7`, if this conversation recalls that way. */
export async function recallByRead(
	{ id, page }: { id: string; page: number },
	pi: ExtensionAPI,
	ctx: ExtensionContext,
): Promise<ToolResultEventResult | undefined> {
	if (recallToolOf(conversationOf(ctx.sessionManager)) !== "read") return undefined;
	try {
		return { content: await recallById(id, page, pi, ctx), details: recordRecall(FOLDING), isError: false };
	} catch (error) {
		return { content: [{ type: "text", text: messageOf(error) }] };
	}
}
