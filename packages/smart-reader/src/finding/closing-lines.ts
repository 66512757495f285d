// The notices that end an answer from the index.
import { printable } from "@pi-lean/core/text";
import { compact } from "es-toolkit/array";
import type { Coverage } from "./repository/question.ts";

/** With `hasUncountedPages`, there may be more than `pages`. `whyNotKept` says why the index is only in memory. */
export type Outcome = Coverage & { pages: number; hasUncountedPages?: boolean; whyNotKept?: string };

/** `callWith` prints the same call again with some options changed, as a tool call or as a shell command. */
export function closingLines(
	{ pages, hasUncountedPages, gaps, isUnfinished, whyNotKept }: Outcome,
	page: number,
	callWith: (changes: { page: number | undefined; wait?: true }) => string,
): string[] {
	const next = page < pages ? ` · next: ${callWith({ page: page + 1 })}` : "";
	const howToWait = isUnfinished ? ` · to wait for the rest: ${callWith({ page: undefined, wait: true })}` : "";
	return compact([
		pages > 1 && `[page ${page}${hasUncountedPages ? "" : ` of ${pages}`}${next}]`,
		gaps.length > 0 && `[not covered: ${gaps.join("; ")}${howToWait}]`,
		whyNotKept && `[the index is not kept on disk: ${printable(whyNotKept)}]`,
	]);
}
