// What pi-lean withheld from the model or gave back: views, recalls and refused writes. A "view" says which part of a
// file a tool result showed. The write guard, recall and the ledger read this data. Folds are in folds.ts.
import * as z from "zod/mini";
import { fieldsOf, parsedAs } from "../text/index.ts";
import { oldViewOrigin, recallInOldResult, wasOldViewAskedFor } from "./earlier-releases.ts";
import { entryType } from "./entry-type.ts";

/** The package and the feature that kept text from the model. The `savings` event uses the same names. */
const SavingSource = z.lazy(() => z.object({ package: z.string(), action: z.string() }));
export type SavingSource = z.infer<typeof SavingSource>;

const StoredView = z.lazy(() =>
	z.object({
		/** Absolute, with symlinks resolved. */
		path: z.string(),
		hash: z.string(),
		/** Identifies the file after a rename. Absent for a file on another machine. */
		inode: z.optional(z.string()),
		/** The length of the whole file. */
		lines: z.number(),
		shown: z.enum(["outline", "text"]),
		/** The lines whose text the view holds. An outline can hold some too. */
		ranges: z.array(z.tuple([z.number(), z.number()])),
		/** Estimates for one `read` of the file, and for this view. */
		tokensBefore: z.number(),
		tokensAfter: z.number(),
		/** The length of that one `read`. */
		charsBefore: z.optional(z.number()),
		/** False for an outline that the model did not ask for, such as one that impact mode adds to its answer. */
		isAskedFor: z.optional(z.boolean()),
		source: z.optional(SavingSource),
		/**
		 * What the model would have got without pi-lean. `read`: the whole file, since the model called `read`.
		 * `likely read`: the whole file, unless the model had read it before. `nothing`: no more than the view holds.
		 */
		replaces: z.optional(z.enum(["read", "likely read", "nothing"])),
	}),
);

/** What a tool's result showed of one file. */
export type FileView = z.infer<typeof StoredView> & { isAskedFor: boolean };
export type ViewWithOrigin = FileView & Required<Pick<FileView, "source" | "replaces">>;

/** What we store in a result's `details`, here called its record. Unknown fields and versions are ignored. */
const Details = z.lazy(() =>
	z.object({
		piLean: z.object({
			version: z.literal(1),
			views: z.array(StoredView),
			/** The result gives back text that this source had kept from the model. */
			recalls: z.optional(SavingSource),
		}),
	}),
);

export type ResultDetails = { views: ViewWithOrigin[]; recalls?: SavingSource };
export type ViewDetails = { piLean: ResultDetails & { version: 1 } };

export const recordViews = (views: ViewWithOrigin[]): ViewDetails => ({ piLean: { version: 1, views } });

export const recordRecall = (recalls: SavingSource): ViewDetails => ({ piLean: { version: 1, views: [], recalls } });

function storedIn(details: unknown): { views: FileView[]; recalls?: SavingSource } {
	// Most results have no record, and a failed parse is slow.
	const record = "piLean" in fieldsOf(details) ? parsedAs(Details, details)?.piLean : undefined;
	const views = record?.views.map((view) => ({ ...view, isAskedFor: view.isAskedFor ?? wasOldViewAskedFor(view) }));
	return { views: views ?? [], recalls: record?.recalls };
}

export const viewsIn = (details: unknown): FileView[] => storedIn(details).views;

/** The whole record of a tool's result, with what earlier releases did not store filled in. */
export function detailsOfResult({ toolName, details }: { toolName: string; details?: unknown }): ResultDetails {
	const { views, recalls = recallInOldResult(toolName) } = storedIn(details);
	const withOrigin = ({ source, replaces, ...view }: FileView): ViewWithOrigin => ({
		...view,
		...(source && replaces ? { source, replaces } : oldViewOrigin(toolName, view)),
	});
	return { views: views.map(withOrigin), recalls };
}

/** A call that the write guard refused. A blocked call has no `details`, so the refusal is an entry of its own. */
export const refusals = entryType("pi-lean/refusal", () =>
	z.object({
		version: z.literal(1),
		/** The number of the call on its branch. */
		call: z.number(),
		/** The hash of the text that the call would have replaced. */
		hash: z.optional(z.string()),
		/** The feature that had withheld that text from the model. */
		source: z.optional(SavingSource),
	}),
);
