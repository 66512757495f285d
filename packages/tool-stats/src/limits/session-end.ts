import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

/** A program that embeds pi can dispose of a session without a shutdown event. Any use of its context then throws. */
export function hasEnded(ctx: ExtensionContext): boolean {
	try {
		ctx.isIdle();
		return false;
	} catch {
		return true;
	}
}
