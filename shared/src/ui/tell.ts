import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { terminalText } from "./terminal-text.ts";

/** Says something to the user and not to the model. Print and JSON modes have no UI, and their stdout is data. */
export function tell(
	ctx: Pick<ExtensionContext, "hasUI" | "ui">,
	message: string,
	level: "info" | "warning" | "error" = "info",
): void {
	if (ctx.hasUI) ctx.ui.notify(terminalText(message), level);
	else process.stderr.write(`${terminalText(message)}\n`);
}
