// What the readers leave in a session, so that the bill can tell what plain pi would have done.
import * as z from "zod/mini";
import { fieldsOf, lazily, type Parsed } from "../text/index.ts";
import { entryType } from "./entry-type.ts";

const NotedWindow = lazily(() =>
	z.object({
		version: z.literal(1),
		/** The size at which pi compacts, or at which the window ends, and how much of the latest history it keeps then. */
		compactsAt: z.number(),
		keeps: z.number(),
		/** The prices of a request over each size, as multiples of the model's base prices. */
		tiers: z.array(z.object({ above: z.number(), input: z.number(), output: z.number() })),
	}),
);
export type NotedWindow = Parsed<typeof NotedWindow>;

/** It holds from there on. */
export const windows = entryType("pi-lean/window", NotedWindow);

/** The `details` of a compaction whose summary is the record of the folds. */
export const RECORD_COMPACTION = { smartReader: { version: 1, isRecord: true } };

export const isRecordCompaction = (details: unknown): boolean =>
	fieldsOf(fieldsOf(details).smartReader).isRecord === true;
