// Finds where symbols are defined, given only a folder, or a file that imports them.

import { formatSpan } from "@pi-lean/core/outline";
import { compact, uniqBy } from "es-toolkit/array";
import { checkPage } from "../../replies/paginate.ts";
import { byScore } from "../collections.ts";
import { type Definition, describeDefinition, titleOf } from "../facts/definitions.ts";
import { familyOfPath, isHeader, isTest } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { USUAL_IMPORTANCE } from "../links/graph.ts";
import { gapOf, type QuestionContext } from "../repository/question.ts";
import { addWithPackage, gapsIn, hasNoFilesIn, idOf, textAsDelivered } from "../repository/repository.ts";
import { importsOfFile, openSource } from "../repository/sources.ts";
import { type Candidate, followImport } from "./follow-import.ts";
import { nearestInFolder } from "./nearest-names.ts";
import { type FolderSearch, lastWordOf, searchFolder } from "./search-folder.ts";

const MATCHES_ON_A_PAGE = 15;
const MAX_IMPORTERS_FOLLOWED = 200;

export interface LookupQuestion {
	/** From the root. */
	path: string;
	isFolder: boolean;
	names: string[];
	page: number;
}

export interface Match {
	/** From the root. */
	file: string;
	/** The name by which symbol mode finds the definition in that file. */
	symbol: string;
	span: string;
	label: string;
	notes: string[];
}

export interface Found {
	name: string;
	/** The matches on this page, the best first. */
	matches: Match[];
	/** The number of matches on all pages. */
	count: number;
	/** There are more than `count`. */
	hasMore?: boolean;
	/** With no match: similar names, and the module outside the repository that the name is imported from. */
	nearest: string[];
	outside?: string;
	/** With no match: the shown path of a file whose code has the name all the same. */
	mentionedIn?: string;
}

/** Drops a C header's declaration of a function if a source file defines it. */
function withoutPrototypes(candidates: Candidate[]): Candidate[] {
	const isInHeader = ({ file }: Candidate) => isHeader(file);
	const isExternFunction = ({ file, definition: { kind, label } }: Candidate) =>
		familyOfPath(file) === "c" && kind === "function" && !/^#|\b(?:static|inline)\b/.test(label);
	const defined = new Set(
		candidates
			.filter((each) => isExternFunction(each) && !isInHeader(each))
			.map(({ definition }) => titleOf(definition)),
	);
	return candidates.filter(
		(each) => !(isExternFunction(each) && isInHeader(each) && defined.has(titleOf(each.definition))),
	);
}

/** A top-level symbol before a member, code before its tests, and then what the rest of the code uses most. */
function bestFirst({ repository }: QuestionContext, candidates: Candidate[], name: string): Candidate[] {
	const importances = candidates.length > 1 ? repository.store.importances() : new Map<number, number>();
	function scoreOf({ file, definition: { path, kind, startLine, endLine } }: Candidate): number {
		const indexed = repository.files.get(file);
		const forExactName = path.join(".") === name ? 4 : 1;
		const forKind = kind === "function" || kind === "type" ? 1 : 0.4;
		const forFile = isTest(file) || indexed?.stored?.isGenerated ? 0.02 : 1;
		const forUse = (importances.get(idOf(indexed)) ?? USUAL_IMPORTANCE) ** 0.3;
		const forLength = Math.log2(4 + Math.min(endLine - startLine, 60));
		return forExactName * forKind * forFile * forUse * forLength;
	}
	// As within one file, a definition inside a body counts only if no other has the name.
	const outer = candidates.filter(({ definition }) => !definition.isLocal);
	const definitions = withoutPrototypes(outer.length > 0 ? outer : candidates);
	const withoutOverloads = uniqBy(definitions, ({ file, definition }) => `${file}\0${definition.path.join()}`);
	return byScore(withoutOverloads, scoreOf, ({ file }) => file);
}

const matchOf = ({ path, isGenerated }: Source, definition: Definition): Match => ({
	file: path,
	symbol: definition.path.join("."),
	span: formatSpan(definition.startLine, definition.endLine),
	label: describeDefinition(definition),
	notes: compact([isTest(path) && "test", isGenerated && "generated"]),
});

/** In a folder, a name that nothing there defines may be an alias, or come from another folder. */
function importersOf({ repository }: QuestionContext, name: string, { mentioningFiles }: FolderSearch): string[] {
	const imports = (file: string) => importsOfFile(repository, file).some(({ as }) => as === name);
	return mentioningFiles.slice(0, MAX_IMPORTERS_FOLLOWED).filter(imports);
}

/** Outlines omit some declarations, so a file that only mentions an undefined name may still declare it. */
async function firstMentionOf(context: QuestionContext, name: string, { mentioningFiles }: FolderSearch) {
	const { repository, policy, shownPath } = context;
	const word = lastWordOf(name);
	// The text must be checked, since the index ignores case and `mentioningFiles` covers all names asked for.
	const path = mentioningFiles
		.toSorted()
		.slice(0, MAX_IMPORTERS_FOLLOWED)
		.find((each) => textAsDelivered(repository, each)?.includes(word));
	if (path) await policy.relyOn(path);
	return path && shownPath(path);
}

/** Asks `read` about the files of the first `count` matches, and of all that may have displaced a C prototype. */
async function relyOnBest({ policy }: QuestionContext, ranked: Candidate[], count: number): Promise<void> {
	const filesOf = (candidates: Candidate[]) => [...new Set(candidates.map(({ file }) => file))];
	await policy.relyOnFirst(filesOf(ranked), filesOf(ranked.slice(0, count)).length);
	await policy.relyOnFirst(filesOf(ranked).filter((file) => familyOfPath(file) === "c"));
}

async function find(context: QuestionContext, name: string, { path, page }: LookupQuestion, search?: FolderSearch) {
	const defined = search?.candidates.get(name) ?? [];
	const followed =
		defined.length > 0
			? undefined
			: await followImport(context, search ? importersOf(context, name, search) : [path], name);
	const ranked = bestFirst(context, followed?.candidates ?? defined, name);
	if (ranked.length === 0) {
		const { file, module = "" } = followed?.outside ?? {};
		// The module's name is shown only if it occurs in the text that `read` delivers.
		const mayNameModule = file && (await openSource(context, file))?.text.includes(module);
		const nearest = search ? await nearestInFolder(context, path, name) : [];
		const mentionedIn = search && (await firstMentionOf(context, name, search));
		return { name, matches: [], count: 0, pages: 1, nearest, mentionedIn, outside: mayNameModule ? module : undefined };
	}
	// Each match that is counted costs a read, so under a deadline the count stops at the end of the page.
	const mostCounted = context.budget.hasNoDeadline ? ranked.length : page * MATCHES_ON_A_PAGE;
	await relyOnBest(context, ranked, mostCounted + 1);
	// With one match, `page` refers to the pages of its code or its impact.
	const onPage = ranked.length === 1 ? ranked : ranked.slice((page - 1) * MATCHES_ON_A_PAGE, page * MATCHES_ON_A_PAGE);
	const matches: Match[] = [];
	for (const { file, definition } of onPage) {
		const source = await openSource(context, file);
		if (source) matches.push(matchOf(source, definition));
	}
	const pages = Math.ceil(Math.min(ranked.length, mostCounted + 1) / MATCHES_ON_A_PAGE);
	const count = Math.min(ranked.length, mostCounted);
	return { name, matches, count, hasMore: ranked.length > count, pages, nearest: [] };
}

export async function answerLookup(context: QuestionContext, question: LookupQuestion) {
	const { repository, policy, budget, shownPath } = context;
	const { path, isFolder, names, page } = question;
	if (!isFolder) await addWithPackage(repository, path, budget);
	const search = isFolder ? await searchFolder(context, path, names) : undefined;
	const found: (Found & { pages: number })[] = [];
	for (const name of names) found.push(await find(context, name, question, search));

	const pages = Math.max(...found.map((each) => each.pages));
	const hasNoFiles = isFolder && hasNoFilesIn(repository, path);
	const isSingleMatch = found.length === 1 && found[0]?.count === 1;
	if (!hasNoFiles && !isSingleMatch) checkPage(page, pages);
	const { unsearched = 0, unchecked = [], unparsed = [] } = search ?? {};
	const unfinished = [
		...gapOf(unsearched, "not searched yet"),
		...(await policy.gapOf(unchecked, "with the name not checked yet")),
	];
	const gaps = [
		...unfinished,
		...gapOf(unparsed.length, "with the name that did not parse"),
		...(isFolder ? gapsIn(repository, path, shownPath) : []),
	];
	const hasUncountedPages = found.some(({ hasMore }) => hasMore);
	return { found, pages, hasUncountedPages, hasNoFiles, gaps, isUnfinished: unfinished.length > 0 };
}
