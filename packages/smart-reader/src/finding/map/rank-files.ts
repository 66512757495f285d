// Which files matter most: by the query's terms, by the graph of references, and by what kind of file each is.
import { addTo, getOrInsert, sum } from "@pi-lean/core/text";
import { fileNameOf, folderOf, isInFolder, isTest, withoutEnding } from "../facts/file-kinds.ts";
import { FIELDS, type Field } from "../facts/vocabulary.ts";
import { termsIn } from "../facts/words.ts";
import { USUAL_IMPORTANCE } from "../links/graph.ts";
import { deliveryOf, filesWhere, idOf, type RepoFile, type Repository } from "../repository/repository.ts";
import { createNameMatcher } from "./match-names.ts";
import type { TermsOnDisk } from "./prepare-index.ts";
import { type Query, rarity } from "./query.ts";

// The weights were chosen with `pnpm bench:map`, whose results change little when any one of them is halved or doubled.
const FIELD_WEIGHTS: Record<Field, number> = { path: 1.6, symbols: 0.4, text: 1 };
const KIND_WEIGHTS = { test: 0.35, testIfAskedFor: 0.7, generated: 0.3, notCode: 0.2 };
/** In `parser: …` or `fix(parser): …`, the first words name a place, so their match in a path counts more. */
const WEIGHT_OF_PLACE_IN_PATH = 1.5;
/** The largest gains (0.25 is 25%): for a file whose whole name is in the query, and one that the best files use. */
const GAINS = { name: 0.25, used: 0.15 };
/** A score grows with these powers of a file's size and of its importance in the graph. */
const POWERS = { bytes: 0.08, importance: 0.02 };
/** How many of the best files pass some of their score to the files that they use. */
const PASSING_FILES = 10;
const FILES_JUDGED_BY_NAME = 200;
const FILES_JUDGED_BY_DEFINITIONS = 48;
/** When so few files have a term, each noticeably changes the term's weight, so `read` must confirm them all. */
const MAX_FILES_WITH_RARE_TERM = 8;

interface Ranked {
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
	filesByTerm: Map<string, RepoFile[]>;
	/** The files that affect how others rank: those with a rare term, and those that pass on their score. */
	filesAffectingRanks: RepoFile[];
}

export const bestFirst = (files: Ranked[]): Ranked[] =>
	files.sort((a, b) => b.score - a.score || (a.file.path < b.file.path ? -1 : 1));

function kindWeight({ path, stored }: RepoFile, { isAboutTests }: Query): number {
	const { test, testIfAskedFor, generated, notCode } = KIND_WEIGHTS;
	const asTest = isAboutTests ? testIfAskedFor : test;
	return (isTest(path) ? asTest : 1) * (stored?.isGenerated ? generated : 1) * (stored?.isCode ? 1 : notCode);
}

/** With no query, files rank by their importance in the graph and their size, with a bonus for entry points. */
function overview(repository: Repository, files: RepoFile[], query: Query): Ranked[] {
	const importances = repository.store.importances();
	const ranked = files.map((file) => {
		const importance = importances.get(idOf(file)) ?? USUAL_IMPORTANCE;
		const isMain = /^(?:main|index|app|cli|lib|server|extension|__main__|readme)\.\w+$/i.test(fileNameOf(file.path));
		const score = Math.sqrt(importance) * Math.log2(2 + Math.min(file.bytes, 40_000) / 500) * (isMain ? 1.3 : 1);
		return { file, score: score * kindWeight(file, query) ** 3 };
	});
	// An overview should show the whole, so each further file of a folder counts for less.
	const countByFolder = new Map<string, number>();
	for (const each of bestFirst(ranked)) each.score /= addTo(countByFolder, folderOf(each.file.path)) ** 0.25;
	return bestFirst(ranked);
}

/** Scores the files by the query's terms, and fills in what `ranking` says of each term. */
function scoreTerms(repository: Repository, query: Query, termsOnDisk: TermsOnDisk, ranking: Ranking) {
	const matches = new Map<RepoFile, Required<Ranked>>();
	const withTermInSymbols = new Set<RepoFile>();
	const unindexed = [...termsOnDisk].filter(([file]) => !file.isCurrent);
	const searchedFiles = unindexed.length + [...repository.byId.values()].filter(({ isCurrent }) => isCurrent).length;
	for (const [term, weight] of query.terms) {
		const strengths = new Map<RepoFile, number>();
		function add(field: Field, spelling: string): void {
			const forPlace = field === "path" && query.scopeTerms.has(term) ? WEIGHT_OF_PLACE_IN_PATH : 1;
			for (const [id, strength] of repository.store.strengthsOf(field, spelling)) {
				const file = repository.byId.get(id);
				if (!file?.isCurrent) continue;
				addTo(strengths, file, FIELD_WEIGHTS[field] * forPlace * strength);
				if (field === "symbols") withTermInSymbols.add(file);
			}
		}
		for (const field of FIELDS) add(field, term);
		const holders = [...strengths.keys(), ...unindexed.flatMap(([file, counts]) => (counts.has(term) ? file : []))];
		ranking.filesByTerm.set(term, holders);
		ranking.rarities.set(term, rarity(holders.length, searchedFiles));
		if (holders.length <= MAX_FILES_WITH_RARE_TERM) ranking.filesAffectingRanks.push(...holders);
		for (const [synonym, meant] of query.synonyms) if (meant === term) add("symbols", synonym);
		// A term that no file has would pass for the rarest of all, so the files with its synonyms are counted instead.
		const holderCount = holders.length || strengths.size;
		const termWeight = weight * rarity(holderCount, searchedFiles);
		if (holderCount > 0) ranking.termWeights.set(term, termWeight);
		for (const [file, strength] of strengths) {
			const match = getOrInsert(matches, file, () => ({ file, score: 0, terms: new Set<string>() }));
			match.score += termWeight * strength;
			match.terms.add(term);
		}
	}
	return { matches: [...matches.values()], withTermInSymbols };
}

/** Raises the files that the best matches use, since they are likely to be on the same subject. */
function passOnScores(repository: Repository, ranked: Ranked[]): void {
	const received = new Map<number, number>();
	for (const { file, score } of ranked.slice(0, PASSING_FILES)) {
		const uses = repository.store.graphNodeOf(idOf(file))?.uses ?? [];
		const total = sum(uses.map(([, weight]) => weight)) + 1;
		for (const [id, weight] of uses) addTo(received, id, (score * weight) / total);
	}
	const best = ranked[0]?.score ?? 1;
	for (const each of ranked) each.score *= 1 + GAINS.used * Math.min(1, (received.get(idOf(each.file)) ?? 0) / best);
}

/** The share of the words in a file's name that the query has. */
function shareOfName(path: string, { terms }: Query): number {
	const inName = termsIn(withoutEnding(fileNameOf(path)).replace(/_|(?<=[a-z])(?=[A-Z])/g, " "));
	return inName.filter((term) => terms.has(term)).length / (inName.length || 1);
}

export function rankFiles(repository: Repository, folder: string, query: Query, termsOnDisk: TermsOnDisk): Ranking {
	const mayBeShown = ({ path }: RepoFile) => isInFolder(path, folder) && deliveryOf(repository, path) !== "refused";
	const isInScope = (file: RepoFile) => file.isCurrent && file.bytes > 0 && mayBeShown(file);
	const ranking: Ranking = {
		files: [],
		termWeights: new Map(),
		rarities: new Map(),
		filesByTerm: new Map(),
		filesAffectingRanks: [],
	};
	if (query.terms.size === 0)
		return { ...ranking, files: overview(repository, filesWhere(repository, isInScope), query) };
	const { matches, withTermInSymbols } = scoreTerms(repository, query, termsOnDisk, ranking);
	const importances = repository.store.importances();
	const ranked = matches.filter(({ file }) => isInScope(file));
	for (const each of ranked) {
		const importance = importances.get(idOf(each.file)) ?? USUAL_IMPORTANCE;
		each.score *= importance ** POWERS.importance * Math.min(each.file.bytes, 60_000) ** POWERS.bytes;
	}
	passOnScores(repository, bestFirst(ranked));
	ranking.filesAffectingRanks.push(...ranked.slice(0, PASSING_FILES).map(({ file }) => file));
	for (const each of ranked) each.score *= kindWeight(each.file, query);
	for (const each of bestFirst(ranked).slice(0, FILES_JUDGED_BY_NAME))
		each.score *= 1 + GAINS.name * shareOfName(each.file.path, query);
	const gainOfDefinition = createNameMatcher(query, ranking.termWeights);
	const symbolMatches = bestFirst(ranked).filter(({ file }) => withTermInSymbols.has(file));
	for (const each of symbolMatches.slice(0, FILES_JUDGED_BY_DEFINITIONS)) {
		const definitions = repository.store.factsOf(idOf(each.file))?.definitions ?? [];
		each.score *= 1 + definitions.reduce((most, definition) => Math.max(most, gainOfDefinition(definition)), 0);
	}
	for (const [term, files] of ranking.filesByTerm) ranking.filesByTerm.set(term, files.filter(mayBeShown));
	return { ...ranking, files: bestFirst(ranked) };
}
