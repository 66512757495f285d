// The record of a batch of folds. It is a custom entry in the session, just after the batch's edits.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";

export const FOLD_ENTRY = "pi-smart-reader/fold";

const FoldRecord = z.lazy(() =>
	z.object({
		version: z.literal(1),
		/** The entries whose results were replaced, with the estimated tokens that each one lost. */
		results: z.array(z.object({ id: z.string(), tokens: z.number() })),
		/** The estimated tokens that then missed the prompt cache. */
		resent: z.number(),
	}),
);
export type FoldRecord = z.infer<typeof FoldRecord>;

export const foldIn = (entry: SessionEntry): FoldRecord | undefined =>
	entry.type === "custom" && entry.customType === FOLD_ENTRY ? parsedAs(FoldRecord, entry.data) : undefined;
