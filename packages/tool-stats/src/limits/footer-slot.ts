import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

/** Returns a function that sets one text of pi's footer. It skips a repeat, which an RPC client would get as an event. */
export function footerSlot(ctx: ExtensionContext, key: string): (text: string | undefined) => void {
	// An RPC client may still show the previous session's text, so the first call always goes through.
	let shown: string | undefined | null = null;
	return (text) => {
		if (ctx.hasUI && text !== shown) ctx.ui.setStatus(key, text);
		shown = text;
	};
}
