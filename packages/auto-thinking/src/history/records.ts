// The lines of the history: one for each request that was made while the extension chose the level, and one for each
// time that the user overruled it.
import * as z from "zod/mini";
import { LEVELS } from "../levels.ts";
import { dataFolder } from "../runtime/runtime.ts";

export const HISTORY_DAYS = 30;

export const historyFolder = (): string => dataFolder("history");

export const HistoryRecord = z.lazy(() =>
	z.discriminatedUnion("event", [
		z.object({
			version: z.literal(1),
			event: z.literal("request"),
			/** The same for all requests from one prompt up to the next. */
			run: z.string(),
			/** The level at which the run started. */
			runLevel: z.enum(LEVELS),
			level: z.enum(LEVELS),
			/** The level that pi's settings would have given this model. */
			defaultLevel: z.enum(LEVELS),
			dollars: z.number(),
			outputTokens: z.number(),
		}),
		z.object({ version: z.literal(1), event: z.literal("overruled") }),
	]),
);
export type HistoryRecord = z.infer<typeof HistoryRecord>;
