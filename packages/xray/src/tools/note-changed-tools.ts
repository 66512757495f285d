import type { Watch } from "@pi-lean/core/inventory";

/** As after a reload, the last request no longer tells what the next one holds. */
export function noteChangedTools(watch: Watch): void {
	Object.assign(watch, { wasReloaded: true, hasRun: false, hasReply: false });
}
