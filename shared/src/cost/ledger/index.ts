// Money: what pi recorded, what caused it, and what pi-lean saved. Nothing here needs pi at run time.
export { LONG_CACHE_MS, type MissReason } from "./cache-miss.ts";
export type { Charge } from "./charge.ts";
export { isToolPart, PARTS } from "./context-parts.ts";
export { type Booked, createLedger } from "./ledger.ts";
export type { CauseGroup } from "./request.ts";
export { addSaved, formatSaved, isNothing, SAVED_MEANS, type Saved, type SessionSaving, savedIn } from "./saved.ts";
