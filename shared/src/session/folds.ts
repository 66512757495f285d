// The record of a batch of folds. It is a custom entry in the session, just after the batch's edits.
import * as z from "zod/mini";
import { entryType } from "./entry-type.ts";

const ReadFold = z.lazy(() =>
	z.object({
		version: z.literal(1),
		/** The entries whose results were replaced, with the estimated tokens that each one lost. */
		results: z.array(z.object({ id: z.string(), tokens: z.number() })),
		/** The estimated tokens that then missed the prompt cache. */
		resent: z.number(),
	}),
);
export type ReadFold = z.infer<typeof ReadFold>;

export const readFolds = entryType("pi-smart-reader/fold", ReadFold);
