// Money: what pi recorded, what caused it, and what pi-lean saved. Nothing here needs pi at run time.
export { MISS_REASONS, type Miss } from "./cache.ts";
export type { CauseGroup, Charge } from "./charge.ts";
export { isToolPart, PARTS } from "./context.ts";
export { createLedger, type Ledger, type LedgerEntry, type LedgerSnapshot } from "./ledger.ts";
export {
	addSaved,
	type BulkReadSaving,
	describeSaving,
	formatSaved,
	isTooSmallToShow,
	SAVED_MEANS,
	type Saved,
	type SessionSaving,
	savedIn,
} from "./saved.ts";
