// The second level of an impact: the uses of the direct dependents, which are the symbols that use the target.

import { getOrInsert } from "@pi-lean/core/text";
import type { Definition } from "../facts/definitions.ts";
import { familyOfPath, fileNameOf, folderOf, isTest } from "../facts/file-kinds.ts";
import { ignoresCase } from "../facts/spellings.ts";
import { aliasesOfModule, sharesPackage } from "../links/resolve-module.ts";
import { findFiles, likeliestFirst } from "../repository/find-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { idOf, type RepoFile } from "../repository/repository.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { moduleNameOf } from "./direct-uses.ts";
import { CONSTRUCTOR, isHiddenFrom, mayImport, nameOf, type TargetSymbol } from "./judge-mention.ts";
import { emptySearch, type UseChecker, type UseSearch } from "./use-checker.ts";

/** How many direct dependents are followed, and how many files are checked for them, unless the caller waits. */
const QUICK = { dependents: 40, files: 100 };
const WITHOUT_DEADLINE = { dependents: 2000, files: Number.POSITIVE_INFINITY };
const TIME_SHARE_FOR_SEARCHING = 0.85;
/** The language or a tool uses these, such as `__str__`, so a search for the name would not find their users. */
const USED_IMPLICITLY = /^(?:__\w+__|default|exports|main)$/;
/** An import that starts like this is meant to lead into the project, even if it could not be followed. */
const PATH_OR_ALIAS = /^[@~#$.]/;

export interface IndirectSearch extends UseSearch {
	/** How many direct dependents there are to follow. */
	dependentCount: number;
	/** Files whose code has a dependent's name, but no import that leads to that dependent. */
	unlinked: Set<string>;
}

/** Whether other code can use a definition by its name. `names` is its path without a constructor. */
function isUsedByName(file: string, { kind, label }: Definition, names: string[]): boolean {
	const name = names.at(-1);
	if (!name || USED_IMPLICITLY.test(name) || names[0] === "tests") return false;
	const family = familyOfPath(file);
	// In C, `EXPORT(name)(…)` is outlined under the macro's name, which is not what it declares.
	if (family === "c") return !(kind === "function" && /^[A-Z_]+$/.test(name) && !label.startsWith("#"));
	// A script's variables are its own working state.
	if (family === "bash") return kind !== "variable";
	return !(file.endsWith(".go") && names.join() === "init");
}

/** The symbols that contain a direct use, outside tests. */
function dependentsOf({ uses, targets }: UseSearch): TargetSymbol[] {
	const dependents = new Map<string, TargetSymbol>();
	const targetNames = new Set(targets.map(nameOf));
	for (const [file, inFile] of uses) {
		if (isTest(file)) continue;
		for (const { kind, within, isInTarget } of inFile) {
			if (kind !== "direct" || isInTarget || !within) continue;
			const dependent = { file, path: within.path.filter((name) => !CONSTRUCTOR.test(name)) };
			if (isUsedByName(file, within, dependent.path) && !targetNames.has(nameOf(dependent)))
				dependents.set(`${file}\0${dependent.path.join()}`, dependent);
		}
	}
	return [...dependents.values()];
}

/** For `Job.run` in `queue/jobs.ts`: `Job`, `jobs` and `queue`. A file with none of these is taken not to use `run`. */
const wordsOfOwner = ({ file, path }: TargetSymbol): string[] =>
	path.length > 1 ? [path.at(-2) ?? "", moduleNameOf(file), fileNameOf(folderOf(file))].filter(Boolean) : [];

export async function findIndirectUses(context: QuestionContext, checker: UseChecker, direct: UseSearch) {
	const { repository, budget } = context;
	const { family, resolver, isOfFamily } = checker;
	const limits = budget.hasNoDeadline ? WITHOUT_DEADLINE : QUICK;
	const dependents = dependentsOf(direct);
	const search = emptySearch(dependents.slice(0, limits.dependents));
	const near = direct.targets[0]?.file ?? "";
	/** The words that a file must contain to use a symbol: its name, or for a default export the module's name. */
	function wordsOf(target: TargetSymbol): string[] {
		const { file, path } = target;
		const isDefault = resolver.inFile(file, "default").places.some(({ name }) => name === path.join());
		const modules = isDefault ? [moduleNameOf(file), ...aliasesOfModule(repository, file)] : [];
		return [nameOf(target), ...modules].filter(Boolean);
	}
	const names = [...new Set(search.targets.flatMap((target) => [...wordsOf(target), ...wordsOfOwner(target)]))];
	const scope = { names, accepts: isOfFamily, near, share: TIME_SHARE_FOR_SEARCHING, ignoresCase: ignoresCase(family) };
	const { found, unsearched } = await findFiles(context, { ...scope, columns: ["code", "other"] });
	search.unsearched = unsearched;

	function canSee(file: RepoFile, target: TargetSymbol): boolean {
		if (file.path === target.file || sharesPackage(family, file.path, target.file)) return true;
		if (target.path.length === 1) return mayImport(file.path, target, checker);
		if (family === "go") return found.get(fileNameOf(folderOf(target.file)))?.has(file) ?? true;
		return wordsOfOwner(target).some((word) => found.get(word)?.has(file));
	}
	const hasUnresolvedImport = ({ path }: RepoFile, name: string) =>
		PATH_OR_ALIAS.test(resolver.inFile(path, name).outside ?? "");
	const targetsByFile = new Map<RepoFile, TargetSymbol[]>();
	const unlinked = new Set<string>();
	for (const target of search.targets) {
		const name = nameOf(target);
		const inCode = new Set(repository.store.withName(name, "code"));
		for (const file of new Set(wordsOf(target).flatMap((word) => [...(found.get(word) ?? [])]))) {
			const mayBeCode = !file.isCurrent || inCode.has(idOf(file));
			if (isHiddenFrom(file.path, family, target)) continue;
			// Only a default export, which has further words, can be used by code that lacks its name.
			if (!mayBeCode && wordsOf(target).length === 1) continue;
			if (budget.isLate()) search.unchecked.add(file.path);
			else if (canSee(file, target)) getOrInsert(targetsByFile, file, () => []).push(target);
			else if (mayBeCode && (target.path.length > 1 || hasUnresolvedImport(file, name))) unlinked.add(file.path);
			await yieldToEventLoop(budget);
		}
	}
	const ordered = likeliestFirst(targetsByFile.keys(), near);
	for (const { path } of ordered.slice(limits.files)) search.unchecked.add(path);
	// Reading the types of every dependent's users would take most of an answer's time.
	const readsTypes = budget.hasNoDeadline;
	await checker.check(search, ordered.slice(0, limits.files), (file) => targetsByFile.get(file) ?? [], readsTypes);
	for (const [path, uses] of search.uses) if (uses.some(({ kind }) => kind === "possible")) unlinked.add(path);
	return { ...search, dependentCount: dependents.length, unlinked };
}
