import { checkedAs, parsedIfJson, wholeNumberArgument } from "@pi-lean/core/text";
import { type Static, Type } from "typebox";
import * as z from "zod/mini";
import { MIN_BUDGET } from "../settings.ts";

const MODES = ["auto", "full", "outline"] as const;
export type Mode = (typeof MODES)[number];

// This declaration is sent to the model with every request, so its wording is kept short.
export const parametersFor = (defaultBudget: number) =>
	Type.Object({
		paths: Type.Array(Type.String(), {
			description: "Files, globs, !glob to leave out, file:A-B,C,D-, or file#Name for a symbol, heading or key",
		}),
		mode: Type.Optional(Type.Unsafe<Mode>({ type: "string", enum: MODES })),
		max_chars: Type.Optional(
			Type.Integer({ description: `For the whole call. Default ${defaultBudget}; raise it if a result is cut` }),
		),
		number_all: Type.Optional(Type.Boolean({ description: "Number every line" })),
	});
export type Parameters = ReturnType<typeof parametersFor>;
export type Request = Static<Parameters>;

const PATHS = "paths must list at least one file, glob or range";
const BUDGET = `max_chars must be a whole number, ${MIN_BUDGET} or more`;

const Paths = z.lazy(() => z.union([z.string(), z.array(z.string(PATHS)).check(z.minLength(1, PATHS))], PATHS));

const Arguments = z.lazy(() =>
	z.object(
		{
			paths: z.pipe(z.transform(parsedIfJson), Paths),
			mode: z.nullish(z.enum(MODES, 'mode must be "auto", "full" or "outline"')),
			max_chars: z.nullish(wholeNumberArgument(BUDGET, MIN_BUDGET)),
			number_all: z.nullish(z.union([z.boolean(), z.stringbool()], "number_all must be true or false")),
		},
		PATHS,
	),
);

/**
 * Checks the arguments before pi does, because pi's own error quotes all of them and could exceed any budget. It also
 * accepts a single path without a list.
 */
export function prepareArguments(args: unknown): Request {
	const { paths, mode, max_chars, number_all } = checkedAs(Arguments, args, "bulk_read");
	return {
		paths: [paths].flat(),
		...(mode && { mode }),
		...(max_chars && { max_chars }),
		...(number_all && { number_all }),
	};
}
