// One page of a map: the files that matter most, each with its most relevant symbols.

import { estimateTokens } from "@pi-lean/core/cost";
import { formatSpan } from "@pi-lean/core/outline";
import { cutText, getOrInsert, plural, printable } from "@pi-lean/core/text";
import { compact } from "es-toolkit/array";
import { checkPage } from "../../replies/paginate.ts";
import { type Definition, describeDefinition } from "../facts/definitions.ts";
import { familyOfPath, isInFolder, isTest } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { gapOf, type QuestionContext } from "../repository/question.ts";
import {
	deliveryOf,
	filesWhere,
	filesWithIds,
	gapsIn,
	hasNoFilesIn,
	idOf,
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
/** The most that a file's score gains when one passage has the whole query, and when it defines a name of the query. */
const GAINS = { passage: 0.7, definesName: 0.3 };
const MAX_QUOTED_CHARS = 120;
/**
 * The header says how many files match, and `read` must be asked about each one counted. So we count only to the end of
 * the page, or up to this many if the call has the `wait` option.
 */
const MAX_COUNTED_WITH_WAIT = 10 * FILES_ON_A_PAGE;

export interface MapQuestion {
	/** From the root. Empty for all of it. */
	folder: string;
	query: string;
	page: number;
}

type Open = (path: string) => Promise<Source | undefined>;

/** Later pages reuse the latest ranking, since the index may have grown and the pages must still join up. */
let latest: { key: string; ranking: Awaited<ReturnType<typeof rank>> } | undefined;

/** The most symbols to show for a file, by its position on the page, counted from 0. */
function maxSymbolsAt(place: number, kind: Verdict["kind"]): number {
	if (kind === "usual") return place < 4 ? 8 : place < 12 ? 5 : 3;
	return kind === "clear lead" && place === 0 ? 8 : 1;
}

/** `read` may by now allow a file that it refused or changed. To ask again pays if the file has a term that we lack. */
function createWorthAskingAgainTest({ repository }: QuestionContext, folder: string, query: Query) {
	const findTerms = createTermFinder(query);
	const holders = new Map<string, Set<number>>();
	const idsWith = (term: string) => getOrInsert(holders, term, () => new Set(repository.store.withTermInText(term)));
	return (file: RepoFile, text: string): boolean => {
		if (!isInFolder(file.path, folder)) return false;
		const isRefused = deliveryOf(repository, file.path) === "refused";
		if (query.terms.size === 0) return isRefused;
		const terms = new Set<string>();
		findTerms(isRefused ? `${file.path}\n${text}` : text, (term) => terms.add(term));
		return [...terms].some((term) => !idsWith(term).has(idOf(file)));
	};
}

/** Ranks by the index, and then ranks the first page again by its files' text, which has to be read anyway. */
async function rank(context: QuestionContext, folder: string, asTyped: Query, open: Open) {
	const { repository, policy, budget } = context;
	const inFolder = ({ path }: RepoFile) => isInFolder(path, folder);
	async function readAllowsAny(files: RepoFile[]): Promise<boolean> {
		const paths = files.map(({ path }) => path);
		return (await policy.relyOnFirst(paths, 1)) > 0;
	}
	await policy.askAboutWithheld(createWorthAskingAgainTest(context, folder, asTyped), budget);
	const termsOnDisk = await prepareIndex(context, folder, asTyped);
	const query = await withInflections(asTyped, repository.store, (term) =>
		readAllowsAny(filesWithIds(repository, repository.store.withTermInText(term)).filter(inFolder)),
	);
	const ranking = rankFiles(repository, folder, query, termsOnDisk);
	const { files, termWeights, filesByTerm, filesAffectingRanks } = ranking;
	for (const { path } of filesAffectingRanks) await policy.relyOn(path);
	const firstPage = files.slice(0, FILES_ON_A_PAGE);
	// The answer tells which words were found, so `read` is asked about a file for each. The policy notes any refusal.
	for (const filesWithTerm of filesByTerm.values())
		if (!firstPage.some(({ file }) => filesWithTerm.includes(file))) await readAllowsAny(filesWithTerm);
	const matchFile = query.terms.size > 0 ? createFileMatcher(query, termWeights) : undefined;
	for (const ranked of firstPage) {
		const source = matchFile && (await open(ranked.file.path));
		if (!source) continue;
		const { passage, definesName } = matchFile(source);
		ranked.score *= (1 + GAINS.passage * passage) * (definesName ? 1 + GAINS.definesName : 1);
	}
	const indexed = filesWhere(repository, (file) => file.isCurrent && inFolder(file)).length;
	const waiting = waitingFiles(repository).filter(inFolder).length;
	const paths = bestFirst(files).map(({ file }) => file.path);
	return { paths, matchFile, indexed, waiting, verdict: judgeMatch(ranking, query) };
}

interface Shown {
	title: string;
	/** The best first. */
	symbols: Definition[];
}

function shownOf(context: QuestionContext, source: Source, maxSymbols: number, match?: FileMatch): Shown {
	const { files, store } = context.repository;
	const { path, lines, isGenerated, failure } = source;
	const { symbols = [], passageLine } = match ?? {};
	const isMatchedByText = symbols.length === 0 && passageLine !== undefined;
	const useCounts = () => new Map(store.graphNodeOf(idOf(files.get(path)))?.useCountsByName);
	const best =
		symbols.length > 0 ? symbols : mainSymbols(source, useCounts()).slice(0, isMatchedByText ? 2 : undefined);
	const title = compact([
		printable(context.shownPath(path)),
		plural(lines, "line"),
		isTest(path) && "test",
		isGenerated && "generated",
		failure !== undefined && "did not parse",
		isMatchedByText && `see line ${passageLine}`,
	]);
	return { title: title.join(" · "), symbols: best.slice(0, maxSymbols) };
}

const symbolLine = (definition: Definition): string =>
	`  ${formatSpan(definition.startLine, definition.endLine)} ${printable(describeDefinition(definition))}`;

const linesOf = ({ title, symbols }: Shown) => [title, ...symbols.toSorted((a, b) => a.from - b.from).map(symbolLine)];

/** Drops one symbol from each file in turn, from the last file up, until the page is small enough. */
function fittedLines(files: Shown[]): string[] {
	let tokens = estimateTokens(files.flatMap(linesOf).join("\n"));
	while (tokens > MAX_TOKENS && files.some(({ symbols }) => symbols.length > 0)) {
		for (const { symbols } of files.toReversed()) {
			const dropped = tokens > MAX_TOKENS && symbols.pop();
			if (dropped) tokens -= estimateTokens(symbolLine(dropped));
		}
	}
	return files.flatMap(linesOf);
}

export async function answerMap(context: QuestionContext, { folder, query: text, page }: MapQuestion) {
	const { repository, policy, budget, isRetry, shownPath } = context;
	const asTyped = parseQuery(text);
	if (text.trim() && asTyped.terms.size === 0) throw new Error("The query has no word or name of two or more letters.");
	// `openSource` retries a failed parse while there is time. A map needs no retry, so it claims that time is up.
	const inAHurry = { ...context, budget: { ...budget, isLate: () => true } };
	const opened = new Map<string, ReturnType<Open>>();
	const open: Open = (path) => getOrInsert(opened, path, () => openSource(inAHurry, path));
	const key = JSON.stringify([repository.root, folder, text, budget.hasNoDeadline]);
	const ranking =
		page > 1 && !isRetry && latest?.key === key ? latest.ranking : await rank(context, folder, asTyped, open);
	const { paths, matchFile, indexed, waiting, verdict } = ranking;
	const firstPageFiles = verdict.kind === "usual" ? FILES_ON_A_PAGE : FILES_ON_A_SHORT_PAGE;
	const filesUpTo = (lastPage: number) => Math.max(0, firstPageFiles + (lastPage - 1) * FILES_ON_A_PAGE);
	const mostCounted = Math.max(page * FILES_ON_A_PAGE, budget.hasNoDeadline ? MAX_COUNTED_WITH_WAIT : 0);
	// One match more than is counted shows whether there is a further page.
	await policy.relyOnFirst(paths, mostCounted + 1);
	latest = (await policy.isConfirmed()) ? { key, ranking } : undefined;
	const hasUncountedPages = paths.length > mostCounted;
	const onLaterPages = Math.max(0, Math.min(paths.length, mostCounted + 1) - firstPageFiles);
	const pages = 1 + Math.ceil(onLaterPages / FILES_ON_A_PAGE);
	const hasNoFiles = hasNoFilesIn(repository, folder);
	if (!hasNoFiles) checkPage(page, pages);

	const kindOfPage = page === 1 && paths.length > FILES_ON_A_SHORT_PAGE ? verdict.kind : "usual";
	const shown: Shown[] = [];
	for (const path of paths.slice(filesUpTo(page - 1), filesUpTo(page))) {
		const source = await open(path);
		if (source) shown.push(shownOf(context, source, maxSymbolsAt(shown.length, kindOfPage), matchFile?.(source)));
	}

	const subject = text.trim() ? ` for "${cutText(text.trim(), MAX_QUOTED_CHARS)}"` : "";
	const files = plural(indexed, waiting > 0 ? "indexed file" : "file");
	const count = subject ? `${hasUncountedPages ? `over ${mostCounted}` : paths.length} of ${files} match` : files;
	const lines = [
		printable(`[map of ${shownPath(folder)}${subject} · ${count}]`),
		...(paths.length > 0 ? verdictLines(verdict, waiting === 0) : []),
		...fittedLines(shown),
		...(subject && paths.length === 0 ? ["[try other words, or no query for an overview]"] : []),
	];
	const isTooLarge = (file: RepoFile) => !isIndexable(file) && familyOfPath(file.path) && isInFolder(file.path, folder);
	const isFull = waiting > 0 && repository.store.isFull();
	const gaps = [
		...gapOf(waiting, isFull ? "that the index has no room for" : "not indexed yet, which seemed less likely"),
		...gapOf(filesWhere(repository, isTooLarge).length, "over 1 MB"),
		...gapsIn(repository, folder, shownPath),
	];
	return {
		lines,
		pages,
		hasUncountedPages,
		files: shown.length,
		hasNoFiles,
		gaps,
		isUnfinished: waiting > 0 && !isFull,
	};
}
