// The first level of an impact: the uses of the target symbol, by its own name and by its aliases.
import { compact, partition } from "es-toolkit/array";
import { wasSeen } from "../collections.ts";
import { fileNameOf, folderOf, isInFolder } from "../facts/file-kinds.ts";
import { hasTags, ignoresCase, tagOf } from "../facts/spellings.ts";
import { aliasesOfModule, moduleOf, packageNameOf } from "../links/resolve-module.ts";
import { importsByName } from "../links/resolve-name.ts";
import { findFiles, likeliestFirst } from "../repository/find-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { filesWhere, type RepoFile } from "../repository/repository.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { isNamelessDefault, mayImport, nameOf } from "./judge-mention.ts";
import { emptySearch, type UseChecker, type UseSearch } from "./use-checker.ts";

/** Each round searches for the aliases that the previous round found. */
const MAX_ROUNDS = 10;
const SHARE_FOR_LATER_SEARCHES = 0.85;

/** What one round looks for. */
interface SearchTerms {
	names: string[];
	/** Files whose default export is the symbol. Their importers can call it anything, but must name the module. */
	defaults: string[];
}

/** `money` for `lib/money.ts` or `money/index.ts`. An import of the file contains this word, unless it is just ".". */
export const moduleNameOf = (path: string): string => fileNameOf(moduleOf(path));

async function filesToCheck(
	context: QuestionContext,
	checker: UseChecker,
	search: UseSearch,
	{ names, defaults }: SearchTerms,
	isFirstRound: boolean,
): Promise<RepoFile[]> {
	const { repository, budget } = context;
	const near = search.targets[0]?.file ?? "";
	// A file such as `money/index.ts` can be imported as "." from inside its folder, with no word to search for.
	const ownFolders = defaults.filter((path) => moduleOf(path) === folderOf(path)).map(folderOf);
	// A file can also be imported by its package's name in package.json, or by a path alias.
	const modules = [
		...defaults.map(moduleNameOf),
		...defaults.flatMap((path) => [...packageNameOf(repository, path), ...aliasesOfModule(repository, path)]),
	].filter(Boolean);
	const hasVueFiles = checker.family === "javascript" && [...repository.files.keys()].some(hasTags);
	const tags = hasVueFiles && isFirstRound ? names.flatMap((name) => tagOf(name) ?? []) : [];
	const { found, unsearched } = await findFiles(context, {
		names: [...names, ...modules, ...tags],
		ignoresCase: ignoresCase(checker.family),
		columns: ["code", "other"],
		near,
		accepts: (file) => isFirstRound || checker.isOfFamily(file),
		share: isFirstRound ? undefined : SHARE_FOR_LATER_SEARCHES,
	});
	search.unsearched = Math.max(search.unsearched, unsearched);
	const having = (words: string[]) => words.flatMap((word) => [...(found.get(word) ?? [])]);
	const inOwnFolders = filesWhere(repository, ({ path }) => ownFolders.some((folder) => isInFolder(path, folder)));
	const files = new Set(isFirstRound ? [...having(names), ...having(tags).filter(({ path }) => hasTags(path))] : []);
	// An alias is often a common word, which means the symbol only where an import leads to it.
	for (const file of new Set([...having(names), ...having(modules), ...inOwnFolders])) {
		if (files.has(file) || !checker.isOfFamily(file)) continue;
		if (budget.isLate()) search.unchecked.add(file.path);
		else if (search.targets.some((target) => mayImport(file.path, target, checker))) files.add(file);
		await yieldToEventLoop(budget);
	}
	const definingFile = isFirstRound ? repository.files.get(near) : undefined;
	if (definingFile) files.delete(definingFile);
	const [inFamily, others] = partition(likeliestFirst(files, near), checker.isOfFamily);
	return compact([definingFile, ...inFamily, ...others]);
}

export async function findDirectUses(context: QuestionContext, checker: UseChecker, file: string, paths: string[][]) {
	const otherNames = new Set<string>();
	const search = emptySearch(paths.map((path) => ({ file, path, otherNames })));
	let terms: SearchTerms = search.targets.some((each) => isNamelessDefault(each, checker.family))
		? { names: [], defaults: [file] }
		: { names: [...new Set(search.targets.map(nameOf))], defaults: [] };
	const knownDefaults = new Set(terms.defaults);
	for (let round = 0; round < MAX_ROUNDS && terms.names.length + terms.defaults.length > 0; round++) {
		const files = await filesToCheck(context, checker, search, terms, round === 0);
		const aliases = await checker.check(search, files, () => search.targets);
		terms = { names: [], defaults: [] };
		// Only JavaScript, Python and Rust can re-export an alias. Elsewhere, no other file can use it.
		if (!importsByName(checker.family)) break;
		for (const { path, name } of aliases) {
			if (name === "default" && !wasSeen(knownDefaults, path)) terms.defaults.push(path);
			if (name !== "default" && !wasSeen(otherNames, name)) terms.names.push(name);
		}
	}
	return search;
}
