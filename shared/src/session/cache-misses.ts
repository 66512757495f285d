// What pi-xray saw change in a request that missed the prompt cache. The entry stands just before that request's reply,
// and holds none of the conversation's text.
import * as z from "zod/mini";
import { entryType } from "./entry-type.ts";

const MissRecord = z.lazy(() =>
	z.object({
		version: z.literal(1),
		/**
		 * The first part of the request that differed from the last request. `load` is a tool that the model loaded on
		 * demand. `nothing` means that no change explains the miss.
		 */
		changed: z.enum(["tools", "load", "prompt", "messages", "setting", "nothing"]),
		/** The name of the tool, of the prompt's section or of the setting. */
		name: z.optional(z.string()),
		/** The extension that made the change, where that is known. */
		owner: z.optional(z.string()),
		/** The model's listed price for a cached token, as a share of its price for input. */
		cachedShare: z.optional(z.number().check(z.minimum(0), z.maximum(1))),
	}),
);
export type MissRecord = z.infer<typeof MissRecord>;

export const missRecords = entryType("pi-xray/cache-miss", () => MissRecord);
