// What the model asks of smart_recall.

import { RECALL_TOOL } from "@pi-lean/core/session";
import { checkedAs, wholeNumberArgument } from "@pi-lean/core/text";
import { type Static, Type } from "typebox";
import * as z from "zod/mini";

// Every request carries this declaration, so it has no descriptions, which would cost tokens.
export const Parameters = Type.Object({
	id: Type.Optional(Type.String()),
	query: Type.Optional(Type.String()),
	page: Type.Optional(Type.Integer({ minimum: 1 })),
});

const MAX_QUERY_CHARS = 500;
const NEEDS_ID_OR_QUERY = 'give an id, such as "40" or "1-40", or a query';
const BAD_QUERY = `query must be a text of at most ${MAX_QUERY_CHARS} characters`;

const Arguments = z.lazy(() =>
	z.object(
		{
			id: z.nullish(z.union([z.string(), z.number()], 'id must be one number, such as "40"')),
			query: z.nullish(z.string(BAD_QUERY).check(z.maxLength(MAX_QUERY_CHARS, BAD_QUERY))),
			page: z.nullish(wholeNumberArgument("page must be a whole number, 1 or more", 1)),
		},
		NEEDS_ID_OR_QUERY,
	),
);

/** Takes an id as a number too, or with the `#` that the record gives it. Some models fill every field, with "" for none. */
export function prepareArguments(args: unknown): Static<typeof Parameters> {
	const data = checkedAs(Arguments, args, RECALL_TOOL);
	const id = `${data.id ?? ""}`.replace(/[#\s]/g, "").replace("–", "-");
	const query = data.query?.trim();
	if (!id && !query) throw new Error(`${RECALL_TOOL}: ${NEEDS_ID_OR_QUERY}`);
	return { ...(id ? { id } : { query }), ...(data.page && { page: data.page }) };
}
