import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { savings } from "@pi-lean/core/events";
import { recordViews, viewOf } from "@pi-lean/core/files";
import type { Outline } from "@pi-lean/core/outline";
import { PACKAGE_NAME } from "./config.ts";
import type { Reply } from "./reply.ts";

/** The `details` that record what a reply showed of the file at `path`. Other packages are told the saving. */
export function recordReply(
	pi: ExtensionAPI,
	action: "skeleton" | "symbol" | "passive",
	path: string,
	{ text }: Outline,
	reply: Reply,
): object {
	const view = viewOf(path, text, action === "symbol" ? "text" : "outline", reply);
	const { tokensBefore, tokensAfter } = view;
	savings.emit(pi.events, { package: PACKAGE_NAME, action, tokensBefore, tokensAfter });
	return recordViews([view]);
}
