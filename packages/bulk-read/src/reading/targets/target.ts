// A target is one thing to show: a file, a range of it or a name in it.
import * as z from "zod/mini";

const Range = z.lazy(() =>
	z.object({
		first: z.number(),
		/** Absent for "to the end". */
		last: z.optional(z.number()),
		/** What to pass over at the start: characters of the first line's text, or entries of an outline. */
		skip: z.optional(z.number()),
	}),
);
export type Range = z.infer<typeof Range>;

export const Target = z.lazy(() =>
	z.object({
		path: z.string(),
		range: z.optional(Range),
		name: z.optional(z.string()),
		/** Why the path cannot be shown. The result prints this in place of the file. */
		problem: z.optional(z.string()),
	}),
);
export type Target = z.infer<typeof Target>;

const RANGE = /^(\d{1,15})(?:\+(\d{1,15}))?(-(\d{1,15})?)?$/;

/** Parses `10-20`, `10-` (to the end) or `10`. A follow-up may write `10+500-20`, where 500 is the `skip`. */
function parseRange(text: string): Range | undefined {
	const [, first, skip, dash, last] = RANGE.exec(text) ?? [];
	if (first === undefined) return undefined;
	const range: Range = { first: Math.max(1, Number(first)) };
	if (last !== undefined || !dash) range.last = Number(last ?? range.first);
	if (skip !== undefined) range.skip = Number(skip);
	return range;
}

/** A path with one range after a colon, or several separated by commas: `a.ts:29,34-40`. */
export function splitRanges(address: string): { path: string; ranges: Range[] } | undefined {
	const colon = address.lastIndexOf(":");
	const written = address.slice(colon + 1).split(/, */);
	const ranges = written.flatMap((text) => parseRange(text) ?? []);
	return colon > 0 && ranges.length === written.length ? { path: address.slice(0, colon), ranges } : undefined;
}

/** The target as a call writes it. A problem has no address. */
export function addressOf({ path, range, name, problem }: Target): string | undefined {
	if (problem !== undefined) return undefined;
	if (!range) return name === undefined ? path : `${path}#${name}`;
	return `${path}:${range.first}${range.skip ? `+${range.skip}` : ""}-${range.last ?? ""}`;
}
