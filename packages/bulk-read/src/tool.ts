import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { parsedIfJson } from "@pi-lean/core/text";
import { type Static, Type } from "typebox";
import * as z from "zod/mini";
import { renderCall, renderResult } from "./render.ts";
import { MIN_BUDGET, type Settings } from "./settings.ts";

const MODES = ["auto", "full", "outline"] as const;
export type Mode = (typeof MODES)[number];

// Every request carries this declaration, so each word in it costs.
const Parameters = Type.Object({
	paths: Type.Array(Type.String(), {
		description: "Files, globs, file:A-B, file:A-, or file#Name for a symbol, heading or key",
	}),
	mode: Type.Optional(Type.Unsafe<Mode>({ type: "string", enum: MODES })),
	max_chars: Type.Optional(Type.Integer({ description: "Budget for the whole call" })),
});
export type Request = Static<typeof Parameters>;

const PATHS = "paths must list at least one file, glob or range";
const BUDGET = `max_chars must be a whole number, ${MIN_BUDGET} or more`;
const Arguments = z.object({
	paths: z.pipe(
		z.transform(parsedIfJson),
		z.union([z.string(), z.array(z.string(PATHS)).check(z.minLength(1, PATHS))], PATHS),
	),
	mode: z.nullish(z.enum(MODES, 'mode must be "auto", "full" or "outline"')),
	max_chars: z.nullish(z.pipe(z.coerce.number(BUDGET), z.int(BUDGET).check(z.minimum(MIN_BUDGET, BUDGET)))),
});

/** pi's own validation error quotes every argument, which no budget would hold. One path needs no list. */
function prepareArguments(args: unknown): Request {
	const { data, error } = Arguments.safeParse(args);
	if (!data) throw new Error(`bulk_read: ${[...new Set(error.issues.map(({ message }) => message))].join("; ")}`);
	const { paths, mode, max_chars } = data;
	return { paths: [paths].flat(), ...(mode && { mode }), ...(max_chars && { max_chars }) };
}

export const bulkReadTool = (pi: ExtensionAPI, settings: Settings): ToolDefinition<typeof Parameters> => ({
	name: "bulk_read",
	label: "bulk_read",
	description:
		"Read many files, or one long one, in one call. Each line starts with its number and |, which are not part of the file. auto (default): the text of small files and ranges, outlines of the rest. full: text. outline: maps with line spans.",
	promptSnippet: "Read many files or line ranges in one call",
	promptGuidelines: ["Use one bulk_read in place of several reads."],
	annotations: { readOnlyHint: true, openWorldHint: false },
	parameters: Parameters,
	prepareArguments,
	// The work is imported when it is first needed, so that pi's start-up does not pay for it.
	execute: async (_id, request, signal, _onUpdate, ctx) =>
		(await import("./bulk-read.ts")).bulkRead(request, { pi, ctx, settings, signal }),
	renderCall,
	renderResult,
});
