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
	 * A reload that is waiting. `view` settles when the open view closes, since reloading earlier would lose its marks.
	 * Changes saved in the meantime share the one reload, and add to its `notices`.
	 */
	pendingReload: { view?: Promise<unknown>; notices: string[] };
}
