import { countLines } from "@pi-lean/core/text";
import { findDefinitions } from "./find-definitions.ts";

/** The innermost definition around `landmark`, a line's text, in the first of `texts` that has it exactly once. */
export function symbolAround(landmark: string, texts: Iterable<string>): string | undefined {
	for (const text of texts) {
		const at = text.indexOf(landmark);
		if (at === -1 || at !== text.lastIndexOf(landmark)) continue;
		const line = countLines(`${text.slice(0, at)} `) - 1;
		return findDefinitions(text).findLast(({ first, last }) => first <= line && line <= last)?.name;
	}
	return undefined;
}
