// Indexes what a map needs, as far as time allows, starting with the files that are likeliest to match.
import { addTo, sum } from "@pi-lean/core/text";
import { byScore } from "../collections.ts";
import { familyOfPath, folderOf, hasGeneratedPath, isInFolder, isTest } from "../facts/file-kinds.ts";
import { termsOfPath } from "../facts/vocabulary.ts";
import { buildGraph, graphStaleness } from "../links/graph.ts";
import { searchDisk } from "../repository/find-files.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { type RepoFile, waitingFiles } from "../repository/repository.ts";
import { withoutDeadline } from "../repository/time-budget.ts";
import { createTermFinder, type Query, rarity } from "./query.ts";

/** Up to this much is simply indexed, in any order. */
const FEW_BYTES = 300_000;
/** Beyond this much, only the likeliest files are indexed now, and the rest in the background. */
const WAITED_FOR_BYTES = 4_000_000;
const LIKELIEST_FILES = 40;
const MIN_FILES = 10;
/** The graph and the ranking need the rest of the time. */
const SHARE_FOR_INDEXING = 0.88;
/** A graph of this many files takes about a quarter of a second. */
const MAX_FILES_IN_QUICK_GRAPH = 1500;
const MAX_STALE_SHARE = 0.1;

/** For each file that is not indexed yet, how often a search of the disk found each of the query's terms. */
export type TermsOnDisk = Map<RepoFile, Map<string, number>>;

const weightOfPath = ({ path }: RepoFile): number =>
	(familyOfPath(path) ? 1 : 0.2) * (isTest(path) ? 0.4 : 1) * (hasGeneratedPath(path) ? 0.2 : 1);

/** Code before the rest, near the root first, and from each folder in turn. */
export function inOverviewOrder(files: RepoFile[]): RepoFile[] {
	const takenByFolder = new Map<string, number>();
	return byScore(files, (file) => {
		const placeInFolder = addTo(takenByFolder, folderOf(file.path));
		return weightOfPath(file) ** 4 / (Math.sqrt(placeInFolder) * file.path.split("/").length ** 2);
	});
}

/** Sorts by a rough BM25 score from a search of the disk. A file that is not reached in time is scored by its path. */
async function inQueryOrder(context: QuestionContext, files: RepoFile[], query: Query, termsOnDisk: TermsOnDisk) {
	const termsInPath = new Map(
		files.map((file) => [file, new Set(termsOfPath(file.path).filter((term) => query.terms.has(term)))]),
	);
	const filesWithTerm = new Map<string, number>();
	const findTerms = createTermFinder(query);
	function countTerms(file: RepoFile, text: string): void {
		const counts = new Map<string, number>();
		findTerms(text, (term) => addTo(counts, term));
		termsOnDisk.set(file, counts);
		for (const term of counts.keys()) addTo(filesWithTerm, term);
	}
	const byPath = byScore(files, (file) => weightOfPath(file) * (1 + (termsInPath.get(file)?.size ?? 0)));
	await searchDisk(context.repository, byPath, countTerms, context.budget);
	const usualBytes = sum(files.map(({ bytes }) => bytes)) / files.length;
	return byScore(byPath, (file) => {
		const lengthFactor = 1.2 * (0.5 + (0.5 * file.bytes) / usualBytes);
		const scores = [...query.terms].map(([term, weight]) => {
			const count = termsOnDisk.get(file)?.get(term) ?? 0;
			const strength = count / (count + lengthFactor) + (termsInPath.get(file)?.has(term) ? 0.6 : 0);
			return weight * strength * rarity(filesWithTerm.get(term) ?? 0, termsOnDisk.size);
		});
		return weightOfPath(file) * sum(scores);
	});
}

export async function prepareIndex(context: QuestionContext, folder: string, query: Query): Promise<TermsOnDisk> {
	const { repository, budget, exitsAfterAnswer } = context;
	const isOverview = query.terms.size === 0;
	const termsOnDisk: TermsOnDisk = new Map();
	let waiting = waitingFiles(repository).filter(({ path }) => isInFolder(path, folder));
	const bytes = sum(waiting.map((file) => file.bytes));
	if (bytes > FEW_BYTES && !budget.hasNoDeadline) {
		const isFirstUse = repository.byId.size === 0;
		waiting = isOverview ? inOverviewOrder(waiting) : await inQueryOrder(context, waiting, query, termsOnDisk);
		if (bytes > WAITED_FOR_BYTES && !isFirstUse && !exitsAfterAnswer) waiting = waiting.slice(0, LIKELIEST_FILES);
	}
	// An answer needs a few files, even when the time is up.
	const firstFiles = budget.hasNoDeadline ? [] : waiting.slice(0, MIN_FILES);
	await indexFiles(repository, firstFiles, withoutDeadline(budget));
	await indexFiles(repository, waiting, budget, SHARE_FOR_INDEXING);
	const { files, share: staleShare } = graphStaleness(repository);
	// An overview is ranked by the graph, so it waits even for a large graph if over 90% is stale and time is left.
	const isWorthWaitingFor =
		files <= MAX_FILES_IN_QUICK_GRAPH
			? isOverview || waiting.every(({ isCurrent }) => isCurrent)
			: isOverview && staleShare > 0.9 && !budget.isLate(0.3);
	if (staleShare > MAX_STALE_SHARE && (budget.hasNoDeadline || isWorthWaitingFor)) await buildGraph(repository, budget);
	return termsOnDisk;
}
