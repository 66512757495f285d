// The record of a batch of folds. It is a custom entry in the session, just after the batch's edits.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import * as v from "valibot";
import { parsedAs } from "../text/index.ts";

export const FOLD_ENTRY = "pi-smart-reader/fold";

const FoldRecord = v.object({
	version: v.literal(1),
	/** The entries whose results were replaced, with the estimated tokens that each one lost. */
	results: v.array(v.object({ id: v.string(), tokens: v.number() })),
	/** The estimated tokens that then missed the prompt cache. */
	resent: v.number(),
});
export type FoldRecord = v.InferOutput<typeof FoldRecord>;

export const foldIn = (entry: SessionEntry): FoldRecord | undefined =>
	entry.type === "custom" && entry.customType === FOLD_ENTRY ? parsedAs(FoldRecord, entry.data) : undefined;
