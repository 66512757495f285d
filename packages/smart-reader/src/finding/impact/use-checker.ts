// Reads candidate files and records their uses of the target symbols, as far as time allows.

import { getOrInsert } from "@pi-lean/core/text";
import { isTopLevel, namesOf } from "../facts/definitions.ts";
import { familyOfPath, fileNameOf, isHeader } from "../facts/file-kinds.ts";
import { moduleOf } from "../links/resolve-module.ts";
import { createNameResolver, type NameInFile } from "../links/resolve-name.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { filesWithIds, idOf, type RepoFile } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { createTypedFiles } from "../types/typed-files.ts";
import { findUses, type Use } from "./find-uses.ts";
import { createMemberJudge, isMember } from "./judge-member.ts";
import { type Lookups, type MemberEvidence, nameOf, type TargetSymbol } from "./judge-mention.ts";

/** Checking a file takes far less time than indexing it. */
const SHARE_FOR_INDEXING = 0.8;

/** The uses of some symbols, and how far the search for them got. */
export interface UseSearch {
	targets: TargetSymbol[];
	/** By path. The texts are not kept, as those of thousands of files would take too much memory. */
	uses: Map<string, Use[]>;
	/** How many files there was no time to search for the names. */
	unsearched: number;
	/** The files that contain a target's name, but that there was no time to check. */
	unchecked: Set<string>;
	/** The files with too many mentions to list them all. */
	cut: Set<string>;
	/** The files that did not parse, whose uses therefore lack the enclosing symbol. */
	unparsed: Set<string>;
}

export const emptySearch = (targets: TargetSymbol[]): UseSearch => ({
	targets,
	uses: new Map(),
	unsearched: 0,
	unchecked: new Set(),
	cut: new Set(),
	unparsed: new Set(),
});

export type UseChecker = ReturnType<typeof createUseChecker>;

/** For symbols of one `family` of languages, such as "javascript", which includes TypeScript. */
export function createUseChecker(context: QuestionContext, family: string) {
	const { repository, budget } = context;
	const { store } = repository;
	const definers = new Map<string, Set<number>>();
	const topLevelNames = new Map<number, Set<string>>();

	/** The ids of the indexed files that have a symbol of this name, at any level. */
	const definersOf = (name: string) => getOrInsert(definers, name, () => new Set(store.withName(name, "defined")));

	function readTopLevelNames(id: number): Set<string> {
		const { definitions = [] } = store.factsOf(id) ?? {};
		return new Set(definitions.filter((each) => isTopLevel(each) && each.kind !== "module").flatMap(namesOf));
	}

	/** Whether a file has a top-level symbol of the name. The answer is no for a file that is not indexed yet. */
	function defines({ path, name }: NameInFile): boolean {
		const file = repository.files.get(path);
		const id = idOf(file);
		if (!file?.isCurrent || !definersOf(name).has(id)) return false;
		return getOrInsert(topLevelNames, id, () => readTopLevelNames(id)).has(name);
	}

	/** A script without a file extension may be in any language. */
	const isOfFamily = ({ path }: RepoFile) => familyOfPath(path) === family || !fileNameOf(path).includes(".");

	function isOnlyOne(target: TargetSymbol): boolean {
		const name = nameOf(target);
		const others = filesWithIds(repository, definersOf(name)).filter(isOfFamily);
		// A prototype in a C header declares the target itself, and is no rival.
		const rivals = others.filter(({ path }) => moduleOf(path) !== moduleOf(target.file) && !isHeader(path));
		return !rivals.some(({ path }) => defines({ path, name }));
	}

	const lookups: Lookups = { family, resolver: createNameResolver(repository, family), defines, isOnlyOne };
	const typedFiles = createTypedFiles(context, family, definersOf);
	const evidenceIn = createMemberJudge(context, typedFiles, lookups.resolver, family);

	/** Adds each file's uses to `search`. Returns the aliases that the files give the targets. */
	async function check(
		search: UseSearch,
		files: RepoFile[],
		targetsIn: (file: RepoFile) => TargetSymbol[],
		readsTypes = true,
	): Promise<NameInFile[]> {
		const aliases: NameInFile[] = [];
		// Whether a mention is a use depends on what other files define, so all are indexed first if there is time.
		const notIndexed = files.filter(({ isCurrent }) => !isCurrent);
		await indexFiles(repository, notIndexed, budget, SHARE_FOR_INDEXING);
		if (notIndexed.length > 0) definers.clear();
		typedFiles.wantMembers(search.targets.filter(isMember).map(nameOf));
		for (const [index, file] of files.entries()) {
			const { path } = file;
			const targets = targetsIn(file);
			// The first file is the likeliest, and is checked even when the time is up.
			if (budget.isLate() && index > 0) {
				search.unchecked.add(path);
				continue;
			}
			const source = await openSource(context, path);
			if (!source) continue;
			const evidence = new Map<TargetSymbol, MemberEvidence>();
			const skippedBefore = typedFiles.skipped;
			const members = source.family === family ? targets.filter(isMember) : [];
			for (const target of members) evidence.set(target, await evidenceIn(source, target, readsTypes));
			const ranOutOfTime = typedFiles.skipped > skippedBefore;
			if (ranOutOfTime) search.unchecked.add(path);
			const found = findUses(source, targets, lookups, evidence);
			if (found.uses.length > 0) search.uses.set(path, found.uses);
			if (found.uses.length > 0 && source.failure) search.unparsed.add(path);
			if (found.isCut) search.cut.add(path);
			for (const name of found.aliases) aliases.push({ path, name });
			budget.report("checking", index + 1, files.length);
			await yieldToEventLoop(budget);
		}
		return aliases;
	}

	return { ...lookups, isOfFamily, check };
}
