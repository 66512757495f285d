// What a result keeps in its `details`, and so in pi's session files, beside the core's view record.
import { parsedAs } from "@pi-lean/core/text";
import * as v from "valibot";
import { Target } from "../targets/target.ts";

const Details = v.object({
	bulkRead: v.object({
		version: v.literal(1),
		/** One line for each part of the result, for the TUI. */
		shown: v.array(v.object({ path: v.string(), how: v.string(), failed: v.optional(v.boolean()) })),
		notShown: v.number(),
		/** The lists that its follow-up calls refer to, by id. */
		lists: v.record(v.string(), v.array(Target)),
	}),
});
export type BulkReadDetails = v.InferOutput<typeof Details>["bulkRead"];

export const bulkReadDetailsIn = (details: unknown): BulkReadDetails | undefined =>
	parsedAs(Details, details)?.bulkRead;
