// Brings the index as far as a map needs it, and as time allows: the likeliest files first.
import { sum } from "@pi-lean/core/text";
import { familyOfPath, folderOf, isInFolder, isTest, looksGenerated } from "../facts/file-kinds.ts";
import { termsOfPath } from "../facts/vocabulary.ts";
import { buildGraph, graphStaleness } from "../links/graph.ts";
import { searchDisk } from "../repository/find-files.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { Inquiry } from "../repository/question.ts";
import { type RepoFile, type Repository, waitingFiles } from "../repository/repository.ts";
import type { Effort } from "../repository/time-budget.ts";
import { createTermFinder, type Query, rarity } from "./query.ts";

/** So little is indexed at once, with no thought for the order. */
const FEW_BYTES = 300_000;
/** So much is worth a wait, to have an answer that is whole. Of more, the background takes all but the likeliest. */
const WAITED_FOR_BYTES = 4_000_000;
const [LIKELIEST_FILES, LEAST_FILES] = [40, 10];
/** The graph and the ranking need the rest of the time. */
const SHARE_FOR_INDEXING = 0.88;
/** A graph of this many files takes about a quarter of a second. */
const MAX_FILES_IN_QUICK_GRAPH = 1500;
const MAX_STALE_SHARE = 0.1;

/** The terms that each of the files that are not indexed was seen to have. */
export type Sightings = Map<RepoFile, string[]>;

const plainWeight = ({ path }: RepoFile): number =>
	(familyOfPath(path) ? 1 : 0.2) * (isTest(path) ? 0.4 : 1) * (looksGenerated(path) ? 0.2 : 1);

function sortedBy(files: RepoFile[], score: (file: RepoFile) => number): RepoFile[] {
	const scores = new Map(files.map((file) => [file, score(file)]));
	return files.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}

/** Code before the rest, near the root first, and from each folder in turn. */
export function inOverviewOrder(files: RepoFile[]): RepoFile[] {
	const taken = new Map<string, number>();
	return sortedBy(files, (file) => {
		const turn = (taken.get(folderOf(file.path)) ?? 0) + 1;
		taken.set(folderOf(file.path), turn);
		return plainWeight(file) ** 4 / (Math.sqrt(turn) * file.path.split("/").length ** 2);
	});
}

/** By a rough BM25 from a search of the disk. A file that there is no time to search goes by its path. */
async function inQueryOrder(
	repository: Repository,
	files: RepoFile[],
	query: Query,
	sightings: Sightings,
	effort: Effort,
) {
	const inPath = new Map(
		files.map((file) => [file, new Set(termsOfPath(file.path).filter((term) => query.terms.has(term)))]),
	);
	const counts = new Map<RepoFile, Map<string, number>>();
	const having = new Map<string, number>();
	const findTerms = createTermFinder(query);
	function look(file: RepoFile, text: string): void {
		const own = new Map<string, number>();
		findTerms(text, (term) => own.set(term, (own.get(term) ?? 0) + 1));
		counts.set(file, own);
		sightings.set(file, [...own.keys()]);
		for (const term of own.keys()) having.set(term, (having.get(term) ?? 0) + 1);
	}
	const byPath = sortedBy(files, (file) => plainWeight(file) * (1 + (inPath.get(file)?.size ?? 0)));
	await searchDisk(repository, byPath, look, effort);
	const usualBytes = sum(files.map(({ bytes }) => bytes)) / files.length;
	return sortedBy(byPath, (file) => {
		const lengthFactor = 1.2 * (0.5 + (0.5 * file.bytes) / usualBytes);
		const scores = [...query.terms].map(([term, weight]) => {
			const count = counts.get(file)?.get(term) ?? 0;
			const strength = count / (count + lengthFactor) + (inPath.get(file)?.has(term) ? 0.6 : 0);
			return weight * strength * rarity(having.get(term) ?? 0, counts.size);
		});
		return plainWeight(file) * sum(scores);
	});
}

export async function prepareIndex(
	{ repository, effort, isLastQuestion }: Inquiry,
	folder: string,
	query: Query,
): Promise<Sightings> {
	const sightings: Sightings = new Map();
	let waiting = waitingFiles(repository).filter(({ path }) => isInFolder(path, folder));
	const bytes = sum(waiting.map((file) => file.bytes));
	if (bytes > FEW_BYTES && !effort.hasNoDeadline) {
		const isFirstUse = repository.byId.size === 0;
		waiting =
			query.terms.size > 0
				? await inQueryOrder(repository, waiting, query, sightings, effort)
				: inOverviewOrder(waiting);
		if (bytes > WAITED_FOR_BYTES && !isFirstUse && !isLastQuestion) waiting = waiting.slice(0, LIKELIEST_FILES);
	}
	// However late it is, an answer needs some files.
	const leastFiles = effort.hasNoDeadline ? [] : waiting.slice(0, LEAST_FILES);
	await indexFiles(repository, leastFiles, { ...effort, isLate: () => false, cutOff: effort.signal });
	await indexFiles(repository, waiting, { ...effort, isLate: () => effort.isLate(SHARE_FOR_INDEXING) });
	const { files, share } = graphStaleness(repository);
	const isWhole = waiting.every(({ isCurrent }) => isCurrent);
	const isWorthAWait =
		files <= MAX_FILES_IN_QUICK_GRAPH
			? isWhole || query.terms.size === 0
			: query.terms.size === 0 && share > 0.9 && !effort.isLate(0.3);
	if (share > MAX_STALE_SHARE && (effort.hasNoDeadline || isWorthAWait)) await buildGraph(repository, effort);
	return sightings;
}
