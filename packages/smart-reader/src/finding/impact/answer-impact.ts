// One page of what depends on a symbol.
import { hashText } from "@pi-lean/core/text";
import { findDefinitions } from "../facts/definitions.ts";
import { isTest } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { indexFiles } from "../repository/index-files.ts";
import { checkPage, type Page, pathLine, type QuestionContext } from "../repository/question.ts";
import { addWithPackage, type Repository } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import { findDirectUses } from "./direct-uses.ts";
import { findIndirectUses, type IndirectSearch } from "./indirect-uses.ts";
import { isMember } from "./judge-member.ts";
import { CONSTRUCTOR } from "./judge-mention.ts";
import { type Affected, affectedIn, coverageOf, linesOf } from "./report.ts";
import { type FileImpact, pagesOf } from "./sections.ts";
import { createUseChecker, type UseSearch } from "./use-checker.ts";

const MOST_AFFECTED = 3;
/** With more doubtful uses of a member than this, only their line numbers are given. */
const MAX_DOUBTFUL_LINES = 25;
/** A bare name can match a member of every type in the file, and each is judged against every use. */
const MAX_DEFINITIONS = 50;

export interface ImpactQuestion {
	/** From the root. */
	file: string;
	symbol: string;
	page: number;
}

export interface ImpactAnswer extends Page {
	/** The symbol's full name. */
	name: string;
	affected: Affected[];
	/** The other files that use it most, tests aside, from the root. */
	mostAffected: string[];
}

/** The latest search with several pages. While no file changes, later pages reuse it, so that they join up. */
let lastSearch: { key: string; state: string; direct: UseSearch; indirect: IndirectSearch } | undefined;

const stateOf = ({ files }: Repository): string =>
	hashText([...files.values()].map(({ path, stamp }) => path + stamp).join());

/** The paths of the symbols that a name means. Overloads are one. */
function pathsOf({ path: file, definitions }: Source, symbol: string): string[][] {
	const word = /[\p{ID_Continue}$]+(?=\W*$)/u.exec(symbol)?.[0];
	// In `var a, b int`, `b` is an alias of the definition of `a`.
	const paths = findDefinitions(definitions, symbol, file).map(
		({ path, aliases }) => [path, ...aliases].find((each) => each.at(-1) === word) ?? path,
	);
	return [...new Map(paths.map((path) => [path.join(), path])).values()];
}

/** A constructor is called by its class's name, and Ruby's `name=` is written `name =`. */
function withPathsInUse(path: string[]): string[][] {
	const owners = path.slice(0, -1);
	const name = path.at(-1) ?? "";
	if (owners.length > 0 && CONSTRUCTOR.test(name)) return [path, owners];
	return /^\w+=$/.test(name) ? [path, [...owners, name.slice(0, -1)]] : [path];
}

/** The result has no `impact` if the file, as `read` delivers it, does not define the symbol. */
export async function answerImpact(
	context: QuestionContext,
	{ file, symbol, page }: ImpactQuestion,
): Promise<{ impact?: ImpactAnswer }> {
	const { repository, policy, budget } = context;
	const addedPackage = await addWithPackage(repository, file, budget);
	await policy.relyOnFirst([file]);
	if (!(await policy.isConfirmed())) return {};
	await indexFiles(repository, [repository.files.get(file) ?? []].flat(), budget);
	const source = await openSource(context, file);
	if (!source) return {};
	const paths = pathsOf(source, symbol);
	if (paths.length === 0) return {};
	const impact = await impactOf(context, source, paths.slice(0, MAX_DEFINITIONS).flatMap(withPathsInUse), page);
	const searched = ["", ...(addedPackage ? [addedPackage] : [])].map((folder) => pathLine(context, folder));
	if (searched.join() !== ".") impact.lines.unshift(`[searched in ${searched.join(" and ")}]`);
	if (paths.length > MAX_DEFINITIONS)
		impact.gaps.push(`only the first ${MAX_DEFINITIONS} of ${paths.length} symbols with this name were searched for`);
	return { impact: { ...impact, name: paths.length === 1 ? paths.flat().join(".") : symbol } };
}

async function impactOf(
	context: QuestionContext,
	{ path: file, family = "" }: Source,
	paths: string[][],
	page: number,
): Promise<Omit<ImpactAnswer, "name">> {
	const { repository, policy, budget, isRetry } = context;
	const checker = createUseChecker(context, family);
	const key = JSON.stringify([repository.root, file, paths, budget.hasNoDeadline]);
	const remembered =
		page > 1 && !isRetry && lastSearch?.key === key && lastSearch.state === stateOf(repository)
			? lastSearch
			: undefined;
	const direct = remembered?.direct ?? (await findDirectUses(context, checker, file, paths));
	const indirect = remembered?.indirect ?? (await findIndirectUses(context, checker, direct));

	const doubtful = [...direct.uses.values()].flat().filter(({ kind }) => kind === "possible").length;
	const forMembers = doubtful > MAX_DOUBTFUL_LINES ? "numbers" : "lines";
	const doubtfulDetail = direct.targets.every(isMember) ? forMembers : "full";
	const rank = (path: string) => (path === file ? 0 : isTest(path) ? 2 : 1);
	const files = new Map<string, FileImpact>();
	for (const path of [...new Set([...direct.uses.keys(), ...indirect.uses.keys()])].sort(
		(a, b) => rank(a) - rank(b) || (a < b ? -1 : 1),
	))
		files.set(path, {
			path,
			shown: pathLine(context, path),
			direct: direct.uses.get(path) ?? [],
			indirect: indirect.uses.get(path) ?? [],
			doubtfulDetail,
		});
	const pages = pagesOf([...files.values()]);
	const coverage = await coverageOf(context, direct, indirect);
	// The other files of a remembered search were checked against `read` when it was made.
	for (const { path } of pages[page - 1] ?? []) await policy.relyOn(path);
	lastSearch =
		pages.length > 1 && (await policy.isConfirmed())
			? { key, state: stateOf(repository), direct, indirect }
			: undefined;
	checkPage(page, pages.length);

	const sureUses = (each: FileImpact) => each.direct.filter(({ kind }) => kind === "direct").length;
	const users = [...files.values()].filter((each) => rank(each.path) === 1 && sureUses(each) > 0);
	return {
		lines: linesOf(pages, page, files),
		pages: pages.length,
		affected: [1, 2].flatMap((depth) => [...files.values()].flatMap((each) => affectedIn(each, depth))),
		mostAffected: users
			.sort((a, b) => sureUses(b) - sureUses(a))
			.slice(0, MOST_AFFECTED)
			.map(({ path }) => path),
		...coverage,
	};
}
