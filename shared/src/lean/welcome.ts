import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { tell } from "../ui/index.ts";

/** Points to the command on the first start after installing. A marker file records that this has been done. */
export function welcomeOnce(ctx: ExtensionContext, command: string): void {
	const folder = join(getAgentDir(), "pi-lean");
	try {
		mkdirSync(folder, { recursive: true });
		writeFileSync(join(folder, "introduced"), "", { flag: "wx" });
	} catch {
		// The marker is there already, or cannot be written, in which case the line would come at every start.
		return;
	}
	tell(ctx, `pi-lean is installed. Work as usual, and type /${command} to see what it saves.`);
}
