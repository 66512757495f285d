// Finds the files that contain a name. Indexed files are looked up in the index, and the others searched on the disk.
import { escapeRegExp } from "es-toolkit/string";
import { byScore } from "../collections.ts";
import { familyOfPath, folderOf, hasGeneratedPath, isTest } from "../facts/file-kinds.ts";
import { ignoresCase } from "../facts/spellings.ts";
import { NAME_CHAR, NAME_CHARS, namesIn } from "../facts/words.ts";
import type { NameColumn } from "../store/store.ts";
import type { QuestionContext } from "./question.ts";
import { filesWhere, filesWithIds, type RepoFile, type Repository, textOnDisk } from "./repository.ts";
import { type TimeBudget, yieldToEventLoop } from "./time-budget.ts";

/** The share of the time budget for searching the disk. The rest is for parsing the files that were found. */
const SHARE_FOR_SEARCHING = 0.65;

/** Passes the text of each file to `look`, while there is time. Returns how many files were not reached. */
export async function searchDisk(
	repository: Repository,
	files: readonly RepoFile[],
	look: (file: RepoFile, text: string) => void,
	budget: TimeBudget,
	share = SHARE_FOR_SEARCHING,
): Promise<number> {
	for (const [count, file] of files.entries()) {
		if (budget.isLate(share)) return files.length - count;
		const text = repository.delivered.get(file.path)?.text ?? textOnDisk(repository, file.path);
		if (text !== undefined) look(file, text);
		budget.report("searching", count + 1, files.length);
		await yieldToEventLoop(budget);
	}
	return 0;
}

/** How many leading folders two paths share, plus one if they are in the same folder. */
export function closeness(a: string, b: string): number {
	let shared = 0;
	for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") shared++;
	return shared + (folderOf(a) === folderOf(b) ? 1 : 0);
}

/** Sorts the files so that hand-written code close to the path `near` comes first. */
export function likeliestFirst(files: Iterable<RepoFile>, near: string): RepoFile[] {
	// A generated file comes after all others, and a test only after code that is as near.
	const likelihood = ({ path }: RepoFile) =>
		closeness(path, near) - (hasGeneratedPath(path) ? 20 : 0) - (isTest(path) ? 0.5 : 0);
	return byScore(files, likelihood, ({ path }) => path);
}

interface NameSearch {
	names: readonly string[];
	/** The columns of the index to look in. On the disk, the whole text is searched. */
	columns: NameColumn[];
	accepts(file: RepoFile): boolean;
	/** Ignores case in all files. Otherwise, case is ignored only in SQL files. */
	ignoresCase?: boolean;
	/** Files near this one are searched first. */
	near: string;
	/** The share of the time after which the disk is searched no further. */
	share?: number;
	/** Called for each file that was found on the disk. */
	onFound?(file: RepoFile, text: string): void;
}

/** `\b` knows only English letters. The lookbehind follows the name, so that it only runs where the name matches. */
function asPattern(name: string): string {
	const escaped = escapeRegExp(name);
	const startsWord = NAME_CHAR.test(name.slice(0, 1)) ? `(?<![${NAME_CHARS}]${escaped})` : "";
	const endsWord = NAME_CHAR.test(name.slice(-1)) ? `(?![${NAME_CHARS}])` : "";
	return escaped + startsWord + endsWord;
}

/** Matches any of the names as a whole word, as `rg -w` does. */
export function patternOf(names: readonly string[], inAnyCase = false): RegExp {
	const longestFirst = names.toSorted((a, b) => b.length - a.length);
	return new RegExp(longestFirst.map(asPattern).join("|"), inAnyCase ? "gi" : "g");
}

/** For each name, the files that may have it. `unsearched` counts those that there was no time for. */
export async function findFiles({ repository, policy, budget }: QuestionContext, search: NameSearch) {
	const { store } = repository;
	const { names, columns, accepts, near, share, onFound } = search;
	const files = filesWhere(repository, accepts);
	const found = new Map<string, Set<RepoFile>>();
	for (const name of names) {
		// An operator has no words to look up.
		const having = namesIn(name).length > 0 ? filesWithIds(repository, store.withName(name, ...columns)) : files;
		found.set(name, new Set(having.filter((file) => file.isCurrent && accepts(file))));
	}
	const isAnyCase = ({ path }: RepoFile) => search.ignoresCase || ignoresCase(familyOfPath(path) ?? "");
	const inSameCase = patternOf(names);
	const inAnyCase = patternOf(names, true);
	function namesFoundIn(file: RepoFile, text: string): string[] {
		const keyOf = (name: string) => (isAnyCase(file) ? name.toLowerCase() : name);
		const written = new Set([...new Set(text.match(isAnyCase(file) ? inAnyCase : inSameCase))].map(keyOf));
		return written.size > 0 ? names.filter((name) => written.has(keyOf(name))) : [];
	}
	const hasWithheldName = (file: RepoFile, text: string) =>
		accepts(file) && namesFoundIn(file, text).some((name) => found.get(name)?.has(file) === false);
	await policy.askAboutWithheld(hasWithheldName, budget);
	function look(file: RepoFile, text: string): void {
		const matches = namesFoundIn(file, text);
		for (const name of matches) found.get(name)?.add(file);
		if (matches.length > 0) onFound?.(file, text);
	}
	const notIndexed = names.length > 0 ? files.filter(({ isCurrent }) => !isCurrent) : [];
	const unsearched = await searchDisk(repository, likeliestFirst(notIndexed, near), look, budget, share);
	return { found, unsearched };
}
