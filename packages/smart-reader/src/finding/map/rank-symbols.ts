// Which of a file's symbols matter most.

import { createLineFinder } from "@pi-lean/core/outline";
import { sum } from "@pi-lean/core/text";
import { type Definition, definitionsAround, namesOf } from "../facts/definitions.ts";
import type { Source } from "../facts/read-facts.ts";
import { createNameMatcher, queryTermsIn, weightOfKind } from "./match-names.ts";
import { createTermFinder, type Query } from "./query.ts";

/** Terms that stand this near each other are likely to be about one thing. */
const PASSAGE_CHARS = 200;
const MAX_HITS = 20_000;
/** A symbol is left out if it scores less than this share of the file's best. */
const LEAST_SHARE_OF_BEST = 0.3;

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

function ordered(scores: Map<Definition, number>, leastShare: number): Definition[] {
	const sorted = [...scores].sort((a, b) => b[1] - a[1]);
	const least = leastShare * (sorted[0]?.[1] ?? 0);
	return sorted.filter(([, score]) => score > 0 && score >= least).map(([definition]) => definition);
}

/** For a map with no query: the symbols that other files use most, and then the largest. */
export function mainSymbols({ definitions }: Source, users: Map<string, number>): Definition[] {
	const symbols = definitions.filter(
		({ path, kind, isLocal }) => path.length > 0 && !isLocal && kind !== "impl" && kind !== "module",
	);
	const scoreOf = (definition: Definition) => {
		const { path, startLine, endLine, label, kind, parent } = definition;
		const isOwn = path.length === 1 || definitions[parent ?? -1]?.kind === "module";
		const used = isOwn ? (users.get(path.at(-1) ?? "") ?? 0) : 0;
		const isPrivate = /^[_#]/.test(path.at(-1) ?? "") || label.startsWith("private ");
		if (!isOwn && kind === "variable") return 0;
		return (
			(1 + 2 * Math.sqrt(used)) * Math.log2(3 + endLine - startLine) * weightOfKind(definition) * (isPrivate ? 0.3 : 1)
		);
	};
	const scores = new Map((symbols.length > 0 ? symbols : definitions).map((each) => [each, scoreOf(each)]));
	return ordered(scores, 0);
}

function bestPassage(hits: [term: string, offset: number][], termWeights: Map<string, number>) {
	const inside = new Map<string, number>();
	let first = 0;
	let value = 0;
	let best = { value: 0, offset: -1 };
	for (const [term, offset] of hits) {
		if (!inside.get(term)) value += termWeights.get(term) ?? 0;
		inside.set(term, (inside.get(term) ?? 0) + 1);
		for (let oldest = hits[first]; oldest && oldest[1] < offset - PASSAGE_CHARS; oldest = hits[++first]) {
			inside.set(oldest[0], (inside.get(oldest[0]) ?? 1) - 1);
			if (!inside.get(oldest[0])) value -= termWeights.get(oldest[0]) ?? 0;
		}
		if (value > best.value + 1e-9) best = { value, offset: hits[first]?.[1] ?? offset };
	}
	return best;
}

/** Returns a function that matches one file's text against the query. */
export function createFileMatcher(query: Query, termWeights: Map<string, number>): (source: Source) => FileMatch {
	const findTerms = createTermFinder(query);
	const gainOfName = createNameMatcher(query, termWeights);
	const totalWeight = sum([...termWeights.values()]) || 1;
	return ({ text, definitions }) => {
		const hits: [term: string, offset: number][] = [];
		findTerms(text, (term, offset) => hits.length < MAX_HITS && hits.push([term, offset]));
		const counts = new Map<Definition, Map<string, number>>();
		for (const [term, offset] of hits) {
			const [innermost] = definitionsAround(definitions, offset);
			if (!innermost) continue;
			const own = counts.get(innermost) ?? new Map<string, number>();
			counts.set(innermost, own.set(term, (own.get(term) ?? 0) + 1));
		}
		const isNamed = (definition: Definition) =>
			namesOf(definition).some((name) => query.names.has(name) && /[a-z\d][A-Z]|\w_\w|^[A-Z].*[a-z]/.test(name));
		const scores = new Map<Definition, number>();
		for (const [definition, own] of counts) {
			const inName = queryTermsIn(definition.path.at(-1) ?? definition.label, query);
			const lengthFactor = 0.8 + (definition.to - definition.from) / 4000;
			const values = [...own].map(
				([term, count]) => (termWeights.get(term) ?? 0) * (count / (count + lengthFactor) + Number(inName.has(term))),
			);
			scores.set(definition, sum(values) * weightOfKind(definition) * (isNamed(definition) ? 2 : 1));
		}
		const withGain = (each: Definition) => [each, (scores.get(each) ?? 0) * (1 + gainOfName(each))] as const;
		const { value, offset } = bestPassage(hits, termWeights);
		return {
			symbols: ordered(new Map(ordered(scores, LEAST_SHARE_OF_BEST).map(withGain)), 0),
			passage: value / totalWeight,
			passageLine: offset === -1 ? undefined : createLineFinder(text)(offset).number,
			definesName: [...counts.keys()].some(isNamed),
		};
	};
}
