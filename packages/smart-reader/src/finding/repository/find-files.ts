// Which files have a name. The index answers for those that it holds, and the others are searched on the disk.
import { folderOf, isTest, looksGenerated } from "../facts/file-kinds.ts";
import { NAME_CHAR, NAME_CHARS, namesIn } from "../facts/words.ts";
import type { NameColumn } from "../store/store.ts";
import type { Inquiry } from "./question.ts";
import { type RepoFile, type Repository, readBytes, textOnDisk } from "./repository.ts";
import { type Effort, yieldToEventLoop } from "./time-budget.ts";

/** What is left after a search must be enough to parse the files that it found. */
const SHARE_FOR_SEARCHING = 0.65;
const MAX_NAMES_SOUGHT_IN_BYTES = 12;

/** Gives `look` the text of each file in turn, while there is time. Returns how many it did not get to. */
export async function searchDisk(
	repository: Repository,
	files: readonly RepoFile[],
	look: (file: RepoFile, text: string) => void,
	effort: Effort,
	share = SHARE_FOR_SEARCHING,
	isWorthDecoding = (_bytes: Buffer) => true,
): Promise<number> {
	for (const [count, file] of files.entries()) {
		if (effort.isLate(share)) return files.length - count;
		const delivered = repository.delivered.get(file.path);
		const bytes = delivered ? undefined : readBytes(repository, file.path);
		if (delivered) look(file, delivered.text);
		else if (bytes && isWorthDecoding(bytes)) look(file, textOnDisk(repository, file.path, bytes) ?? "");
		effort.report("searching", count + 1, files.length);
		await yieldToEventLoop(effort);
	}
	return 0;
}

/** How many folders two paths share. */
export function closeness(a: string, b: string): number {
	let shared = 0;
	for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") shared++;
	return shared + (folderOf(a) === folderOf(b) ? 1 : 0);
}

/** Hand-written code near `path` first. */
export function likeliestFirst(files: readonly RepoFile[], path: string): RepoFile[] {
	const likelihood = (each: string) =>
		closeness(each, path) - (looksGenerated(each) ? 20 : 0) - (isTest(each) ? 0.5 : 0);
	return files
		.map((file) => ({ file, score: likelihood(file.path) }))
		.sort((a, b) => b.score - a.score || (a.file.path < b.file.path ? -1 : 1))
		.map(({ file }) => file);
}

export interface NameSearch {
	names: readonly string[];
	/** Where the index is to have them. On the disk, anywhere in the text counts. */
	columns: NameColumn[];
	accepts(file: RepoFile): boolean;
	/** Files near this one are searched first. */
	near: string;
	/** The share of the time after which the disk is searched no further. */
	share?: number;
	/** Sees each file that was found on the disk. */
	onFound?(file: RepoFile, text: string): void;
}

/** `\b` knows only English letters. What stands before the name is looked at last, so that the search stays quick. */
function asPattern(name: string): string {
	const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
	const startsWord = NAME_CHAR.test(name.slice(0, 1)) ? `(?<![${NAME_CHARS}]${escaped})` : "";
	const endsWord = NAME_CHAR.test(name.slice(-1)) ? `(?![${NAME_CHARS}])` : "";
	return escaped + startsWord + endsWord;
}

/** Matches any of the names as a whole word, as `rg -w` does. */
export const patternOf = (names: readonly string[]): RegExp =>
	new RegExp(
		names
			.toSorted((a, b) => b.length - a.length)
			.map(asPattern)
			.join("|"),
		"g",
	);

/** For each name, the files that may have it. `unsearched` counts those that there was no time for. */
export async function findFiles({ repository, policy, effort }: Inquiry, search: NameSearch) {
	const { names, columns, accepts, near, share, onFound } = search;
	const files = [...repository.files.values()].filter(accepts);
	const found = new Map<string, Set<RepoFile>>();
	for (const name of names) {
		const words = namesIn(name);
		// An operator has no words to look up.
		const having =
			words.length > 0 ? repository.store.withNames(words, columns).map((id) => repository.byId.get(id)) : files;
		found.set(name, new Set(having.flatMap((file) => (file?.isCurrent && accepts(file) ? file : []))));
	}
	const pattern = patternOf(names);
	const hasWithheldName = (file: RepoFile, text: string) =>
		accepts(file) && (text.match(pattern) ?? []).some((name) => found.get(name)?.has(file) === false);
	await policy.askAboutWithheld(hasWithheldName, effort);
	function look(file: RepoFile, text: string): void {
		const matches = new Set(text.match(pattern));
		for (const name of matches) found.get(name)?.add(file);
		if (matches.size > 0) onFound?.(file, text);
	}
	// Most files have none of a few names, which their bytes tell in less time and memory. UTF-16 starts with 0xFE or 0xFF.
	const mayHaveName = (bytes: Buffer) =>
		names.length > MAX_NAMES_SOUGHT_IN_BYTES || (bytes[0] ?? 0) >= 0xfe || names.some((name) => bytes.includes(name));
	const notIndexed = names.length > 0 ? files.filter(({ isCurrent }) => !isCurrent) : [];
	return {
		found,
		unsearched: await searchDisk(repository, likeliestFirst(notIndexed, near), look, effort, share, mayHaveName),
	};
}
