// Finding code in a project: the map, a symbol's definition and its impact. All three come from the index.
import type { Services } from "../state/services.ts";
import { withoutUnshownReads } from "./in-pi/unshown-reads.ts";

export type { Found, Match } from "./lookup/answer-lookup.ts";

// The work is imported on first use, so that pi's start-up does not pay for it.
export const searchModes = () => import("./in-pi/search-modes.ts");
export const storedIndexes = () => import("./in-pi/describe-index.ts");

export function registerFinding({ pi }: Services): void {
	pi.on("message_end", withoutUnshownReads);
}
