// The uses of a symbol itself, under its own name and under every other that imports and exports give it.
import { fileNameOf, folderOf, isInFolder } from "../facts/file-kinds.ts";
import { moduleOf, packageNameOf } from "../links/resolve-module.ts";
import { importsByName } from "../links/resolve-name.ts";
import { findFiles, likeliestFirst } from "../repository/find-files.ts";
import type { Inquiry } from "../repository/question.ts";
import type { RepoFile } from "../repository/repository.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { isNamelessDefault, mayReach, nameOf, type Sought } from "./judge-mention.ts";
import { emptyLevel, type Level, type UseChecker } from "./use-checker.ts";

/** An alias can be given an alias in turn. */
const MAX_ROUNDS = 10;
const SHARE_FOR_LATER_SEARCHES = 0.85;

/** What one round looks for. */
interface Leads {
	names: string[];
	/** Files whose default export is the symbol. Their importers can call it anything, but must name the module. */
	defaults: string[];
}

/** The word that an import of this file must have. An `index` file can also be imported as "." from its own folder. */
export const moduleWordOf = (path: string): string => fileNameOf(moduleOf(path));

async function filesToCheck(
	inquiry: Inquiry,
	checker: UseChecker,
	level: Level,
	{ names, defaults }: Leads,
	isFirstRound: boolean,
): Promise<RepoFile[]> {
	const { repository, effort } = inquiry;
	const near = level.soughts[0]?.file ?? "";
	const indexFolders = defaults.filter((path) => moduleOf(path) === folderOf(path)).map(folderOf);
	// An `index` file may be its package's entry, which goes by a name that is not its folder's.
	const modules = [
		...defaults.map(moduleWordOf),
		...defaults.flatMap((path) => packageNameOf(repository, path)),
	].filter(Boolean);
	const scope = isFirstRound
		? { accepts: () => true }
		: { accepts: checker.isOfFamily, share: SHARE_FOR_LATER_SEARCHES };
	const { found, unsearched } = await findFiles(inquiry, {
		names: [...names, ...modules],
		columns: ["code", "other"],
		near,
		...scope,
	});
	level.unsearched = Math.max(level.unsearched, unsearched);
	const having = (words: string[]) => words.flatMap((word) => [...(found.get(word) ?? [])]);
	const inIndexFolders = [...repository.files.values()].filter(({ path }) =>
		indexFolders.some((folder) => isInFolder(path, folder)),
	);
	const files = new Set(isFirstRound ? having(names) : []);
	// An alias is often a common word, which means the symbol only where an import leads to it.
	for (const file of new Set([...having(names), ...having(modules), ...inIndexFolders])) {
		if (files.has(file) || !checker.isOfFamily(file)) continue;
		if (effort.isLate()) level.unchecked.add(file.path);
		else if (level.soughts.some((sought) => mayReach(file.path, checker.family, sought, checker.judging)))
			files.add(file);
		await yieldToEventLoop(effort);
	}
	const own = isFirstRound ? repository.files.get(near) : undefined;
	const others = likeliestFirst(
		[...files].filter((file) => file !== own),
		near,
	);
	return [
		...(own ? [own] : []),
		...others.filter(checker.isOfFamily),
		...others.filter((file) => !checker.isOfFamily(file)),
	];
}

export async function findDirectUses(
	inquiry: Inquiry,
	checker: UseChecker,
	file: string,
	paths: string[][],
): Promise<Level> {
	const otherNames = new Set<string>();
	const level = emptyLevel(paths.map((path): Sought => ({ file, path, otherNames })));
	const names = [...new Set(level.soughts.map(nameOf))];
	let leads: Leads = level.soughts.some((each) => isNamelessDefault(each, checker.family))
		? { names: [], defaults: [file] }
		: { names, defaults: [] };
	const knownDefaults = new Set(leads.defaults);
	for (let round = 0; round < MAX_ROUNDS && leads.names.length + leads.defaults.length > 0; round++) {
		const files = await filesToCheck(inquiry, checker, level, leads, round === 0);
		const aliases = await checker.check(
			level,
			files.map((each) => [each, level.soughts]),
		);
		leads = { names: [], defaults: [] };
		// In the other languages, an alias ends with its file.
		for (const { path, name } of importsByName(checker.family) ? aliases : []) {
			const [known, fresh, lead] =
				name === "default" ? [knownDefaults, leads.defaults, path] : [otherNames, leads.names, name];
			if (!known.has(lead)) fresh.push(lead);
			known.add(lead);
		}
	}
	return level;
}
