// Which files matter most: by the query's terms, by the graph of references, and by what kind of file each is.
import { sum } from "@pi-lean/core/budget";
import { fileNameOf, folderOf, isInFolder, isTest } from "../facts/file-kinds.ts";
import { FIELDS, type Field } from "../facts/vocabulary.ts";
import type { RepoFile, Repository } from "../repository/repository.ts";
import type { Sightings } from "./prepare-index.ts";
import { type Query, rarity } from "./query.ts";

export const W = JSON.parse(process.env.W ?? "{}");
const FIELD_WEIGHTS: Record<Field, number> = { path: W.path ?? 0.8, symbols: W.symbols ?? 0.4, text: 1 };
const KIND_WEIGHTS = { test: W.test ?? 0.4, testIfAskedFor: 0.9, generated: 0.3, notCode: W.notCode ?? 0.35 };
/** How many of the best files pass some of their score to the files that they use. */
const PASSING_FILES = 10;

export interface Ranked {
	file: RepoFile;
	score: number;
}

export interface Ranking {
	/** The best first. */
	files: Ranked[];
	/** What each term of the query is worth in this repository. */
	worth: Map<string, number>;
}

export const bestFirst = (files: Ranked[]): Ranked[] =>
	files.sort((a, b) => b.score - a.score || (a.file.path < b.file.path ? -1 : 1));

export function kindWeight({ path, stored }: RepoFile, { isAboutTests }: Query): number {
	const { test, testIfAskedFor, generated, notCode } = KIND_WEIGHTS;
	const asTest = isAboutTests ? testIfAskedFor : test;
	return (isTest(path) ? asTest : 1) * (stored?.isGenerated ? generated : 1) * (stored?.isCode ? 1 : notCode);
}

/** With no query: what the rest depends on, and what ties much of it together. */
function overview(repository: Repository, files: RepoFile[], query: Query): Ranked[] {
	const importances = repository.store.importances();
	const ranked = files.map((file) => {
		const importance = importances.get(file.stored?.id ?? -1) ?? 0.4;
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

function scoreTerms(repository: Repository, query: Query, sightings: Sightings) {
	const scores = new Map<RepoFile, number>();
	const worth = new Map<string, number>();
	const seenOnDisk = [...sightings].filter(([file]) => !file.isCurrent).map(([, terms]) => terms);
	const known = seenOnDisk.length + [...repository.byId.values()].filter(({ isCurrent }) => isCurrent).length;
	for (const [term, weight] of query.terms) {
		const strengths = new Map<RepoFile, number>();
		for (const field of FIELDS) {
			for (const [id, strength] of repository.store.withTerm(field, term)) {
				const file = repository.byId.get(id);
				if (file?.isCurrent) strengths.set(file, (strengths.get(file) ?? 0) + FIELD_WEIGHTS[field] * strength);
			}
		}
		const having = strengths.size + seenOnDisk.filter((terms) => terms.includes(term)).length;
		const value = weight * rarity(having, known) ** (W.idf ?? 1);
		if (having > 0) worth.set(term, value);
		for (const [file, strength] of strengths) scores.set(file, (scores.get(file) ?? 0) + value * strength);
	}
	return { scores, worth };
}

/** Code that the best matches use is likely to be part of the same matter. */
function passOnScores(repository: Repository, ranked: Ranked[]): void {
	const received = new Map<number, number>();
	for (const { file, score } of ranked.slice(0, PASSING_FILES)) {
		const uses = repository.store.nodeOf(file.stored?.id ?? -1)?.uses ?? [];
		const total = sum(uses.map(([, weight]) => weight)) + 1;
		for (const [id, weight] of uses) received.set(id, (received.get(id) ?? 0) + (score * weight) / total);
	}
	const best = ranked[0]?.score ?? 1;
	for (const each of ranked)
		each.score *= 1 + (W.pass ?? 0.2) * Math.min(1, (received.get(each.file.stored?.id ?? -1) ?? 0) / best);
}

export function rankFiles(repository: Repository, folder: string, query: Query, sightings: Sightings): Ranking {
	const isInScope = (file: RepoFile) => file.isCurrent && file.bytes > 0 && isInFolder(file.path, folder);
	if (query.terms.size === 0)
		return { files: overview(repository, [...repository.files.values()].filter(isInScope), query), worth: new Map() };
	const { scores, worth } = scoreTerms(repository, query, sightings);
	const importances = repository.store.importances();
	const ranked = [...scores]
		.filter(([file]) => isInScope(file))
		.map(([file, score]) => {
			const importance = importances.get(file.stored?.id ?? -1) ?? 0.5;
			const standing = importance ** (W.imp ?? 0.05) * Math.min(file.bytes, 60_000) ** (W.size ?? 0.1);
			return { file, score: score * standing * kindWeight(file, query) };
		});
	passOnScores(repository, bestFirst(ranked));
	return { files: bestFirst(ranked), worth };
}
