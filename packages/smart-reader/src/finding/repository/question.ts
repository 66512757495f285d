// What each kind of question has to work with.
import { plural, printable } from "@pi-lean/core/text";
import type { ReadPolicy } from "./read-policy.ts";
import type { Repository } from "./repository.ts";
import type { Effort } from "./time-budget.ts";

export interface Inquiry {
	repository: Repository;
	effort: Effort;
	/** Nothing can be left to the background. */
	isLastQuestion: boolean;
	policy: ReadPolicy;
	/** An earlier attempt at this answer rested on text that `read` does not deliver. */
	isRetry: boolean;
	/** A path from the root, as the one who asks would write it. */
	shownPath(path: string): string;
}

/** What an answer does not cover. */
export interface Coverage {
	gaps: string[];
	/** Some of the gaps would close with more time. */
	isUnfinished: boolean;
}

/** One page of an answer. */
export interface Page extends Coverage {
	lines: string[];
	pages: number;
	/** `pages` is only the least that there are. */
	hasUncountedPages?: boolean;
}

export const pathLine = ({ shownPath }: Inquiry, path: string, ...notes: (string | false)[]): string =>
	[printable(shownPath(path)), ...notes.filter(Boolean)].join(" · ");

/** As a list of one, or of none for a count of zero. Files that matched the question are counted by the `policy`. */
export const gapOf = (count: number, what: string): string[] => (count > 0 ? [`${plural(count, "file")} ${what}`] : []);

export function checkPage(page: number, pages: number): void {
	if (page > pages) throw new Error(`There is no page ${page}, only ${plural(pages, "page")}.`);
}
