// The footer's short form of the figure in the status.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { PACKAGE_NAME } from "../state/config.ts";
import type { Runtime } from "../state/runtime.ts";

async function footerText({ sessionManager }: ExtensionContext): Promise<string | undefined> {
	// A new session has no bill, so pi's start-up does not load the code for one.
	if (conversationOf(sessionManager).replies.length === 0) return undefined;
	const { formatSaved, isNothing, savedIn } = await import("@pi-lean/core/cost/ledger");
	const saved = savedIn(sessionManager);
	return isNothing(saved) ? undefined : `saved ${formatSaved(saved)}`;
}

export async function showSaved(ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	if (!ctx.hasUI) return;
	ctx.ui.setStatus(PACKAGE_NAME, runtime.settings(ctx).config.showSaved ? await footerText(ctx) : undefined);
}
