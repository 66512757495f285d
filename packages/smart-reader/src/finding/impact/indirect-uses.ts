// The second level of an impact: the uses of the symbols that use the target.
import { familyOfPath, fileNameOf, folderOf, isTest } from "../facts/file-kinds.ts";
import { ignoresCase } from "../facts/spellings.ts";
import { namesIn } from "../facts/words.ts";
import { aliasesOfModule, sharesPackage } from "../links/resolve-module.ts";
import { findFiles, likeliestFirst } from "../repository/find-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import type { RepoFile } from "../repository/repository.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { moduleNameOf } from "./direct-uses.ts";
import { CONSTRUCTOR, isHiddenFrom, mayImport, nameOf, type TargetSymbol } from "./judge-mention.ts";
import { emptySearch, type UseChecker, type UseSearch } from "./use-checker.ts";

/** How many direct dependents are followed, and how many files are checked for them, unless the caller waits. */
const QUICK = { dependents: 40, files: 100 };
const WITHOUT_DEADLINE = { dependents: 2000, files: Number.POSITIVE_INFINITY };
const SHARE_FOR_SEARCHING = 0.85;
/** These are used by the language or by a tool, and not by name. */
const UNNAMED = /^(?:__\w+__|default|exports|main)$/;
const isUnnamed = (path: string[], file: string): boolean =>
	UNNAMED.test(path.at(-1) ?? "") || (file.endsWith(".go") && path.join() === "init");

export interface IndirectSearch extends UseSearch {
	/** How many direct dependents there are to follow. */
	dependents: number;
	/** Files whose code has a dependent's name, but no import that leads to that dependent. */
	unlinked: Set<string>;
}

/** The symbols that contain a direct use, outside tests. */
function dependentsOf({ uses, targets }: UseSearch): TargetSymbol[] {
	const dependents = new Map<string, TargetSymbol>();
	const ownNames = new Set(targets.map(nameOf));
	for (const [file, inFile] of uses) {
		for (const { kind, within, isOwn } of isTest(file) ? [] : inFile) {
			const path = within?.path.filter((name) => !CONSTRUCTOR.test(name)) ?? [];
			const name = path.at(-1);
			// In C, `EXPORT(name)(…)` is outlined under the macro's name, which is not what it declares.
			if (
				familyOfPath(file) === "c" &&
				within?.kind === "function" &&
				/^[A-Z_]+$/.test(name ?? "") &&
				!within.label.startsWith("#")
			)
				continue;
			// A script's variables are its own working state.
			if (within?.kind === "variable" && familyOfPath(file) === "bash") continue;
			if (kind === "direct" && !isOwn && name && !isUnnamed(path, file) && !ownNames.has(name) && path[0] !== "tests")
				dependents.set(`${file}\0${path.join()}`, { file, path });
		}
	}
	return [...dependents.values()];
}

/** A file in reach of a member has one of these too: the name of its owner, its module or its package. */
const wordsOfOwner = ({ file, path }: TargetSymbol): string[] =>
	path.length > 1 ? [path.at(-2) ?? "", moduleNameOf(file), fileNameOf(folderOf(file))].filter(Boolean) : [];

export async function findIndirectUses(
	context: QuestionContext,
	checker: UseChecker,
	direct: UseSearch,
): Promise<IndirectSearch> {
	const { repository, budget } = context;
	const { family, lookups, isOfFamily } = checker;
	const limits = budget.hasNoDeadline ? WITHOUT_DEADLINE : QUICK;
	const dependents = dependentsOf(direct);
	const search = emptySearch(dependents.slice(0, limits.dependents));
	const near = direct.targets[0]?.file ?? "";
	/** The words that a file must contain to use a symbol: its name, or for a default export the module's name. */
	function wordsOf(target: TargetSymbol): string[] {
		const isDefault = lookups.resolver
			.inFile(target.file, "default")
			.places.some(({ name }) => name === target.path.join());
		return [
			nameOf(target),
			...(isDefault ? [moduleNameOf(target.file), ...aliasesOfModule(repository, target.file)] : []),
		].filter(Boolean);
	}
	const names = [...new Set(search.targets.flatMap((target) => [...wordsOf(target), ...wordsOfOwner(target)]))];
	const scope = { names, accepts: isOfFamily, near, share: SHARE_FOR_SEARCHING, ignoresCase: ignoresCase(family) };
	const { found, unsearched } = await findFiles(context, { ...scope, columns: ["code", "other"] });
	search.unsearched = unsearched;

	function canSee(file: RepoFile, target: TargetSymbol): boolean {
		if (file.path === target.file || sharesPackage(family, file.path, target.file)) return true;
		if (target.path.length === 1) return mayImport(file.path, family, target, lookups);
		if (family === "go") return found.get(fileNameOf(folderOf(target.file)))?.has(file) ?? true;
		return wordsOfOwner(target).some((mark) => found.get(mark)?.has(file));
	}
	const wanted = new Map<RepoFile, TargetSymbol[]>();
	const unlinked = new Set<string>();
	for (const target of search.targets) {
		const name = nameOf(target);
		const inCode = new Set(repository.store.withNames(namesIn(name), ["code"]));
		for (const file of new Set(wordsOf(target).flatMap((word) => [...(found.get(word) ?? [])]))) {
			const mayBeCode = !file.isCurrent || inCode.has(file.stored?.id ?? -1);
			if (isHiddenFrom(file.path, family, target)) continue;
			if (!mayBeCode && wordsOf(target).length === 1) continue;
			if (budget.isLate()) search.unchecked.add(file.path);
			else if (canSee(file, target)) wanted.set(file, [...(wanted.get(file) ?? []), target]);
			else if (mayBeCode && target.path.length > 1) unlinked.add(file.path);
			else if (mayBeCode && lookups.resolver.inFile(file.path, name).outside?.match(/^[@~#$.]/))
				unlinked.add(file.path);
			await yieldToEventLoop(budget);
		}
	}
	const ordered = likeliestFirst([...wanted.keys()], near);
	for (const { path } of ordered.slice(limits.files)) search.unchecked.add(path);
	await checker.check(
		search,
		ordered.slice(0, limits.files).map((file) => [file, wanted.get(file) ?? []]),
		// Reading the types of every dependent's users would take most of an answer's time.
		budget.hasNoDeadline,
	);
	for (const [path, uses] of search.uses) if (uses.some(({ kind }) => kind === "possible")) unlinked.add(path);
	return { ...search, dependents: dependents.length, unlinked };
}
