// What the code that answers a question is given, and the parts that all answers share.
import { plural } from "@pi-lean/core/text";
import type { ReadPolicy } from "./read-policy.ts";
import type { Repository } from "./repository.ts";
import type { TimeBudget } from "./time-budget.ts";

export interface QuestionContext {
	repository: Repository;
	budget: TimeBudget;
	/** The process ends after this answer, so no indexing can be left to the background. */
	exitsAfterAnswer: boolean;
	policy: ReadPolicy;
	/** An earlier attempt at this answer used text that `read` does not deliver, and was discarded. */
	isRetry: boolean;
	/** Turns a path from the root into one from the asker's working folder. */
	shownPath(path: string): string;
}

/** What an answer does not cover. Each gap is a notice, such as "3 files not searched yet". */
export interface Coverage {
	gaps: string[];
	/** Some of the gaps would close with more time. */
	isUnfinished: boolean;
}

/** `["3 files not searched yet"]`, or `[]` for zero. To count files that matched, use `policy.gapOf`. */
export const gapOf = (count: number, what: string): string[] => (count > 0 ? [`${plural(count, "file")} ${what}`] : []);
