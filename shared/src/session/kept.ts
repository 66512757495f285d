// What a result showed of which file. It is kept in the result's `details`, and so in pi's session files.

import * as z from "zod/mini";
import { lazily, type Parsed, parsedAs } from "../text/index.ts";
import { wasOldViewAskedFor } from "./earlier-releases.ts";

const FileView = lazily(() =>
	z.object({
		/** Absolute, with symlinks resolved. */
		path: z.string(),
		hash: z.string(),
		/** Tells the file under another name. Absent for one that is not on this machine. */
		inode: z.optional(z.string()),
		lines: z.number(),
		shown: z.enum(["outline", "text"]),
		/** The lines whose text it holds. An outline can hold some too. */
		ranges: z.array(z.tuple([z.number(), z.number()])),
		/** Estimates: one `read` of the file, and this view of it. */
		tokensBefore: z.number(),
		tokensAfter: z.number(),
		/** The length of that one `read`. */
		charsBefore: z.optional(z.number()),
		/** False for an outline that came with the answer to another question, and so stands for no read. */
		isAskedFor: z.optional(z.boolean()),
	}),
);
export type FileView = Parsed<typeof FileView> & { isAskedFor: boolean };

const Details = lazily(() => z.object({ piLean: z.object({ version: z.literal(1), views: z.array(FileView()) }) }));

export type ViewDetails = Parsed<typeof Details>;

export const recordViews = (views: FileView[]): ViewDetails => ({ piLean: { version: 1, views } });

/** Packages of different ages run together, so extra fields are accepted and unknown versions skipped. */
export const viewsIn = (details: unknown): FileView[] =>
	(parsedAs(Details, details)?.piLean.views ?? []).map((view) => ({
		...view,
		isAskedFor: view.isAskedFor ?? wasOldViewAskedFor(view),
	}));
