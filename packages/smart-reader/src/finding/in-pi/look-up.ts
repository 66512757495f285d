// Where symbols are defined, for a call that names a folder, or a file that only imports them.
import { warmUpParser } from "@pi-lean/core/outline";
import type { Call } from "../../replies/call.ts";
import type { Target } from "../../replies/printed-calls.ts";
import type { Options } from "../../request.ts";
import { askWhereDefined } from "../ask-index.ts";
import { askerFor, closingLinesFor } from "./index-access.ts";

export async function lookUpInFolder(folder: string, names: string[], target: Target, options: Options, call: Call) {
	// The file that is found will be outlined next, so pi's parser starts while the index is asked.
	if (options.mode === "symbol") warmUpParser();
	const question = { isFolder: true, names, page: options.page ?? 1 };
	const { found, ...outcome } = await askWhereDefined(askerFor(call, options), folder, question);
	return { found, isUnfinished: outcome.isUnfinished, closingLines: closingLinesFor(outcome, target, options) };
}

export const lookUpImports = (file: string, names: string[], options: Options, call: Call) =>
	askWhereDefined(askerFor(call, options), file, { isFolder: false, names, page: 1 });
