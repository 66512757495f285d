import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { noteWindow } from "@pi-lean/core/cost/model";
import { savings } from "@pi-lean/core/events";
import { eventsOfFile, isLook, type LoadedFile, recordViews, type ViewDetails, viewOf } from "@pi-lean/core/files";
import { conversationOf } from "@pi-lean/core/session";
import type { Reply } from "../replies/reply.ts";
import { PACKAGE_NAME } from "../state/config.ts";

/** Returns the `details` that record what a reply showed of a file, and tells other packages the saving. */
export async function recordReply(
	{ pi, ctx }: { pi: ExtensionAPI; ctx: ExtensionContext },
	action: "skeleton" | "symbol" | "passive",
	{ identity: path, text, whole }: { identity: string } & Pick<LoadedFile, "text" | "whole">,
	reply: Reply,
): Promise<ViewDetails> {
	const view = viewOf(path, text, action === "symbol" ? "text" : "outline", reply, whole);
	// Only the first look at a file replaces a full read. A later look saves nothing.
	const isRepeat =
		action !== "passive" && (await eventsOfFile(conversationOf(ctx.sessionManager), path, ctx.cwd)).some(isLook);
	const tokensBefore = isRepeat ? 0 : view.tokensBefore;
	const tokensAfter = view.tokensAfter;
	const source = { package: PACKAGE_NAME, action };
	savings.emit(pi.events, { ...source, tokensBefore, tokensAfter, ...(isRepeat && { isRepeat }) });
	noteWindow(pi, ctx);
	return recordViews([{ ...view, source, replaces: action === "passive" ? "read" : "likely read" }]);
}
