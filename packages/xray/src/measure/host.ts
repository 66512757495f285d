import type { Host } from "@pi-lean/core/inventory";
import type { Consent } from "@pi-lean/core/settings";
import type { DetailsOfMisses } from "../cache/index.ts";
import type { OnDemand } from "../on-demand/index.ts";
import type { ToolSwitcher } from "../tools/keep-tools-off.ts";

/** What `/xray` needs in order to look at the running pi, and to switch its tools. */
export interface XrayHost extends Host {
	tools: ToolSwitcher;
	onDemand: OnDemand;
	misses: DetailsOfMisses;
	consent: Pick<Consent<unknown>, "runCommand">;
	/**
	 * The reload that xray is waiting to make. It waits for an open view, whose marks it would lose. Changes that are
	 * saved in the meantime share that one reload, and add their notices to it.
	 */
	pendingReload: { view?: Promise<unknown>; notices: string[] };
}
