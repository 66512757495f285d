// The uses of the symbols that use a symbol.
import { familyOfPath, fileNameOf, folderOf, isTest } from "../facts/file-kinds.ts";
import { namesIn } from "../facts/words.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { findFiles, likeliestFirst } from "../repository/find-files.ts";
import type { Inquiry } from "../repository/question.ts";
import type { RepoFile } from "../repository/repository.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { moduleWordOf } from "./direct-uses.ts";
import { CONSTRUCTOR, isHiddenFrom, mayReach, nameOf, type Sought } from "./judge-mention.ts";
import { emptyLevel, type Level, type UseChecker } from "./use-checker.ts";

/** How many direct dependents are followed, and how many files are checked for them, unless the caller waits. */
const QUICK = { dependents: 40, files: 100 };
const WITHOUT_DEADLINE = { dependents: 2000, files: Number.POSITIVE_INFINITY };
const SHARE_FOR_SEARCHING = 0.85;
/** These are used by the language or by a tool, and not by name. */
const UNNAMED = /^(?:__\w+__|default|exports|main)$/;
const isUnnamed = (path: string[], file: string): boolean =>
	UNNAMED.test(path.at(-1) ?? "") || (file.endsWith(".go") && path.join() === "init");

export interface SecondLevel extends Level {
	/** How many direct dependents there are to follow. */
	dependents: number;
	/** Files whose code has a dependent's name, and nothing that leads to that dependent. */
	unlinked: Set<string>;
}

/** The symbols around the sure uses, outside tests. */
function dependentsOf({ uses, soughts }: Level): Sought[] {
	const dependents = new Map<string, Sought>();
	const ownNames = new Set(soughts.map(nameOf));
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
			if (kind === "means" && !isOwn && name && !isUnnamed(path, file) && !ownNames.has(name) && path[0] !== "tests")
				dependents.set(`${file}\0${path.join()}`, { file, path });
		}
	}
	return [...dependents.values()];
}

/** A file in reach of a member has one of these too: the name of its owner, its module or its package. */
const marksOf = ({ file, path }: Sought): string[] =>
	path.length > 1 ? [path.at(-2) ?? "", moduleWordOf(file), fileNameOf(folderOf(file))].filter(Boolean) : [];

export async function findSecondUses(inquiry: Inquiry, checker: UseChecker, direct: Level): Promise<SecondLevel> {
	const { repository, effort } = inquiry;
	const { family, judging, isOfFamily } = checker;
	const limits = effort.hasNoDeadline ? WITHOUT_DEADLINE : QUICK;
	const dependents = dependentsOf(direct);
	const level = emptyLevel(dependents.slice(0, limits.dependents));
	const near = direct.soughts[0]?.file ?? "";
	/** The words that its users have: its name, and for a default export its module's. */
	function wordsOf(sought: Sought): string[] {
		const isDefault = judging.follower
			.inFile(sought.file, "default")
			.places.some(({ name }) => name === sought.path.join());
		return [nameOf(sought), ...(isDefault ? [moduleWordOf(sought.file)] : [])].filter(Boolean);
	}
	const names = [...new Set(level.soughts.flatMap((sought) => [...wordsOf(sought), ...marksOf(sought)]))];
	const search = { names, accepts: isOfFamily, near, share: SHARE_FOR_SEARCHING };
	const { found, unsearched } = await findFiles(inquiry, { ...search, columns: ["code", "other"] });
	level.unsearched = unsearched;

	function isInReach(file: RepoFile, sought: Sought): boolean {
		if (file.path === sought.file || sharesPackage(family, file.path, sought.file)) return true;
		if (sought.path.length === 1) return mayReach(file.path, family, sought, judging);
		if (family === "go") return found.get(fileNameOf(folderOf(sought.file)))?.has(file) ?? true;
		return marksOf(sought).some((mark) => found.get(mark)?.has(file));
	}
	const wanted = new Map<RepoFile, Sought[]>();
	const unlinked = new Set<string>();
	for (const sought of level.soughts) {
		const name = nameOf(sought);
		const inCode = new Set(repository.store.withNames(namesIn(name), ["code"]));
		for (const file of new Set(wordsOf(sought).flatMap((word) => [...(found.get(word) ?? [])]))) {
			const mayBeCode = !file.isCurrent || inCode.has(file.stored?.id ?? -1);
			if (isHiddenFrom(file.path, family, sought)) continue;
			if (!mayBeCode && wordsOf(sought).length === 1) continue;
			if (effort.isLate()) level.unchecked.add(file.path);
			else if (isInReach(file, sought)) wanted.set(file, [...(wanted.get(file) ?? []), sought]);
			else if (mayBeCode && sought.path.length > 1) unlinked.add(file.path);
			else if (mayBeCode && judging.follower.inFile(file.path, name).outside?.match(/^[@~#$.]/))
				unlinked.add(file.path);
			await yieldToEventLoop(effort);
		}
	}
	const ordered = likeliestFirst([...wanted.keys()], near);
	for (const { path } of ordered.slice(limits.files)) level.unchecked.add(path);
	await checker.check(
		level,
		ordered.slice(0, limits.files).map((file) => [file, wanted.get(file) ?? []]),
	);
	for (const [path, uses] of level.uses) if (uses.some(({ kind }) => kind === "may")) unlinked.add(path);
	return { ...level, dependents: dependents.length, unlinked };
}
