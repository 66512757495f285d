// What a result keeps in its `details`, and so in pi's session files, beside the core's view record.
import { parsedAs } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { Target } from "../targets/target.ts";

const Details = z.lazy(() =>
	z.object({
		bulkRead: z.object({
			version: z.literal(1),
			/** One line for each part of the result, for the TUI. */
			shown: z.array(z.object({ path: z.string(), how: z.string(), failed: z.optional(z.boolean()) })),
			notShown: z.number(),
			/** The lists that its follow-up calls refer to, by id. */
			lists: z.record(z.string(), z.array(Target)),
		}),
	}),
);
export type BulkReadDetails = z.infer<typeof Details>["bulkRead"];

export const bulkReadDetailsIn = (details: unknown): BulkReadDetails | undefined =>
	parsedAs(Details, details)?.bulkRead;
