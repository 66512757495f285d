// One page of a map: the files that matter most, each with its most relevant symbols.
import { estimateTokens } from "@pi-lean/core/cost";
import { formatSpan } from "@pi-lean/core/outline";
import { cutText, plural, printable } from "@pi-lean/core/text";
import { type Definition, describeDefinition } from "../facts/definitions.ts";
import { familyOfPath, isInFolder, isTest } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { checkPage, gapOf, type Page, pathLine, type QuestionContext } from "../repository/question.ts";
import {
	deliveryOf,
	gapsIn,
	hasNoFilesIn,
	isIndexable,
	type RepoFile,
	waitingFiles,
} from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import { withInflections } from "./inflections.ts";
import { judgeMatch, type Verdict, verdictLines } from "./judge-match.ts";
import { prepareIndex } from "./prepare-index.ts";
import { createTermFinder, parseQuery, type Query } from "./query.ts";
import { bestFirst, rankFiles } from "./rank-files.ts";
import { createFileMatcher, type FileMatch, mainSymbols } from "./rank-symbols.ts";

const FILES_ON_A_PAGE = 24;
/** The first page is short if one file clearly leads, or if the match is weak. */
const FILES_ON_A_SHORT_PAGE = 5;
/** With its header and notices, a page is then about 2,000 tokens. */
const MAX_TOKENS = 1900;
/**
 * The most that a file's score gains when one passage has the whole query, and when the file defines a name from the
 * query.
 */
const GAINS = { passage: 0.7, definesName: 0.3 };
const MAX_QUOTED_CHARS = 120;
/** `read` must be asked about each match that is counted, so without `wait` the count stops at the end of the page. */
const MAX_COUNTED_WITH_WAIT = 10 * FILES_ON_A_PAGE;

export interface MapQuestion {
	/** From the root. Empty for all of it. */
	folder: string;
	query: string;
	page: number;
}

/**
 * The ranking of the latest map. Later pages reuse it, since the index may have grown and the pages must still join up.
 */
let lastRanking:
	| {
			key: string;
			query: Query;
			paths: string[];
			termWeights: Map<string, number>;
			indexed: number;
			waiting: number;
			verdict: Verdict;
	  }
	| undefined;

/** How many symbols the file at this place of a page gets at most. */
function maxSymbolsAt(place: number, kind: Verdict["kind"]): number {
	if (kind === "usual") return place < 4 ? 8 : place < 12 ? 5 : 3;
	return kind === "clear lead" && place === 0 ? 8 : 1;
}

/** Returns a test for withheld files: would the text on the disk match the query in a way that the index does not? */
function createWithheldTest({ repository }: QuestionContext, folder: string, query: Query) {
	const findTerms = createTermFinder(query);
	const holders = new Map<string, Set<number>>();
	function isIndexed(term: string, { stored }: RepoFile): boolean {
		const ids = holders.get(term) ?? new Set(repository.store.idsWithTerm(term));
		holders.set(term, ids);
		return ids.has(stored?.id ?? -1);
	}
	return (file: RepoFile, text: string): boolean => {
		if (!isInFolder(file.path, folder)) return false;
		const isRefused = deliveryOf(repository, file.path) === "refused";
		if (query.terms.size === 0) return isRefused;
		const terms = new Set<string>();
		findTerms(isRefused ? `${file.path}\n${text}` : text, (term) => terms.add(term));
		return [...terms].some((term) => !isIndexed(term, file));
	};
}

/** Ranks by the index, and then ranks the first page again by its files' text, which has to be read anyway. */
async function rank(
	context: QuestionContext,
	folder: string,
	written: Query,
	open: (path: string) => Promise<Source | undefined>,
) {
	const { repository, policy, budget } = context;
	await policy.askAboutWithheld(createWithheldTest(context, folder, written), budget);
	const termsOnDisk = await prepareIndex(context, folder, written);
	async function isFound(term: string): Promise<boolean> {
		const having = repository.store.idsWithTerm(term).flatMap((id) => repository.byId.get(id)?.path ?? []);
		return (
			(await policy.relyOnFirst(
				having.filter((path) => isInFolder(path, folder)),
				1,
			)) > 0
		);
	}
	const query = await withInflections(written, repository.store, isFound);
	const ranking = rankFiles(repository, folder, query, termsOnDisk);
	const { files, termWeights, holders, influential } = ranking;
	for (const { path } of influential) await policy.relyOn(path);
	// The answer tells which words were found, so `read` must confirm a file for each.
	const firstFiles = new Set(files.slice(0, FILES_ON_A_PAGE).map(({ file }) => file));
	for (const having of holders.values())
		if (!having.some((file) => firstFiles.has(file)))
			await policy.relyOnFirst(
				having.map(({ path }) => path),
				1,
			);
	const read = createFileMatcher(query, termWeights);
	const matches = new Map<Source, FileMatch>();
	for (const ranked of query.terms.size > 0 ? files.slice(0, FILES_ON_A_PAGE) : []) {
		const source = await open(ranked.file.path);
		if (!source) continue;
		const match = read(source);
		matches.set(source, match);
		ranked.score *= (1 + GAINS.passage * match.passage) * (match.definesName ? 1 + GAINS.definesName : 1);
	}
	const inFolder = ({ path }: { path: string }) => isInFolder(path, folder);
	const indexed = [...repository.files.values()].filter((file) => file.isCurrent && inFolder(file)).length;
	const waiting = waitingFiles(repository).filter(inFolder).length;
	const paths = bestFirst(files).map(({ file }) => file.path);
	return { query, paths, termWeights, indexed, waiting, matches, verdict: judgeMatch(ranking, query) };
}

interface Shown {
	title: string;
	/** The best first. */
	symbols: Definition[];
}

const symbolLine = (definition: Definition): string =>
	`  ${formatSpan(definition.startLine, definition.endLine)} ${printable(describeDefinition(definition))}`;

/** Drops one symbol from each file in turn, from the last file up, until the page is small enough. */
function fittedLines(files: Shown[]): string[] {
	const linesOf = ({ title, symbols }: Shown) => [
		title,
		...symbols.toSorted((a, b) => a.from - b.from).map(symbolLine),
	];
	let tokens = estimateTokens(files.flatMap(linesOf).join("\n"));
	while (tokens > MAX_TOKENS && files.some(({ symbols }) => symbols.length > 0)) {
		for (const { symbols } of files.toReversed()) {
			const dropped = tokens > MAX_TOKENS && symbols.pop();
			if (dropped) tokens -= estimateTokens(symbolLine(dropped));
		}
	}
	return files.flatMap(linesOf);
}

export async function answerMap(
	context: QuestionContext,
	{ folder, query: text, page }: MapQuestion,
): Promise<Page & { files: number; hasNoFiles: boolean }> {
	const { repository, policy, budget, isRetry } = context;
	const written = parseQuery(text);
	if (text.trim() && written.terms.size === 0) throw new Error("The query has no word or name of two or more letters.");
	const opened = new Map<string, Source | undefined>();
	async function open(path: string): Promise<Source | undefined> {
		if (!opened.has(path))
			opened.set(path, await openSource({ ...context, budget: { ...budget, isLate: () => true } }, path));
		return opened.get(path);
	}
	const key = JSON.stringify([repository.root, folder, text, budget.hasNoDeadline]);
	const remembered = page > 1 && !isRetry && lastRanking?.key === key ? lastRanking : undefined;
	const { matches, ...order } = remembered
		? { ...remembered, matches: undefined }
		: await rank(context, folder, written, open);
	const { query, paths, termWeights, indexed, waiting, verdict } = order;
	const firstPageFiles = verdict.kind === "usual" ? FILES_ON_A_PAGE : FILES_ON_A_SHORT_PAGE;
	const filesUpTo = (lastPage: number) => Math.max(0, firstPageFiles + (lastPage - 1) * FILES_ON_A_PAGE);
	const mostCounted = Math.max(page * FILES_ON_A_PAGE, budget.hasNoDeadline ? MAX_COUNTED_WITH_WAIT : 0);
	await policy.relyOnFirst(paths, mostCounted + 1);
	lastRanking = (await policy.isConfirmed()) ? { ...order, key } : undefined;
	const hasUncountedPages = paths.length > mostCounted;
	const pages =
		1 + Math.max(0, Math.ceil((Math.min(paths.length, mostCounted + 1) - firstPageFiles) / FILES_ON_A_PAGE));
	const hasNoFiles = hasNoFilesIn(repository, folder);
	if (!hasNoFiles) checkPage(page, pages);

	const sources: Source[] = [];
	for (const path of paths.slice(filesUpTo(page - 1), filesUpTo(page))) {
		const source = await open(path);
		if (source) sources.push(source);
	}
	const read = createFileMatcher(query, termWeights);
	const shown = sources.map((source, place): Shown => {
		const { path, lines, isGenerated, failure } = source;
		const { symbols = [], passageLine } = query.terms.size > 0 ? (matches?.get(source) ?? read(source)) : {};
		const users = () => new Map(repository.store.nodeOf(repository.files.get(path)?.stored?.id ?? -1)?.users);
		const isMatchedByText = symbols.length === 0 && passageLine !== undefined;
		const best = symbols.length > 0 ? symbols : mainSymbols(source, users()).slice(0, isMatchedByText ? 2 : undefined);
		const notes = [isTest(path) && "test", isGenerated && "generated", failure !== undefined && "did not parse"];
		const title = pathLine(
			context,
			path,
			plural(lines, "line"),
			...notes,
			isMatchedByText && `see line ${passageLine}`,
		);
		return {
			title,
			symbols: best.slice(
				0,
				maxSymbolsAt(place, page === 1 && paths.length > FILES_ON_A_SHORT_PAGE ? verdict.kind : "usual"),
			),
		};
	});

	const subject = text.trim() ? ` for "${cutText(text.trim(), MAX_QUOTED_CHARS)}"` : "";
	const files = plural(indexed, waiting > 0 ? "indexed file" : "file");
	const count = subject ? `${hasUncountedPages ? `over ${mostCounted}` : paths.length} of ${files} match` : files;
	const tooLarge = [...repository.files.values()].filter(
		(file) => !isIndexable(file) && familyOfPath(file.path) && isInFolder(file.path, folder),
	);
	const isFull = waiting > 0 && repository.store.isFull();
	return {
		lines: [
			printable(`[map of ${context.shownPath(folder)}${subject} · ${count}]`),
			...(paths.length > 0 ? verdictLines(verdict, waiting === 0) : []),
			...fittedLines(shown),
			...(subject && paths.length === 0 ? ["[try other words, or no query for an overview]"] : []),
		],
		pages,
		hasUncountedPages,
		files: shown.length,
		hasNoFiles,
		gaps: [
			...gapOf(waiting, isFull ? "that the index has no room for" : "not indexed yet, which seemed less likely"),
			...gapOf(tooLarge.length, "over 1 MB"),
			...gapsIn(context, folder),
		],
		isUnfinished: waiting > 0 && !isFull,
	};
}
