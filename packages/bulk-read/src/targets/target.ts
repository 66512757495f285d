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
		/** Something to say about the path, in place of showing it. */
		problem: z.optional(z.string()),
	}),
);
export type Target = z.infer<typeof Target>;

const RANGE = /^(.+):(\d{1,15})(?:\+(\d{1,15}))?(-(\d{1,15})?)?$/s;

/** `file:A-B`, `file:A-` or `file:A`, where follow-ups may write `A+skip` for `A`. */
export function splitRange(address: string): Target | undefined {
	const [, path, first, skip, dash, last] = RANGE.exec(address) ?? [];
	if (path === undefined) return undefined;
	const range: Range = { first: Math.max(1, Number(first)) };
	if (last !== undefined || !dash) range.last = Number(last ?? range.first);
	if (skip !== undefined) range.skip = Number(skip);
	return { path, range };
}

/** The target as a call writes it. A problem has no address. */
export function addressOf({ path, range, name, problem }: Target): string | undefined {
	if (problem !== undefined) return undefined;
	if (!range) return name === undefined ? path : `${path}#${name}`;
	return `${path}:${range.first}${range.skip ? `+${range.skip}` : ""}-${range.last ?? ""}`;
}
