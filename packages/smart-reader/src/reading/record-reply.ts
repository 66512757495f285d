import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { noteWindow } from "@pi-lean/core/cost/model";
import { savings } from "@pi-lean/core/events";
import { eventsOfFile, type LoadedFile, showedFile, viewOf } from "@pi-lean/core/files";
import { conversationOf, recordViews } from "@pi-lean/core/session";
import type { Answer } from "../replies/call.ts";
import type { ToolOutput } from "../replies/reply.ts";
import { PACKAGE_NAME } from "../state/config.ts";
import type { Services } from "../state/services.ts";

/** The reply, with the `details` that record what it showed of the file. Other packages are told the saving. */
export async function recordReply(
	reply: ToolOutput,
	action: "skeleton" | "symbol" | "passive",
	{ identity: path, text, whole }: LoadedFile & { identity: string },
	{ services: { pi }, ctx }: { services: Services; ctx: ExtensionContext },
): Promise<Answer> {
	const view = viewOf(path, text, action === "symbol" ? "text" : "outline", reply, whole);
	// Only the first reply about a file takes the place of a full read. A later one saves nothing.
	const isRepeat =
		action !== "passive" && (await eventsOfFile(conversationOf(ctx.sessionManager), path, ctx.cwd)).some(showedFile);
	const tokens = { tokensBefore: isRepeat ? 0 : view.tokensBefore, tokensAfter: view.tokensAfter };
	const source = { package: PACKAGE_NAME, action };
	savings.emit(pi.events, { ...source, ...tokens, ...(isRepeat && { isRepeat }) });
	noteWindow(pi, ctx);
	const replaces = action === "passive" ? "read" : "likely read";
	return { text: reply.text, details: recordViews([{ ...view, source, replaces }]) };
}
