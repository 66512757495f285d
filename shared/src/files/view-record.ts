// What a result showed of which file. It is kept in the result's `details`, and so in pi's session files.
import * as v from "valibot";
import { parsedAs } from "../text/index.ts";

const FileView = v.object({
	/** Absolute, with symlinks resolved. */
	path: v.string(),
	hash: v.string(),
	lines: v.number(),
	shown: v.picklist(["outline", "text"]),
	/** The lines whose text it holds. An outline can hold some too. */
	ranges: v.array(v.strictTuple([v.number(), v.number()])),
	/** Estimates: one `read` of the file, and this view of it. */
	tokensBefore: v.number(),
	tokensAfter: v.number(),
});
export type FileView = v.InferOutput<typeof FileView>;

const Details = v.object({ piLean: v.object({ version: v.literal(1), views: v.array(FileView) }) });

export const recordViews = (views: FileView[]): v.InferOutput<typeof Details> => ({ piLean: { version: 1, views } });

/** Packages of different ages run together, so extra fields are accepted and unknown versions skipped. */
export const viewsIn = (details: unknown): FileView[] => parsedAs(Details, details)?.piLean.views ?? [];
