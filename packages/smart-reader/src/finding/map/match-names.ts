// Scores how well a definition's name matches a query.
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

/** Returns a function that gives a definition's gain: 0.5 raises a score by half. Rare words count the most. */
export function createNameMatcher(query: Query, termWeights: Map<string, number>): (definition: Definition) => number {
	const totalWeight = sum([...termWeights.values()]) || 1;
	return (definition) => {
		const name = definition.path.at(-1) ?? "";
		const shareOfQuery = sum([...queryTermsIn(name, query)].map((term) => termWeights.get(term) ?? 0)) / totalWeight;
		if (shareOfQuery === 0) return 0;
		const parts = partTermsOf(name);
		const shareOfName = parts.filter((term) => query.terms.has(term) || query.synonyms.has(term)).length / parts.length;
		// A one-word name, such as `cost`, too often matches by chance to earn the larger gain.
		const hasOnlyThoseWords = shareOfName === 1 && parts.length > 1;
		const forWords = GAINS.words * shareOfQuery * Math.sqrt(shareOfName || 0);
		return weightOfKind(definition) * (forWords + (hasOnlyThoseWords ? GAINS.onlyThoseWords * shareOfQuery ** 2 : 0));
	};
}
