import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { noteWindow } from "@pi-lean/core/cost/model";
import { savings } from "@pi-lean/core/events";
import { eventsOfFile, isLook, type LoadedFile, recordViews, type ViewDetails, viewOf } from "@pi-lean/core/files";
import { conversationOf } from "@pi-lean/core/session";
import type { Reply } from "../replies/reply.ts";
import { PACKAGE_NAME } from "../state/config.ts";

/** The `details` that record what a reply showed of the file at the path `identity`. Other packages are told the saving. */
export async function recordReply(
	{ pi, ctx }: { pi: ExtensionAPI; ctx: ExtensionContext },
	action: "skeleton" | "symbol" | "passive",
	{ identity: path, text, whole }: { identity: string } & Pick<LoadedFile, "text" | "whole">,
	reply: Reply,
): Promise<ViewDetails> {
	const view = viewOf(path, text, action === "symbol" ? "text" : "outline", reply, whole);
	// Only the first look at a file stands for a full read. What follows it is a cost.
	const isRepeat =
		action !== "passive" && (await eventsOfFile(conversationOf(ctx.sessionManager), path, ctx.cwd)).some(isLook);
	const [tokensBefore, tokensAfter] = [isRepeat ? 0 : view.tokensBefore, view.tokensAfter];
	const source = { package: PACKAGE_NAME, action };
	savings.emit(pi.events, { ...source, tokensBefore, tokensAfter, ...(isRepeat && { isRepeat }) });
	noteWindow(pi, ctx);
	return recordViews([{ ...view, source, replaces: action === "passive" ? "read" : "likely read" }]);
}
