// Goes through files for the uses of some symbols, within the time that there is.
import { isTopLevel, namesOf } from "../facts/definitions.ts";
import { familyOfPath, fileNameOf } from "../facts/file-kinds.ts";
import { copyOf, namesIn } from "../facts/words.ts";
import { moduleOf } from "../links/resolve-module.ts";
import { createFollower, type Place } from "../links/resolve-name.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { Inquiry } from "../repository/question.ts";
import type { RepoFile } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import { findUses, type Use } from "./find-uses.ts";
import { type Judging, nameOf, type Sought } from "./judge-mention.ts";

/** Checking a file takes far less time than indexing it. */
const SHARE_FOR_INDEXING = 0.8;

/** The uses of some symbols, and how far the search for them got. */
export interface Level {
	soughts: Sought[];
	/** By path. The texts are not kept, as those of thousands of files would take too much memory. */
	uses: Map<string, Use[]>;
	/** How many files there was no time to search for the names. */
	unsearched: number;
	/** The files with a name that there was no time to check. */
	unchecked: Set<string>;
	/** The files whose uses are known only in part, and those that are known without the symbols around them. */
	cut: Set<string>;
	unparsed: Set<string>;
}

export const emptyLevel = (soughts: Sought[]): Level => ({
	soughts,
	uses: new Map(),
	unsearched: 0,
	unchecked: new Set(),
	cut: new Set(),
	unparsed: new Set(),
});

export type UseChecker = ReturnType<typeof createUseChecker>;

/** For symbols of one family of languages. */
export function createUseChecker(inquiry: Inquiry, family: string) {
	const { repository, effort } = inquiry;
	const { store } = repository;
	const definers = new Map<string, Set<number>>();
	const topLevelNames = new Map<number, Set<string>>();

	/** The ids of the indexed files that have a symbol of this name, at any level. */
	function definersOf(name: string): Set<number> {
		const ids = definers.get(name) ?? new Set(store.withNames(namesIn(name), ["defined"]));
		definers.set(name, ids);
		return ids;
	}

	/** It goes by the index, so of a file that is not there yet the answer is no. */
	function defines({ path, name }: Place): boolean {
		const { stored, isCurrent } = repository.files.get(path) ?? {};
		if (!stored || !isCurrent || !definersOf(name).has(stored.id)) return false;
		const readNames = () =>
			store
				.factsOf(stored.id)
				?.definitions.flatMap((each) =>
					isTopLevel(each) && each.kind !== "impl" && each.kind !== "module" ? namesOf(each) : [],
				);
		const names = topLevelNames.get(stored.id) ?? new Set(readNames());
		topLevelNames.set(stored.id, names);
		return names.has(name);
	}

	/** A script without an ending may be in any language. */
	const isOfFamily = ({ path }: RepoFile) => familyOfPath(path) === family || !fileNameOf(path).includes(".");

	function isOnlyOne(sought: Sought): boolean {
		const name = nameOf(sought);
		const others = [...definersOf(name)].flatMap((id) => repository.byId.get(id) ?? []).filter(isOfFamily);
		// A header's declaration is of the same symbol.
		const rivals = others.filter(({ path }) => moduleOf(path) !== moduleOf(sought.file) && !/\.h\w*$/.test(path));
		return !rivals.some(({ path }) => defines({ path, name }));
	}

	const judging: Judging = { follower: createFollower(repository, family), defines, isOnlyOne };

	/** Checks each file for the symbols that it may have. Returns the other names that the files give them. */
	async function check(level: Level, files: [RepoFile, Sought[]][]): Promise<Place[]> {
		const aliases: Place[] = [];
		// A verdict depends on what the other files define, so they are all indexed first if there is time.
		const notIndexed = files.flatMap(([file]) => (file.isCurrent ? [] : file));
		await indexFiles(repository, notIndexed, { ...effort, isLate: () => effort.isLate(SHARE_FOR_INDEXING) });
		if (notIndexed.length > 0) definers.clear();
		for (const [count, [{ path }, soughts]] of files.entries()) {
			// However late it is, the first file is checked, as that is the likeliest.
			if (effort.isLate() && count > 0) {
				level.unchecked.add(path);
				continue;
			}
			const source = await openSource(inquiry, path);
			if (!source) continue;
			const found = findUses(source, soughts, family, judging);
			for (const use of found.uses) [use.code, use.name] = [copyOf(use.code), copyOf(use.name)];
			if (found.uses.length > 0) level.uses.set(path, found.uses);
			if (found.uses.length > 0 && source.failure) level.unparsed.add(path);
			if (found.isCut) level.cut.add(path);
			for (const name of found.aliases) aliases.push({ path, name });
			effort.report("checking", count + 1, files.length);
			await yieldToEventLoop(effort);
		}
		return aliases;
	}

	return { family, judging, isOfFamily, check };
}
