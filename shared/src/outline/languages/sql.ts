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
	references: {
		byWords: { word: /[\p{L}\p{N}_]+/gu, kinds: ["type", "function"] },
		self: [],
	},
};
