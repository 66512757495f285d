import { type ExtensionAPI, truncateHead } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/budget";
import { reportSaving } from "@pi-lean/core/events";
import { recordViews } from "@pi-lean/core/files";
import type { Outline } from "@pi-lean/core/outline";
import { hashText } from "@pi-lean/core/text";
import { PACKAGE_NAME } from "./config.ts";
import type { Reply } from "./reply.ts";

/** The `details` that record what a reply showed of the file at `path`. Other packages are told the saving. */
export function recordReply(
	pi: ExtensionAPI,
	action: "skeleton" | "symbol" | "passive",
	path: string,
	{ text, lines }: Outline,
	reply: Reply,
): object {
	// Measured against what one `read` returns, which for a very long file is less than all of it.
	const tokens = { tokensBefore: estimateTokens(truncateHead(text).content), tokensAfter: estimateTokens(reply.text) };
	reportSaving(pi.events, { package: PACKAGE_NAME, action, ...tokens });
	const shown = action === "symbol" ? "text" : "outline";
	return recordViews([{ path, hash: hashText(text), lines, shown, ranges: reply.ranges, ...tokens }]);
}
