// Whether a ranking is worth a whole page, and what the model must be told about it.
import { cutText, printable, sum } from "@pi-lean/core/text";
import type { Query } from "./query.ts";
import type { Ranking } from "./rank-files.ts";

/** The first file clearly leads if its score is this many times the second's. */
const CLEAR_LEAD = 1.75;
/** The match is weak if none of the first files has this share of the query, with rare words counting the most. */
const LEAST_SHARE_OF_QUERY = 1 / 3;
const FILES_JUDGED = 5;
const MAX_LISTED_CHARS = 200;

export interface Verdict {
	kind: "clear lead" | "weak" | "usual";
	/** The words of the query that no file in the folder has, as they were written. */
	missingWords: string[];
}

export function judgeMatch({ files, filesByTerm, rarities }: Ranking, { words, terms }: Query): Verdict {
	const isMissing = (term: string) => terms.has(term) && !filesByTerm.get(term)?.length;
	const missingWords = words.filter(({ whole }) => whole.every(isMissing)).map(({ text }) => text);
	const parts = [...new Set(words.flatMap((word) => word.parts))];
	const weightOf = (some: string[]) => sum(some.map((term) => rarities.get(term) ?? 0));
	const matched = files.slice(0, FILES_JUDGED).map((file) => weightOf(parts.filter((term) => file.terms?.has(term))));
	const [first, second] = files;
	if (first && Math.max(...matched) < LEAST_SHARE_OF_QUERY * weightOf(parts)) return { kind: "weak", missingWords };
	const leads = terms.size > 0 && first && second && first.score >= CLEAR_LEAD * second.score;
	return { kind: leads ? "clear lead" : "usual", missingWords };
}

/** The notice for the top of a map, or `[]` if there is nothing to say. */
export function verdictLines({ kind, missingWords }: Verdict, isIndexComplete: boolean): string[] {
	const listed = printable(cutText(missingWords.join(", "), MAX_LISTED_CHARS));
	const notes = [
		kind === "weak" && "weak match: each file has only a small part of the query",
		listed && `not found${isIndexComplete ? "" : " so far"}: ${listed}`,
	].filter(Boolean);
	return notes.length > 0 ? [`[${notes.join(" · ")}]`] : [];
}
