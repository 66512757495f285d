// Which files matter most: by the query's terms, by the graph of references, and by what kind of file each is.
import { sum } from "@pi-lean/core/text";
import { fileNameOf, folderOf, isInFolder, isTest, withoutEnding } from "../facts/file-kinds.ts";
import { FIELDS, type Field } from "../facts/vocabulary.ts";
import { termsIn } from "../facts/words.ts";
import { deliveryOf, type RepoFile, type Repository } from "../repository/repository.ts";
import { createNameMatcher } from "./match-names.ts";
import type { TermsOnDisk } from "./prepare-index.ts";
import { type Query, rarity } from "./query.ts";

// The weights were chosen with `pnpm bench:map`, whose results change little when any one of them is halved or doubled.
const FIELD_WEIGHTS: Record<Field, number> = { path: 1.6, symbols: 0.4, text: 1 };
const KIND_WEIGHTS = { test: 0.35, testIfAskedFor: 0.7, generated: 0.3, notCode: 0.2 };
/** In `parser: …` or `fix(parser): …`, the first words name a place. */
const WEIGHT_OF_PLACE_IN_PATH = 1.5;
/** The most that a file gains when the query has all of its name, and when the best matches use it. */
const GAINS = { name: 0.25, used: 0.15 };
/** A score grows with these powers of a file's size and of its importance in the graph. */
const POWERS = { bytes: 0.08, importance: 0.02 };
/** The importance of a file that is not in the graph yet. The average is 1. */
const USUAL_IMPORTANCE = 0.5;
/** How many of the best files pass some of their score to the files that they use. */
const PASSING_FILES = 10;
const FILES_JUDGED_BY_NAME = 200;
const FILES_JUDGED_BY_DEFINITIONS = 48;
/** When so few files have a term, each of them noticeably changes its weight, so `read` must confirm them all. */
const MAX_FILES_WITH_RARE_TERM = 8;

export interface Ranked {
	file: RepoFile;
	score: number;
	/** The query's terms that the file has. */
	terms?: Set<string>;
}

export interface Ranking {
	/** The best first. */
	files: Ranked[];
	/** The weight of each term of the query that occurs in this repository. */
	termWeights: Map<string, number>;
	/** How rare each term of the query is, also one that no file has. */
	rarities: Map<string, number>;
	/** For each term of the query, the files in the folder that have it. */
	holders: Map<string, RepoFile[]>;
	/** The files that affect how others rank: those with a rare term, and those that pass on their score. */
	influential: RepoFile[];
}

export const bestFirst = (files: Ranked[]): Ranked[] =>
	files.sort((a, b) => b.score - a.score || (a.file.path < b.file.path ? -1 : 1));

function kindWeight({ path, stored }: RepoFile, { isAboutTests }: Query): number {
	const { test, testIfAskedFor, generated, notCode } = KIND_WEIGHTS;
	const asTest = isAboutTests ? testIfAskedFor : test;
	return (isTest(path) ? asTest : 1) * (stored?.isGenerated ? generated : 1) * (stored?.isCode ? 1 : notCode);
}

/** With no query: what the rest depends on, and what ties much of it together. */
function overview(repository: Repository, files: RepoFile[], query: Query): Ranked[] {
	const importances = repository.store.importances();
	const ranked = files.map((file) => {
		const importance = importances.get(file.stored?.id ?? -1) ?? USUAL_IMPORTANCE;
		const isEntry = /^(?:main|index|app|cli|lib|server|extension|__main__|readme)\.\w+$/i.test(fileNameOf(file.path));
		const score = Math.sqrt(importance) * Math.log2(2 + Math.min(file.bytes, 40_000) / 500) * (isEntry ? 1.3 : 1);
		return { file, score: score * kindWeight(file, query) ** 3 };
	});
	// An overview should show the whole, so each further file of a folder counts for less.
	const taken = new Map<string, number>();
	for (const each of bestFirst(ranked)) {
		const turn = taken.get(folderOf(each.file.path)) ?? 0;
		taken.set(folderOf(each.file.path), turn + 1);
		each.score /= (1 + turn) ** 0.25;
	}
	return bestFirst(ranked);
}

function scoreTerms(repository: Repository, query: Query, termsOnDisk: TermsOnDisk) {
	const matches = new Map<RepoFile, Required<Ranked>>();
	const termWeights = new Map<string, number>();
	const rarities = new Map<string, number>();
	const allHolders = new Map<string, RepoFile[]>();
	const withTermInNames = new Set<RepoFile>();
	const seenOnDisk = [...termsOnDisk].filter(([file]) => !file.isCurrent);
	const withRareTerm: RepoFile[] = [];
	const known = seenOnDisk.length + [...repository.byId.values()].filter(({ isCurrent }) => isCurrent).length;
	for (const [term, weight] of query.terms) {
		const strengths = new Map<RepoFile, number>();
		function add(field: Field, spelling: string, fieldWeight: number): void {
			for (const [id, strength] of repository.store.withTerm(field, spelling)) {
				const file = repository.byId.get(id);
				if (!file?.isCurrent) continue;
				strengths.set(file, (strengths.get(file) ?? 0) + fieldWeight * strength);
				if (field === "symbols") withTermInNames.add(file);
			}
		}
		for (const field of FIELDS)
			add(
				field,
				term,
				FIELD_WEIGHTS[field] * (field === "path" && query.place.has(term) ? WEIGHT_OF_PLACE_IN_PATH : 1),
			);
		const holders = [...strengths.keys(), ...seenOnDisk.flatMap(([file, terms]) => (terms.includes(term) ? file : []))];
		allHolders.set(term, holders);
		if (holders.length <= MAX_FILES_WITH_RARE_TERM) withRareTerm.push(...holders);
		for (const [synonym, meant] of query.synonyms) if (meant === term) add("symbols", synonym, FIELD_WEIGHTS.symbols);
		rarities.set(term, rarity(holders.length, known));
		// A word that no file has would pass for the rarest of all, however common its synonyms are.
		const having = holders.length || strengths.size;
		const value = weight * rarity(having, known);
		if (having > 0) termWeights.set(term, value);
		for (const [file, strength] of strengths) {
			const match = matches.get(file) ?? { file, score: 0, terms: new Set() };
			match.score += value * strength;
			match.terms.add(term);
			matches.set(file, match);
		}
	}
	return { matches: [...matches.values()], termWeights, rarities, allHolders, withRareTerm, withTermInNames };
}

/** Raises the files that the best matches use, since they are likely to be on the same subject. */
function passOnScores(repository: Repository, ranked: Ranked[]): void {
	const received = new Map<number, number>();
	for (const { file, score } of ranked.slice(0, PASSING_FILES)) {
		const uses = repository.store.nodeOf(file.stored?.id ?? -1)?.uses ?? [];
		const total = sum(uses.map(([, weight]) => weight)) + 1;
		for (const [id, weight] of uses) received.set(id, (received.get(id) ?? 0) + (score * weight) / total);
	}
	const best = ranked[0]?.score ?? 1;
	for (const each of ranked)
		each.score *= 1 + GAINS.used * Math.min(1, (received.get(each.file.stored?.id ?? -1) ?? 0) / best);
}

/** The share of the words in a file's name that the query has. */
function shareOfName(path: string, { terms }: Query): number {
	const own = termsIn(withoutEnding(fileNameOf(path)).replace(/_|(?<=[a-z])(?=[A-Z])/g, " "));
	return own.filter((term) => terms.has(term)).length / (own.length || 1);
}

export function rankFiles(repository: Repository, folder: string, query: Query, termsOnDisk: TermsOnDisk): Ranking {
	const isInScope = (file: RepoFile) =>
		file.isCurrent &&
		file.bytes > 0 &&
		isInFolder(file.path, folder) &&
		deliveryOf(repository, file.path) !== "refused";
	if (query.terms.size === 0)
		return {
			files: overview(repository, [...repository.files.values()].filter(isInScope), query),
			termWeights: new Map(),
			rarities: new Map(),
			holders: new Map(),
			influential: [],
		};
	const { matches, termWeights, rarities, allHolders, withRareTerm, withTermInNames } = scoreTerms(
		repository,
		query,
		termsOnDisk,
	);
	const importances = repository.store.importances();
	const ranked = matches.filter(({ file }) => isInScope(file));
	for (const each of ranked) {
		const importance = importances.get(each.file.stored?.id ?? -1) ?? USUAL_IMPORTANCE;
		each.score *= importance ** POWERS.importance * Math.min(each.file.bytes, 60_000) ** POWERS.bytes;
	}
	passOnScores(repository, bestFirst(ranked));
	const influential = [...withRareTerm, ...ranked.slice(0, PASSING_FILES).map(({ file }) => file)];
	for (const each of ranked) each.score *= kindWeight(each.file, query);
	for (const each of bestFirst(ranked).slice(0, FILES_JUDGED_BY_NAME))
		each.score *= 1 + GAINS.name * shareOfName(each.file.path, query);
	const gainOfName = createNameMatcher(query, termWeights);
	const named = bestFirst(ranked).filter(({ file }) => withTermInNames.has(file));
	for (const each of named.slice(0, FILES_JUDGED_BY_DEFINITIONS)) {
		const definitions = repository.store.factsOf(each.file.stored?.id ?? -1)?.definitions ?? [];
		each.score *= 1 + definitions.reduce((most, definition) => Math.max(most, gainOfName(definition)), 0);
	}
	const isHolder = ({ path }: RepoFile) => isInFolder(path, folder) && deliveryOf(repository, path) !== "refused";
	const holders = new Map([...allHolders].map(([term, files]) => [term, files.filter(isHolder)]));
	return { files: bestFirst(ranked), termWeights, rarities, holders, influential };
}
