import type { Watch } from "@pi-lean/core/inventory";

/** Tells the inventory that the active tools have changed, so that it predicts the next request, as after a reload. */
export function noteChangedTools(watch: Watch): void {
	Object.assign(watch, { wasReloaded: true, hasRun: false, hasReply: false });
}
