import { checkedAs, parsedIfJson, wholeNumberArgument } from "@pi-lean/core/text";
import { type Static, Type } from "typebox";
import * as z from "zod/mini";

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
const PATH = "path must name a file";

const Arguments = z.lazy(() => {
	const names = z.nullish(z.union([z.string(), z.array(z.string(NAMES))], NAMES));
	const options = {
		mode: z.nullish(z.enum(MODES, 'mode must be "skeleton", "symbol" or "impact"')),
		symbol: names,
		symbols: names,
		page: z.nullish(wholeNumberArgument(PAGE, 1)),
	};
	const nested = z.pipe(z.transform(parsedIfJson), z.object(options, "options must be an object"));
	return z.object({ ...options, path: z.string(PATH).check(z.minLength(1, PATH)), options: z.nullish(nested) }, PATH);
});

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
