import { checkedAs, parsedIfJson, wholeNumber } from "@pi-lean/core/text";
import { type Static, Type } from "typebox";
import * as v from "valibot";

const MODES = ["skeleton", "symbol", "impact"] as const;

// Every request carries this declaration, so each word in it costs.
export const Parameters = Type.Object({
	path: Type.String(),
	options: Type.Object({
		mode: Type.Unsafe<(typeof MODES)[number]>({ type: "string", enum: MODES }),
		symbol: Type.Optional(Type.String({ description: "name or Class.method; several separated by commas" })),
		page: Type.Optional(Type.Integer({ minimum: 1 })),
	}),
});
export type Request = Static<typeof Parameters>;

const NAMES = "symbol must be a name or a list of names";
const PAGE = "page must be a whole number, 1 or more";
const Names = v.nullish(v.union([v.string(), v.array(v.string(NAMES))], NAMES));
const OPTIONS = {
	mode: v.nullish(v.picklist(MODES, 'mode must be "skeleton", "symbol" or "impact"')),
	symbol: Names,
	symbols: Names,
	page: v.nullish(v.pipe(v.unknown(), v.toNumber(PAGE), wholeNumber(PAGE, 1))),
};
const OBJECT = "options must be an object";
const Options = v.pipe(
	v.unknown(),
	v.transform(parsedIfJson),
	v.check((options) => !Array.isArray(options), OBJECT),
	v.object(OPTIONS, OBJECT),
);
const PATH = "path must name a file";
const Arguments = v.object(
	{ ...OPTIONS, path: v.pipe(v.string(PATH), v.minLength(1, PATH)), options: v.nullish(Options) },
	PATH,
);

/** Takes the options flat as well, a list for several names, and no mode when it is plain which is meant. */
export function prepareArguments(args: unknown): Request {
	const data = checkedAs(Arguments, args, "smart_read");
	const symbol = [data.options?.symbol ?? data.options?.symbols ?? data.symbol ?? data.symbols ?? []]
		.flat()
		.join(", ")
		.trim();
	const page = data.options?.page ?? data.page;
	const mode = data.options?.mode ?? data.mode ?? (symbol ? "symbol" : "skeleton");
	return { path: data.path, options: { mode, ...(symbol && { symbol }), ...(page && { page }) } };
}
