import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { hasErrorCode } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { dataFolder } from "./runtime.ts";

/** Tells a new user that the level is now set for them. A marker file records that the notice has been shown. */
export function showFirstUseNotice(ctx: ExtensionContext): void {
	const marker = dataFolder("introduced");
	try {
		mkdirSync(dataFolder(), { recursive: true });
		writeFileSync(marker, "", { flag: "wx" });
	} catch (error) {
		// `mkdirSync` throws EEXIST too, if a file is in the folder's place.
		if (hasErrorCode(error, "EEXIST") && existsSync(marker)) return;
	}
	tell(
		ctx,
		"auto-thinking now sets the thinking level for each prompt. Changing it yourself, or /auto-thinking off, stops that.",
	);
}
