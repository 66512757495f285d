// What pi-smart-reader and pi-bulk-read store about the context window and compactions, so that the ledger can tell
// what plain pi would have done. "Carried" calls were compacted by pi-smart-reader, and their entries are still sent.

import * as z from "zod/mini";
import { fieldsOf, parsedAs } from "../text/index.ts";
import type { Call, Conversation } from "./conversation.ts";
import { entryType } from "./entry-type.ts";

const NotedWindow = z.object({
	version: z.literal(1),
	/** `compactsAt` is the size at which pi compacts, or else the window's. A compaction `keeps` that many tokens. */
	compactsAt: z.number(),
	keeps: z.number(),
	/** The prices of a request over each size, as multiples of the model's base prices. */
	tiers: z.array(z.object({ above: z.number(), input: z.number(), output: z.number() })),
});
export type NotedWindow = z.infer<typeof NotedWindow>;

/** Each entry applies to the requests that follow it. */
export const windowEntries = entryType("pi-lean/window", () => NotedWindow);

const CarriedCalls = z.object({
	smartReader: z.object({ version: z.literal(2), firstCall: z.number(), lastCall: z.number() }),
});

/** The `details` of pi-smart-reader's own compaction. The entries of these calls follow its summary in each request. */
export const ownCompactionDetails = (firstCall: number, lastCall: number) => ({
	smartReader: { version: 2, isRecord: true, firstCall, lastCall },
});

export const carriedRangeIn = (details: unknown) => parsedAs(CarriedCalls, details)?.smartReader;

export function latestCompactionDetails({ compactions, entries }: Conversation): unknown {
	const entry = entries[compactions.at(-1)?.position ?? -1];
	return entry?.type === "compaction" ? entry.details : undefined;
}

/** The calls whose entries follow the latest compaction's summary. In version 1 the summary itself held them. */
export function carriedCalls(conversation: Conversation): Call[] {
	const carried = carriedRangeIn(latestCompactionDetails(conversation));
	return carried ? conversation.calls.slice(carried.firstCall - 1, carried.lastCall) : [];
}

export const isOwnCompaction = (details: unknown): boolean => fieldsOf(fieldsOf(details).smartReader).isRecord === true;
