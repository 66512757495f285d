// Keeps the conversation's saving in pi's footer.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { showInFooter } from "@pi-lean/core/lean";
import { conversationOf } from "@pi-lean/core/session";
import type { Feature } from "@pi-lean/core/ui";
import type { Services } from "../state/services.ts";

const FOOTER: Feature = { name: "the footer", ifItFails: "The saving is not shown there." };

async function footerText({ sessionManager }: ExtensionContext): Promise<string | undefined> {
	// A new session has no bill, so pi's start-up does not load the code for one.
	if (conversationOf(sessionManager).replies.length === 0) return undefined;
	const { describeSaving, isTooSmallToShow, savedIn } = await import("@pi-lean/core/cost/ledger");
	const saved = savedIn(sessionManager);
	return isTooSmallToShow(saved) ? undefined : describeSaving(saved);
}

export function showSavedInFooter({ pi, settings, failures }: Services): void {
	const update = (_event: unknown, ctx: ExtensionContext) =>
		failures.passively(FOOTER, ctx, async () => {
			if (ctx.hasUI) showInFooter(pi, ctx, "saved", settings(ctx).config.showSaved ? await footerText(ctx) : undefined);
		});
	pi.on("session_start", update);
	// Not at `turn_end`, where any handler stops pi's cache warming.
	pi.on("turn_start", update);
	pi.on("agent_end", update);
	pi.on("session_compact", update);
}
