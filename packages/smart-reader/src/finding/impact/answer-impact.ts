// One page of what depends on a symbol.

import { hashText, printable } from "@pi-lean/core/text";
import { compact, uniqBy } from "es-toolkit/array";
import { checkPage } from "../../replies/paginate.ts";
import { byScore } from "../collections.ts";
import { findDefinitions } from "../facts/definitions.ts";
import { isTest } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { addWithPackage, type Repository } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import { findDirectUses } from "./direct-uses.ts";
import { findIndirectUses, type IndirectSearch } from "./indirect-uses.ts";
import { isMember } from "./judge-member.ts";
import { CONSTRUCTOR } from "./judge-mention.ts";
import { affectedIn, coverageOf, linesOf } from "./report.ts";
import { type FileImpact, pagesOf } from "./sections.ts";
import { createUseChecker, type UseSearch } from "./use-checker.ts";

const MOST_AFFECTED = 3;
/** If a member has more `possible` uses than this, only their line numbers are given. */
const MAX_POSSIBLE_USES_WITH_CODE = 25;
/** A bare name can match a member of every type in the file, and each is judged against every use. */
const MAX_DEFINITIONS = 50;

export interface ImpactQuestion {
	/** From the root. */
	file: string;
	symbol: string;
	page: number;
}

/** The latest search with several pages. While no file changes, later pages reuse it, so that they join up. */
let lastSearch: { key: string; state: string; direct: UseSearch; indirect: IndirectSearch } | undefined;

const stampOf = ({ files }: Repository): string =>
	hashText([...files.values()].map(({ path, stamp }) => path + stamp).join());

/** The qualified names, such as `["Store", "get"]`, of the symbols that a name means. Overloads are one. */
function qualifiedNamesOf({ path: file, definitions }: Source, symbol: string): string[][] {
	const lastName = /[\p{ID_Continue}$]+(?=\W*$)/u.exec(symbol)?.[0];
	// In `var a, b int`, `b` is an alias of the definition of `a`.
	const paths = findDefinitions(definitions, symbol, file).map(
		({ path, aliases }) => [path, ...aliases].find((each) => each.at(-1) === lastName) ?? path,
	);
	return uniqBy(paths, (path) => path.join());
}

/** A constructor is called by its class's name, and Ruby's `name=` is written `name =`. */
function withCallSpellings(path: string[]): string[][] {
	const owners = path.slice(0, -1);
	const name = path.at(-1) ?? "";
	if (owners.length > 0 && CONSTRUCTOR.test(name)) return [path, owners];
	return /^\w+=$/.test(name) ? [path, [...owners, name.slice(0, -1)]] : [path];
}

/** The search for the uses, or the latest one if this is a later page of it. */
async function searchFor(context: QuestionContext, source: Source, symbols: string[][], page: number) {
	const { path: file, family = "" } = source;
	const { repository, budget, isRetry } = context;
	const key = JSON.stringify([repository.root, file, symbols, budget.hasNoDeadline]);
	if (page > 1 && !isRetry && lastSearch?.key === key && lastSearch.state === stampOf(repository)) return lastSearch;
	const checker = createUseChecker(context, family);
	const direct = await findDirectUses(context, checker, file, symbols);
	return { key, direct, indirect: await findIndirectUses(context, checker, direct) };
}

/** The defining file comes first, and the tests last. */
function filesOf({ shownPath }: QuestionContext, file: string, direct: UseSearch, indirect: UseSearch): FileImpact[] {
	const possibleUses = [...direct.uses.values()].flat().filter(({ kind }) => kind === "possible").length;
	const forMembers = possibleUses > MAX_POSSIBLE_USES_WITH_CODE ? "numbers" : "lines";
	const rank = (path: string) => (path === file ? 2 : isTest(path) ? 0 : 1);
	const paths = new Set([...direct.uses.keys(), ...indirect.uses.keys()]);
	return byScore(paths, rank, (path) => path).map((path) => ({
		path,
		shownPath: printable(shownPath(path)),
		ofTarget: direct.uses.get(path) ?? [],
		ofDependents: indirect.uses.get(path) ?? [],
		doubtfulDetail: direct.targets.every(isMember) ? forMembers : "full",
	}));
}

/** The other files that use the symbol most, tests aside. */
function mostAffectedOf(files: FileImpact[], definingFile: string): string[] {
	const sureUses = ({ ofTarget }: FileImpact) => ofTarget.filter(({ kind }) => kind === "direct").length;
	const users = files.filter((each) => each.path !== definingFile && !isTest(each.path) && sureUses(each) > 0);
	const most = byScore(users, sureUses).slice(0, MOST_AFFECTED);
	return most.map(({ path }) => path);
}

/** The result has no `impact` if the file, as `read` delivers it, does not define the symbol. */
export async function answerImpact(context: QuestionContext, { file, symbol, page }: ImpactQuestion) {
	const { repository, policy, budget, shownPath } = context;
	const addedPackage = await addWithPackage(repository, file, budget);
	await policy.relyOnFirst([file]);
	if (!(await policy.isConfirmed())) return {};
	await indexFiles(repository, compact([repository.files.get(file)]), budget);
	const source = await openSource(context, file);
	const symbols = source ? qualifiedNamesOf(source, symbol) : [];
	if (!source || symbols.length === 0) return {};

	const search = await searchFor(context, source, symbols.slice(0, MAX_DEFINITIONS).flatMap(withCallSpellings), page);
	const files = filesOf(context, file, search.direct, search.indirect);
	const pages = pagesOf(files);
	const { gaps, isUnfinished } = await coverageOf(context, search.direct, search.indirect);
	// The other files of a remembered search were checked against `read` when it was made.
	for (const block of pages[page - 1] ?? []) await policy.relyOn(block.file.path);
	lastSearch = pages.length > 1 && (await policy.isConfirmed()) ? { ...search, state: stampOf(repository) } : undefined;
	checkPage(page, pages.length);

	const lines = linesOf(pages, page);
	const searched = (addedPackage ? ["", addedPackage] : [""]).map(shownPath).join(" and ");
	if (searched !== ".") lines.unshift(printable(`[searched in ${searched}]`));
	if (symbols.length > MAX_DEFINITIONS)
		gaps.push(`only the first ${MAX_DEFINITIONS} of ${symbols.length} symbols with this name were searched for`);
	const name = symbols.length === 1 ? symbols.flat().join(".") : symbol;
	const affected = [1, 2].flatMap((depth) => files.flatMap((each) => affectedIn(each, depth)));
	const mostAffected = mostAffectedOf(files, file);
	return { impact: { name, lines, pages: pages.length, gaps, isUnfinished, affected, mostAffected } };
}
