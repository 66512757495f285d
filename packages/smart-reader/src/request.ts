import { checkedAs, parsedIfJson, wholeNumberArgument } from "@pi-lean/core/text";
import { type Static, Type } from "typebox";
import * as z from "zod/mini";

const MODES = ["skeleton", "symbol", "impact", "map"] as const;

// Every request carries this declaration, so each word in it costs.
export const Parameters = Type.Object({
	path: Type.String(),
	options: Type.Object({
		mode: Type.Unsafe<(typeof MODES)[number]>({ type: "string", enum: MODES }),
		symbol: Type.Optional(Type.String({ description: "name or Class.method; several separated by commas" })),
		query: Type.Optional(Type.String({ description: "map: words or names" })),
		page: Type.Optional(Type.Integer({ minimum: 1 })),
		outlines: Type.Optional(Type.Boolean({ description: "impact: also outline its main users" })),
		wait: Type.Optional(Type.Boolean({ description: "only when a result says so" })),
	}),
});
export type Request = Static<typeof Parameters>;
export type Options = Request["options"];

const NAMES = "symbol must be a name or a list of names";
const QUERY = "query must be words or names";
const PAGE = "page must be a whole number, 1 or more";
const PATH = "path must name a file or folder";

const Arguments = z.lazy(() => {
	const Names = z.nullish(z.pipe(z.transform(parsedIfJson), z.union([z.string(), z.array(z.string(NAMES))], NAMES)));
	const flag = (name: string) => z.nullish(z.union([z.boolean(), z.stringbool()], `${name} must be true or false`));
	const optionFields = {
		mode: z.nullish(z.enum(MODES, 'mode must be "skeleton", "symbol", "impact" or "map"')),
		symbol: Names,
		symbols: Names,
		query: z.nullish(z.union([z.string(), z.array(z.string(QUERY))], QUERY)),
		page: z.nullish(wholeNumberArgument(PAGE, 1)),
		outlines: flag("outlines"),
		wait: flag("wait"),
	};
	const NestedOptions = z.pipe(z.transform(parsedIfJson), z.object(optionFields, "options must be an object"));
	return z.object({ ...optionFields, path: z.nullish(z.string(PATH)), options: z.nullish(NestedOptions) }, PATH);
});

/** Also accepts what models often send: options beside `path`, a list of names, and no mode where only one fits. */
export function prepareArguments(args: unknown): Request {
	const data = checkedAs(Arguments, args, "smart_read");
	const nested = data.options ?? {};
	const symbol = [nested.symbol ?? nested.symbols ?? data.symbol ?? data.symbols ?? []].flat().join(", ").trim();
	const query = [nested.query ?? data.query ?? []].flat().join(" ").trim();
	const page = nested.page ?? data.page;
	const outlines = nested.outlines ?? data.outlines;
	const wait = nested.wait ?? data.wait;
	const mode = nested.mode ?? data.mode ?? (symbol ? "symbol" : query ? "map" : "skeleton");
	// A search with no path covers the working folder.
	const path = data.path || (mode === "map" || (symbol && mode !== "skeleton") ? "." : undefined);
	if (!path) throw new Error(`smart_read: ${PATH}`);
	const given = { ...(symbol && { symbol }), ...(query && { query }), ...(page && { page }) };
	return { path, options: { mode, ...given, ...(outlines && { outlines }), ...(wait && { wait }) } };
}
