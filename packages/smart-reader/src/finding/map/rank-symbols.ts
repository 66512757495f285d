// Which of a file's symbols matter most.
import { createForwardLineScanner } from "@pi-lean/core/outline";
import { addTo, getOrInsert, sum } from "@pi-lean/core/text";
import { type Definition, definitionsAround, isInModuleScope, namesOf } from "../facts/definitions.ts";
import type { Source } from "../facts/read-facts.ts";
import { createNameMatcher, queryTermsIn, weightOfKind } from "./match-names.ts";
import { createTermFinder, type Query } from "./query.ts";

/** Words of the query ("terms") that stand this near each other are likely to be about one thing. */
const PASSAGE_CHARS = 200;
const MAX_HITS = 20_000;
/** A symbol is left out if it scores less than this share of the file's best. */
const LEAST_SHARE_OF_BEST = 0.3;
/** `parseHeaders`, `max_size` or `Parser`, unlike a plain word. */
const WRITTEN_AS_CODE = /[a-z\d][A-Z]|\w_\w|^[A-Z].*[a-z]/;
const ROUNDING_ERROR = 1e-9;

type Hit = { term: string; offset: number };

export interface FileMatch {
	/** The best first. */
	symbols: Definition[];
	/** The share of the query's weight that the file's best passage holds. */
	passage: number;
	/** The line at which that passage starts. */
	passageLine?: number;
	/** The file defines a name from the query, spelt exactly the same. */
	definesName: boolean;
}

function bestFirst(scores: Map<Definition, number>, leastShare: number): Definition[] {
	const sorted = [...scores].sort((a, b) => b[1] - a[1]);
	const least = leastShare * (sorted[0]?.[1] ?? 0);
	return sorted.filter(([, score]) => score > 0 && score >= least).map(([definition]) => definition);
}

/** For a map with no query: the symbols that other files use most, and then the largest. */
export function mainSymbols({ definitions }: Source, useCountsByName: Map<string, number>): Definition[] {
	const symbols = definitions.filter(
		({ path, kind, isLocal }) => path.length > 0 && !isLocal && kind !== "impl" && kind !== "module",
	);
	const scoreOf = (definition: Definition) => {
		const { path, startLine, endLine, label, kind } = definition;
		const name = path.at(-1) ?? "";
		const isMember = !isInModuleScope(definitions, definition);
		if (isMember && kind === "variable") return 0;
		const useFactor = 1 + 2 * Math.sqrt(isMember ? 0 : (useCountsByName.get(name) ?? 0));
		const isPrivate = /^[_#]/.test(name) || label.startsWith("private ");
		return useFactor * Math.log2(3 + endLine - startLine) * weightOfKind(definition) * (isPrivate ? 0.3 : 1);
	};
	const scores = new Map((symbols.length > 0 ? symbols : definitions).map((each) => [each, scoreOf(each)]));
	return bestFirst(scores, 0);
}

/** Slides a passage of `PASSAGE_CHARS` over the hits. Its value is the weight of the different terms in it. */
function bestPassage(hits: Hit[], termWeights: Map<string, number>): { value: number; offset?: number } {
	const countsInPassage = new Map<string, number>();
	let first = 0;
	let value = 0;
	let best: { value: number; offset?: number } = { value: 0 };
	for (const { term, offset } of hits) {
		if (addTo(countsInPassage, term) === 1) value += termWeights.get(term) ?? 0;
		for (let oldest = hits[first]; oldest && oldest.offset < offset - PASSAGE_CHARS; oldest = hits[++first])
			if (addTo(countsInPassage, oldest.term, -1) === 0) value -= termWeights.get(oldest.term) ?? 0;
		if (value > best.value + ROUNDING_ERROR) best = { value, offset: hits[first]?.offset };
	}
	return best;
}

export function createFileMatcher(query: Query, termWeights: Map<string, number>): (source: Source) => FileMatch {
	const findTerms = createTermFinder(query);
	const gainOfName = createNameMatcher(query, termWeights);
	const totalWeight = sum([...termWeights.values()]) || 1;
	function matchFile({ text, definitions }: Source): FileMatch {
		const hits: Hit[] = [];
		findTerms(text, (term, offset) => hits.length < MAX_HITS && hits.push({ term, offset }));
		const counts = new Map<Definition, Map<string, number>>();
		for (const { term, offset } of hits) {
			const [innermost] = definitionsAround(definitions, offset);
			const termCounts = innermost && getOrInsert(counts, innermost, () => new Map());
			if (termCounts) addTo(termCounts, term);
		}
		const isNamedInQuery = (definition: Definition) =>
			namesOf(definition).some((name) => query.names.has(name) && WRITTEN_AS_CODE.test(name));
		const scores = new Map<Definition, number>();
		for (const [definition, termCounts] of counts) {
			const inName = queryTermsIn(definition.path.at(-1) ?? definition.label, query);
			const lengthFactor = 0.8 + (definition.to - definition.from) / 4000;
			const values = [...termCounts].map(
				([term, count]) => (termWeights.get(term) ?? 0) * (count / (count + lengthFactor) + Number(inName.has(term))),
			);
			scores.set(definition, sum(values) * weightOfKind(definition) * (isNamedInQuery(definition) ? 2 : 1));
		}
		// The gain for a matching name only reorders the symbols that pass `LEAST_SHARE_OF_BEST` without it.
		const withGain = (each: Definition) => [each, (scores.get(each) ?? 0) * (1 + gainOfName(each))] as const;
		const { value, offset } = bestPassage(hits, termWeights);
		return {
			symbols: bestFirst(new Map(bestFirst(scores, LEAST_SHARE_OF_BEST).map(withGain)), 0),
			passage: value / totalWeight,
			passageLine: offset === undefined ? undefined : createForwardLineScanner(text)(offset).number,
			definesName: [...counts.keys()].some(isNamedInQuery),
		};
	}
	// The files of the first page are matched to rank them, and again to show them.
	const matches = new WeakMap<Source, FileMatch>();
	return (source) => getOrInsert(matches, source, () => matchFile(source));
}
