import { recordViews } from "@pi-lean/core/files";
import { plural } from "@pi-lean/core/text";
import type { Answer, Call } from "../../replies/call.ts";
import type { Target } from "../../replies/printed-calls.ts";
import type { Options } from "../../request.ts";
import { askForMap } from "../ask-index.ts";
import { askerFor, closingLinesFor } from "./index-access.ts";

export async function answerMap(folder: string, target: Target, options: Options, call: Call): Promise<Answer> {
	const { query, symbol, page = 1 } = options;
	const map = await askForMap(askerFor(call, options), folder, { query: [query, symbol].join(" ").trim(), page });
	return {
		text: [...map.lines, ...closingLinesFor(map, target, options)].join("\n"),
		details: {
			...recordViews([]),
			summary: `map of ${plural(map.files, "file")}${map.isUnfinished ? " · still indexing" : ""}`,
		},
	};
}
