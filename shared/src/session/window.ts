// What pi-smart-reader leaves in a session so that the bill can tell when plain pi would have compacted.
import * as z from "zod/mini";
import { fieldsOf } from "../text/index.ts";
import { entryType } from "./entry-type.ts";

/** The size at which pi compacts from here on, or at which the window ends. It is noted once there is a fold. */
export const windows = entryType(
	"pi-smart-reader/window",
	z.lazy(() => z.object({ version: z.literal(1), compactsAt: z.number() })),
);

/** The `details` of a compaction whose summary is the record of the folds. */
export const RECORD_COMPACTION = { smartReader: { version: 1, isRecord: true } };

export const isRecordCompaction = (details: unknown): boolean =>
	fieldsOf(fieldsOf(details).smartReader).isRecord === true;
