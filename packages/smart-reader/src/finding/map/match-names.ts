// How well the names that a file defines say what a query says.
import { sum } from "@pi-lean/core/text";
import type { Definition } from "../facts/definitions.ts";
import { partTermsOf, termsIn } from "../facts/words.ts";
import type { Query } from "./query.ts";

/** The most that a name gains for holding the query's words, and further for having no other words. */
const GAINS = { words: 1, onlyThoseWords: 10 };

export const weightOfKind = ({ kind }: Definition): number => (kind === "function" || kind === "type" ? 1 : 0.5);

/** The query's terms that a name has, or has a synonym of. */
export const queryTermsIn = (name: string, { terms, synonyms }: Query): Set<string> =>
	new Set(termsIn(name).flatMap((term) => (terms.has(term) ? term : (synonyms.get(term) ?? []))));

/** Returns a function that tells by what share a definition's name raises a score. Rare words count the most. */
export function createNameMatcher(query: Query, termWeights: Map<string, number>): (definition: Definition) => number {
	const totalWeight = sum([...termWeights.values()]) || 1;
	return (definition) => {
		const name = definition.path.at(-1) ?? "";
		const shareOfQuery = sum([...queryTermsIn(name, query)].map((term) => termWeights.get(term) ?? 0)) / totalWeight;
		if (shareOfQuery === 0) return 0;
		const parts = partTermsOf(name);
		const shareOfName = parts.filter((term) => query.terms.has(term) || query.synonyms.has(term)).length / parts.length;
		// A name of one word, such as `cost`, is made of the query's words by mere chance.
		const hasOnlyThoseWords = shareOfName === 1 && parts.length > 1;
		const forWords = GAINS.words * shareOfQuery * Math.sqrt(shareOfName || 0);
		return weightOfKind(definition) * (forWords + (hasOnlyThoseWords ? GAINS.onlyThoseWords * shareOfQuery ** 2 : 0));
	};
}
