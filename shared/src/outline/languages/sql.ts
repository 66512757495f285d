import type { Language } from "./language.ts";

/** No one grammar reads SQL's dialects, so `outline/sql/` finds its statements by a scan. */
export const sql: Language = {
	id: "sql",
	name: "SQL",
	extensions: [".sql"],
	isOftenData: true,
	rules: {},
	comments: [],
	decorators: [],
	references: { names: [], memberNames: [], self: [], localDeclarations: {} },
};
